# shellcheck shell=sh disable=SC2034,SC2154 # start.sh shares its variables.
# After SIGTERM. A pod cannot tell a restart from its removal, so one rule serves both: a primary hands over to a
# replica that stays.
# shellcheck source=replica.sh
. /config/replica.sh

# False once the headless Service is deleted: then the whole store is going, and no pod will come back.
store_remains() { [ "$(ask_server "$POD_NAME.$domain")" != absent ]; }

# is_well_timed SENTINEL: whether it would pick only among `heirs`, and has just read their INFO. A handover takes up to
# 1.2 seconds, and Sentinel looks for its end once a second from that reading on. So this phase saves clients most of a
# second. With many heirs it may never come, and is awaited for a few seconds only.
is_well_timed() {
  call "$(sentinel_host "$1")" $sentinel_port "SENTINEL REPLICAS $VALKEY_NAME" |
    awk -v prefix="$VALKEY_NAME-" -v waited="$waited" -v heirs=",$(echo "$heirs" | tr '\n' ,)" '
      previous == "name" { number = substr($0, length(prefix) + 1); sub(/\..*/, "", number) }
      previous == "flags" { is_up = $0 == "slave" }
      previous == "info-refresh" { age = $0 }
      previous == "slave-priority" && is_up && $0 > 0 {
        if (index(heirs, "," number ",") && (age < 250 || waited > 7)) found = 1; else spoilt = 1
      }
      { previous = $0 }
      END { exit !found || spoilt }'
}

await_demotion() {
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    sleep 0.5
    look && [ "$my_role" = replica ] && return
  done
}

# without_clients COMMAND…: the roles may swap before the proxies look again, and clients would get READONLY until then.
# So the proxies are turned away first, and get the time that await.lua takes. Once a handover has begun they stay away
# by themselves, and if none begins, clients are back within a second.
without_clients() {
  order self ACL SETUSER "$own_user" -role && sleep 0.6
  "$@" && sleep 0.7
  set -- $?
  order self ACL SETUSER "$own_user" +role
  return "$1"
}

request_failover() {
  [ "$(call "$(sentinel_host "$1")" $sentinel_port "SENTINEL FAILOVER $VALKEY_NAME COORDINATED" | tail -n 1)" = OK ]
}

# Either way, Valkey pauses writes until the replica has them all, so none is lost.
hand_over() {
  poll_sentinels
  if [ "$named" = "$member" ]; then
    for number in 0 1 2; do
      is_well_timed $number && without_clients request_failover $number || continue
      log "handing over through Sentinel $number"
      await_demotion
      return
    done
  elif [ -z "$named" ] && [ "$rivals" = ",$heirs," ] && [ $((unwatched_rounds += 1)) -ge 2 ]; then
    # The Sentinels go together with the last replica. With one other member, there is nothing to elect.
    log "handing over to $VALKEY_NAME-$heirs, without Sentinels"
    without_clients order self FAILOVER TO "$(server_host "$heirs")" 6379 TIMEOUT 3000 && await_demotion
  fi
}

primary_may_go() {
  survey
  [ "$last_member" != 0 ] || return 0
  heirs=$(where 'standing == "warm" && stay == "staying" && link == "up" && upstream == me' number)
  # Pods that were deleted together must have time to say so.
  if [ -n "$heirs" ] && [ "$standing" = serving ]; then
    [ "$waited" -lt 2 ] || hand_over
    [ "$waited" -lt 30 ] || log_once "waiting for the Sentinels to agree to a handover"
    return 1
  fi
  store_remains || return 0
  log_once "waiting for a replica to hand over to"
  [ -z "$(where 'stay == "staying"' number)" ] || return
  # Only the first pod is sure to come back to its claim. Any other's keys are worth the whole grace period to a pod
  # that may still start.
  [ "$waited" -ge 30 ] && [ "$VALKEY_CLAIM $member" = 'true 0' ]
}

replica_may_go() {
  [ "$standing" != cold ] || return 0
  survey
  poll_sentinels
  # The survey can take seconds, so the Sentinels' word is the newer one.
  if ! find_leader || [ "$named" = "$member" ] || [ "$named $named_health" = "$leader down" ]; then
    # This may be the last copy, and is about to be promoted.
    { [ "$VALKEY_CLAIM" = true ] && [ "$waited" -ge 60 ]; } || ! store_remains
    return
  fi
  look && [ "$my_role" = replica ] || return
  # It stays long enough for its primary to see that it is no rival, and for the proxies to move its readers.
  become cold
  publish 0 hidden "REPLICAOF $nowhere" && sleep 2
  # Sentinel may have picked it at the last moment.
  ! look || [ "$my_role" = replica ]
}

may_go() {
  if [ "$stay" = staying ]; then
    stay=leaving leaving_since=$now unwatched_rounds=0
    set_word
    order self CONFIG SET cluster-announce-human-nodename "$word"
  fi
  waited=$((now - leaving_since))
  [ "$waited" -ge "$VALKEY_LEAVE_SECONDS" ] || "${my_role}_may_go"
}
