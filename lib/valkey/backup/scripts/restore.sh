# shellcheck shell=sh disable=SC2016 # The expressions in single quotes are for awk.
# Checks a backup, and then sends each of its keys to the primary that has its slot now.
scripts=${0%/*}
. "$scripts/common.sh"
. "$scripts/cluster.sh"
. "$scripts/loading.sh"
. "$scripts/store.sh"
. "$scripts/lock.sh"
. "$scripts/manifest.sh"
. "$scripts/private-server.sh"
. "$scripts/restore-checks.sh"

# send_functions POLICY
send_functions() {
  while read -r _ host port _; do
    reply=$(connect "$host" "$port" -e -X dump FUNCTION RESTORE dump "$1" <"$work/functions" 2>&1) ||
      fail "$host:$port did not take the functions: $reply"
  done <"$work/primaries"
}

# send_queue PRIMARY DATABASE
send_queue() {
  read -r _ host port _ <<PRIMARY
$(sed -n "$1p" "$work/primaries")
PRIMARY
  while keys take "$1" "$2" >"$work/batch" || fail "Could not read the keys of $file"; [ -s "$work/batch" ]; do
    need_lock
    taken=$(private -n "$spare_database" GETDEL taken)
    connect "$host" "$port" -n "$2" --pipe --pipe-timeout 300 <"$work/batch" >"$work/replies" 2>&1
    grep -qx "errors: 0, replies: $taken" "$work/replies" ||
      fail "$host:$port did not take all keys: $(grep -v -e '^All data' -e '^Last reply' "$work/replies" | head -n 1)"
    restored=$((restored + taken))
  done
}

trap 'stop_private; unlock' EXIT
aftermath='The cluster is untouched.'
case $EXISTING in refuse | flush | merge) ;; *) fail "--param existing is '$EXISTING'; use refuse, flush or merge" ;; esac
# The lock also keeps a scheduled backup from saving half of a restore.
lock
choose_backup
fetch_snapshots
await survey "$work/primaries"
check_existing_keys
read_limits
rehearse
check_fit
is_unchanged || fail 'Slots moved or a primary changed while the backup was checked; run the plan again'
check_existing_keys
need_lock
log "Backup $name of $source is sound."

again=flush
[ "$EXISTING" != merge ] || again=merge
aftermath="The cluster is partly restored; run the plan again with ${FROM:+--param from=$FROM }--param backup=$name --param existing=$again."
evicted=$(sum_of stats evicted_keys)
if [ "$EXISTING" = flush ]; then
  flush
  send_functions FLUSH
else
  send_functions REPLACE
fi
restored=0
while read -r file _ _ _ slots; do
  load_shard "$file" "$slots"
  while read -r primary database _; do send_queue "$primary" "$database"; done <"$work/queues"
  log "Restored $file"
done <"$work/shards"
await_replicas
is_unchanged || fail 'Slots moved or a primary changed during the restore'
[ "$(sum_of stats evicted_keys)" = "$evicted" ] || fail 'The cluster evicted keys to make room; add memory or shards'

summary="Restored $(counted "$restored" key) from backup $name of $source into $(counted "$(total 1 "$work/primaries")" shard)."
skipped=$(($(total '$3' "$work/shards") - restored))
[ "$skipped" = 0 ] || summary="$summary Left out $skipped that have expired or lay outside their shard's slots."
case $existing-$EXISTING in
  0-*) ;;
  *-flush) summary="$summary The $existing keys that were there are deleted." ;;
  *) summary="$summary Of the $existing keys that were there, those that the backup lacks are kept." ;;
esac
conclude "$summary"
