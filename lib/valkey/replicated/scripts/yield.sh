# shellcheck shell=sh disable=SC2034,SC2154 # start.sh shares its variables.
# The plan `hand-over` asks a primary to step down by ending its word with `yielding`. It then hands over as it would
# before it stops, and stays on as a replica.
# shellcheck source=leave.sh
. /config/leave.sh

# One attempt on each round, for half a minute. The plan sees the outcome in the server's role.
yield() {
  if [ "$my_stay" = yielding ]; then
    yielding_since=$now unwatched_rounds=0
    order self CONFIG SET cluster-announce-human-nodename "$word"
  fi
  [ -n "${yielding_since:-}" ] || return 0
  waited=$((now - yielding_since))
  if [ "$my_role $standing" != 'primary serving' ] || [ "$waited" -ge 30 ]; then
    yielding_since=
    return 0
  fi
  survey
  heirs=$(where 'standing == "warm" && stay == "staying" && link == "up" && upstream == me' number)
  [ -z "$heirs" ] || hand_over
  is_woken=yes
  sleep 0.2
}
