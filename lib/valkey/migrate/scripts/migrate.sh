# shellcheck shell=sh disable=SC2034 # The other scripts read these variables.
# Checks the source and the target, copies every key, and with FOLLOW keeps copying changes until the plan is approved.
scripts=${0%/*}
PATIENCE_SECONDS=${PATIENCE_SECONDS:-30}
. "$scripts/common.sh"
. "$scripts/cluster.sh"
. "$scripts/loading.sh"
. "$scripts/private-server.sh"
. "$scripts/source.sh"
. "$scripts/claim.sh"
. "$scripts/functions.sh"
. "$scripts/checks.sh"
. "$scripts/copy.sh"
. "$scripts/listen.sh"
. "$scripts/follow.sh"

trap 'stop_private; stop_listeners' EXIT
aftermath='The target is untouched.' notes=
case $EXISTING in refuse | flush) ;; *) fail "--param existing is '$EXISTING'; a move takes refuse or flush" ;; esac
check_all
[ "$FOLLOW" != true ] || each_source start_listener
evicted=$(sum_of stats evicted_keys)
check_steady
check_empty
note_writes "$work/writes"
read_functions
log "The checks have passed. Copying about $(counted "$expected" key)."

aftermath='The target holds an unfinished copy; run the plan again to replace it.'
claim_target
[ "$existing" = 0 ] || flush
send_functions
each_source copy_source
if [ "$FOLLOW" = true ]; then
  follow_until_approved
  cut_over
else
  verify_counts || refuse_writers
fi
PATIENCE_SECONDS=300
POLL_SECONDS=0.2 await_replicas
check_steady
release_target

if [ -s "$work/refused" ]; then
  name_refused
  notes="$notes Left behind $refusals."
fi
summary="Moved and verified $(counted "$moved" key) and $(counted "$(total 1 "$work/libraries")" 'function library' 'function libraries') from $product $version at $SOURCE_HOST.$notes"
conclude "$summary"
[ "$FOLLOW" = true ] || exit 0
printf '%s\n' "$summary" >"$work/outcome"
stop_listeners
# finish.sh ends with the pod.
sleep 1
