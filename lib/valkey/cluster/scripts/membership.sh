# shellcheck shell=sh
# Keeps this node joined, in its own shard, and free of dead ids. Gossip only prompts a step; each one that could
# cost data rests on the word of the pods concerned.
# shellcheck source=watch.sh
. /config/watch.sh

# Peers dial addresses, not names, so they must be introduced again when addresses change.
meet_missing() {
  missing=$(where up 'shard, member' | awk -v shards="$shards" -v replicas="$replicas" -v own="$shard" \
    -v self="$shard $member" -v seed="$member$shard" '
    function list(shard, member) {
      for (member = 0; member <= replicas; member++) if (!((shard " " member) in known)) pods[count++] = shard "-" member
    }
    { known[$0] }
    END {
      known[self]
      for (shard = 0; shard < shards; shard++) list(shard)
      if (own >= shards) list(own)
      # A few at a time, from a changing start: gossip brings the rest.
      srand()
      first = int(rand() * count) + seed
      for (i = 0; i < count && i < 4; i++) print pods[(first + i) % count]
    }')
  for pod in $missing; do
    unsettled
    if ask_pod "${pod%-*}" "${pod#*-}"; then order self CLUSTER MEET "$peer_ip" 6379; fi
  done
}

# is_replaced ID SHARD MEMBER
is_replaced() { ask_pod "$2" "$3" && [ "$peer_id" != "$1" ] && [ "$peer_leaving" = staying ]; }

# is_lost ID SHARD: every member of the shard answers, and none has that primary's keys.
is_lost() {
  for other in $(seq 0 "$replicas"); do
    ask_pod "$2" "$other" && [ "$peer_id" != "$1" ] && [ "$peer_primary" != "$1" ] || return
  done
}

# is_gone ID SHARD MEMBER SLOTS HEALTH
is_gone() {
  if [ "$4" -gt 0 ]; then
    [ -z "$(where "up && primary == \"$1\"" id)" ] || return
    # With a claim, the keys of a removed shard come back when `shards` is raised again.
    if [ "$2" -ge "$shards" ] && [ "$VALKEY_CLAIM" != true ] && [ "$5" = failed ]; then return 0; fi
    is_replaced "$1" "$2" "$3" && is_lost "$1" "$2"
  elif [ "$2" -lt 0 ]; then
    [ "$5" = failed ] && [ "$my_state" = ok ] && [ -z "$missing" ]
  elif [ "$2" -ge "$shards" ] || [ "$3" -gt "$replicas" ]; then
    { [ "$5" = failed ] && [ "$my_state" = ok ]; } || is_replaced "$1" "$2" "$3"
  else
    # A node that is known is also dialled, and its address may pass to a pod of another cluster.
    is_replaced "$1" "$2" "$3" || { [ "$5" = failed ] && [ "$my_state" = ok ] && [ "$(knock "$2" "$3")" = closed ]; }
  fi
}

forget_dead() {
  while read -r dead_id dead_shard dead_member dead_slots dead_health; do
    [ -n "$dead_id" ] || continue
    unsettled
    is_gone "$dead_id" "$dead_shard" "$dead_member" "$dead_slots" "$dead_health" || continue
    order self CLUSTER FORGET "$dead_id" && log "forgot $dead_id, which had $dead_slots slots"
  done <<NODES
$(where '!up && id != my_primary' 'id, shard, member, slots, health')
NODES
}

# Until this, nothing can copy this node. So a replica that still dials the address of its dead primary is not
# emptied by the new server there.
allow_replication() {
  [ ! -e "$run/state.replication" ] || return 0
  order self ACL SETUSER "$own_user" on && : >"$run/state.replication"
}

follow() { order self CLUSTER REPLICATE "$1" && log "replicating $1" && allow_replication; }

follow_owner() {
  for owner in $(where 'mate && up && slots > 0' ip); do
    ask "$owner" && [ "$peer_shard" = "$shard" ] && [ "$peer_slots" -gt 0 ] && follow "$peer_id" && return
  done
  return 1
}

# A shard without slots gathers around its first member.
join_shard() {
  [ "$my_migrations" = 0 ] || return 0
  follow_owner && return
  [ "$member" != 0 ] && ask_pod "$shard" 0 || return 0
  [ "$peer_role" = replica ] || peer_primary=$peer_id
  [ -z "$(where "up && id == \"$peer_primary\"" id)" ] || follow "$peer_primary"
}

# is_emptied MEMBER: its server has stopped, and its keys were nowhere else in the pod.
is_emptied() { [ "$VALKEY_CLAIM" != true ] && is_absent "$1"; }

# No member owns slots, and no other replica of the same primary has more of its data.
is_best_heir() {
  for other in $(seq 0 "$replicas"); do
    [ "$other" != "$member" ] && ! is_emptied "$other" || continue
    ask_pod "$shard" "$other" && [ "$peer_slots" = 0 ] || return
    [ "$peer_primary" = "$my_primary" ] || continue
    for lead in $((my_offset - peer_offset)) $((my_keys - peer_keys)) $((other - member)); do
      [ $lead -ge 0 ] || return
      [ $lead -eq 0 ] || break
    done
  done
}

# Valkey's own election needs a majority of primaries, and a replica that has had a link since it started.
succeed_dead_primary() {
  read -r dead_ip dead_member <<NODE
$(where 'id == my_primary && mate' 'ip, member')
NODE
  [ -n "$dead_member" ] || return 0
  if ask "$dead_ip" && [ "$peer_id" = "$my_primary" ]; then return; fi
  [ "$my_link_down" -ge 0 ] || my_link_down=$my_uptime
  is_replaced "$my_primary" "$shard" "$dead_member" || is_emptied "$dead_member" ||
    { [ "$dead_member" -gt "$replicas" ] && [ "$my_link_down" -gt 30 ]; } || return 0
  is_best_heir || return 0
  log "taking over from $my_primary, whose pod no longer has its data"
  promote self "$my_primary"
}

# A replica that has caught up replaces a primary that is marked as failed, and does not pause its writes for that. So
# it copies a primary that is back only once Valkey has cleared the mark.
seek_link() {
  unsettled
  wanted_shard=$shard
  [ -z "$(where 'id == my_primary && health == "failed"' id)" ] || wanted_shard=none
  log_in_to self "$wanted_shard"
}

mend_membership() {
  meet_missing
  watch_mates
  forget_dead
  [ "$my_state" = ok ] || unsettled
  if [ "$my_role" = replica ]; then
    allow_replication
    [ "$my_link" = up ] || seek_link
    [ -z "$(where 'id == my_primary && up && mate && role == "primary"' id)" ] || return 0
    unsettled
    follow_owner || succeed_dead_primary
  elif [ "$my_slots" -gt 0 ]; then
    allow_replication
  else
    [ -z "$(where 'up && primary == me' id)" ] || allow_replication
    [ "$shard" -ge "$shards" ] && [ "$my_followers" -ge "$replicas" ] || unsettled
    join_shard
  fi
}
