# shellcheck shell=sh
# The plan `hand-over` asks a primary to step down by ending its name with `-yielding`. It then hands over as it would
# before it stops, and stays on as a replica. The plan sees the outcome in the server's role.
# shellcheck source=leave.sh
. /config/leave.sh

# Fails if it was asked, since the round's view is then out of date.
hold_role() {
  [ -n "$my_yielding" ] || return 0
  order self CONFIG SET cluster-announce-human-nodename "$POD_NAME" && [ "$my_slots" -gt 0 ] || return
  waited=0
  survey_mates "$my_id"
  if [ "$my_migrations" != 0 ]; then
    log "not handing over while slots move"
  elif [ -z "$heir" ]; then
    log "not handing over, since no replica is fit to take over"
  else
    hand_over
  fi
  return 1
}
