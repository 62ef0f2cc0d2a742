# shellcheck shell=sh disable=SC2034,SC2154 # start.sh shares its variables.
# Every server starts as a replica of nothing, so that one which lost its keys or has old ones can overwrite no other.
# shellcheck source=primary.sh
. /config/primary.sh

# How long Sentinel has to promote a warm replica. It never picks one whose link has been down for long.
election_seconds=15

# Sentinel replaces a primary that has turned into a replica much sooner if it seems to be down.
publish_replica() {
  if [ -n "$stood" ]; then
    publish 1 seen
  elif [ "$standing" = cold ]; then
    publish 0 hidden
  elif [ "$named" = "$member" ]; then
    publish 100 hidden
  else
    publish 100 seen
  fi
}

# Once the link is up, this server has the keys of its primary's term.
join_term() {
  [ "$my_link" = up ] && { [ "$my_upstream" != "${mute:-}" ] || [ "$now" -ge "$mute_until" ]; } || return
  read -r _ role _ _ _ _ upstream_standing upstream_term _ <<REPORT
$(ask_member "$my_upstream")
REPORT
  # The link outlasts a lost node, and to ask again at once would keep this agent busy just when Sentinel promotes it.
  [ "$role" != silent ] || mute=$my_upstream mute_until=$((now + 10))
  [ "$role $upstream_standing" = 'primary serving' ] || return
  [ "$standing" = warm ] && [ "$term" = "$upstream_term" ] || log "in sync with $VALKEY_NAME-$my_upstream"
  term=$upstream_term joined=$my_upstream
  become warm
}

# Whether a member that answers has newer keys than this one. Ties go to the lowest number.
is_outranked() {
  # A running replica can be ahead of any file.
  weight=1
  [ "$standing" = cold ] && [ -z "$(where 'answers && standing != "cold"' number)" ] || weight=0
  [ "$(
    {
      echo "$term $((led * weight)) $my_offset $member"
      where answers "term, led * $weight, offset, number"
    } | sort -k1,1nr -k2,2nr -k3,3nr -k4,4n | awk 'NR == 1 { print $4 }'
  )" != "$member" ]
}

# Silence never means that there is nothing newer. The exception is the last primary with its log, which has all
# that it ever acknowledged.
can_do_without_the_missing() {
  if [ "$standing" = warm ]; then
    [ "$named_health" = down ] || [ -z "$(where 'is_missing && role != "absent"' number)" ]
  else
    [ "$led" = 1 ] && [ "$named" = "$member" ] && [ "$adrift" -ge 30 ] && { [ "$named_epoch" != 0 ] || [ -e "$run/served" ]; }
  fi
}

# With no primary and none that Sentinel can pick, only the member with the newest keys may be a candidate.
may_stand() {
  [ -z "$(where 'role == "primary"' number)" ] || return
  if [ "$standing" = warm ] || [ -n "$(where 'standing == "warm"' number)" ]; then
    [ "$adrift" -ge $election_seconds ] || return
  fi
  missing=$(where is_missing "\"$VALKEY_NAME-\" number" | sort | tr '\n' ' ')
  if [ -n "$missing" ] && ! can_do_without_the_missing; then
    [ "$adrift" -lt 5 ] || log_once "there is no primary; waiting for ${missing% }, which may have newer keys"
    # A rollout may have to replace the missing pod, and would not get to it while this one is unready.
    [ "$standing" = warm ] || [ "$named_health" != down ] || [ "$adrift" -lt 10 ] || is_blocked=yes
    return 1
  fi
  ! is_outranked
}

stand() {
  [ -n "$stood" ] || log "no member has newer keys, so this one stands for primary"
  if [ -z "$named" ] || [ "$named" = "$member" ]; then
    # It takes no write before the rules of primary.sh allow it.
    publish 1 seen "$refuse_writes" 'REPLICAOF NO ONE' && stood=yes adrift_since=$now
  elif [ -z "$stood" ]; then
    # Sentinel reads a priority only from a replica. The moment as a primary resets the age of its link.
    publish 1 seen "$refuse_writes" 'REPLICAOF NO ONE' "REPLICAOF $nowhere" && stood=yes urged=$now
  elif [ "$named_health" = down ] && [ $((now - ${urged:-0})) -ge 2 ]; then
    # Sentinel would get to it by itself, but pauses for seconds after each attempt that found no candidate.
    urged=$now
    call "$(sentinel_host $((round % 3)))" $sentinel_port "SENTINEL FAILOVER $VALKEY_NAME" >/dev/null
  fi
}

tend_replica() {
  rivals='' was_fenced=''
  [ "$standing" != serving ] || become warm
  if [ "$my_link" = up ] && [ "$joined" = "$my_upstream" ] && [ $((round % 10)) != 0 ]; then
    adrift_since=$now
    return
  fi
  joined=
  if join_term; then
    adrift_since=$now named='' stood='' followed=''
    publish_replica
    return
  fi
  adrift=$((now - adrift_since))
  poll_sentinels
  # They may have promoted this server since it last looked. To hide it then would start a second failover.
  [ "$named" != "$member" ] || { look && [ "$my_role" = replica ]; } || return
  publish_replica
  # A copy is under way, or Sentinel is about to act and this agent must not be waiting on a dead address then.
  if [ "$named" = "$my_upstream" ] && [ $adrift -lt $election_seconds ]; then
    [ "$standing" = cold ] && [ "$named_health" = down ] || return
  fi
  survey
  # Sentinel may have promoted this server meanwhile.
  look && [ "$my_role" = replica ] || return
  if find_leader; then
    address=$(address_of "$leader")
    [ "$my_upstream $address" = "$leader ${followed:-$(server_host "$leader")}" ] || follow "$leader" "$address"
  elif may_stand; then
    stand
  else
    stood=
  fi
  return 1
}
