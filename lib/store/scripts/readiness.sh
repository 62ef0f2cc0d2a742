#!/bin/sh
# Follows connect.sh. Further arguments: clusterState, slots, leaderLink, minFollowers=N, giveUpAfterSeconds=N.

# One value of the last report.
field() {
  printf '%s\n' "$report" | sed -n "s/^$1://p"
}

reply=$(ask PING)
[ "$reply" = PONG ] || fail "$reply"

report=$(ask INFO)
[ -n "$(field uptime_in_seconds)" ] || fail "INFO: $report"
role=$(field role)

# A follower that has reached its leader finishes the sync unaided, so waiting for that can hold up no operator.
if [ "$role" = slave ] && [ "$(field master_link_status)" != up ]; then
  case $(ask ROLE | sed -n 4p) in
    connect | connecting | connected) ;;
    *) fail 'still syncing with the leader' ;;
  esac
fi

for argument; do
  case $argument in
    giveUpAfterSeconds=*) [ "$(field uptime_in_seconds)" -lt "${argument#*=}" ] || exit 0 ;;
  esac
done

if [ "$#" -gt 1 ] && [ "$(field cluster_enabled)" = 1 ]; then
  # A leader without slots is new, and waits for whoever forms the cluster. Slots start at the ninth column.
  if [ "$role" = master ]; then
    myself=$(ask CLUSTER NODES | grep -E '^[^ ]+ [^ ]+ myself') || fail 'CLUSTER NODES does not list this node'
    [ -n "$(printf '%s\n' "$myself" | cut -d ' ' -f 9)" ] || exit 0
  fi
  report=$(printf '%s\n' "$report" && ask CLUSTER INFO)
fi

for argument; do
  case $argument in
    clusterState | slots)
      [ -n "$(field cluster_state)" ] || fail 'the server reports no cluster state'
      ;;
  esac
  case $argument in
    clusterState)
      [ "$(field cluster_state)" = ok ] || fail "the cluster's state is $(field cluster_state)"
      ;;
    slots)
      [ "$(field cluster_slots_ok)" = "$(field cluster_slots_assigned)" ] ||
        fail "$(field cluster_slots_ok) of $(field cluster_slots_assigned) assigned slots are ok"
      ;;
    leaderLink)
      [ "$role" != slave ] || [ "$(field master_link_status)" = up ] || fail 'the link to the leader is down'
      ;;
    minFollowers=*)
      online=$(field 'slave[0-9][0-9]*' | grep -c state=online)
      [ "$role" != master ] || [ "$online" -ge "${argument#*=}" ] ||
        fail "$online of ${argument#*=} followers are online"
      ;;
  esac
done
