# shellcheck shell=sh
# After SIGTERM. A pod cannot tell a restart from its removal, so one rule serves both: a primary hands its slots to
# a replica that stays, or failing that to the shards that stay.
# shellcheck source=watch.sh
. /config/watch.sh

# False once the headless Service is deleted: then the whole cluster is going, and no pod will come back. A look-up
# that is only slow proves nothing.
cluster_remains() { [ "$(knock "$shard" "$member")" != closed ]; }

# has_waited SECONDS: whether the last copy may give up. Without a claim it never may, since its keys would go with it.
has_waited() { [ "$VALKEY_CLAIM" = true ] && [ "$waited" -ge "$1" ]; }

expects_mate() { [ "$replicas" != 0 ] || [ "$member" != 0 ]; }

# Whether the other shards go on without this one. Once they have, their own rollout is no reason to stop: this shard
# may have been removed, and would then never come back with its slots.
others_remain() {
  [ ! -e "$run/state.outlasted" ] || { cluster_remains; return; }
  for address in $(where 'up && !mate && shard >= 0 && shard < shards' ip); do
    ask "$address" && [ "$peer_leaving" = staying ] || continue
    [ "$waited" -lt 5 ] || : >"$run/state.outlasted"
    return 0
  done
  return 1
}

# An election that lacks votes pauses writes for seconds, and replicas that restarted together may not have met
# yet. So the peer must reach every node that this one does: any of them may be a primary by then.
peer_reaches_all() {
  reached=$(where up id "$peer_nodes")
  for id in $(where up id); do
    case $reached in *"$id"*) ;; *) return 1 ;; esac
  done
}

# Sets `heir` to the best replica that stays and has a link, and `mates` to staying, leaving or absent.
survey_mates() {
  heir=
  heir_offset=-1
  mates=absent
  for address in $(where 'mate && health != "failed"' ip); do
    ask "$address" && [ "$peer_shard" = "$shard" ] && [ "$peer_id" != "$my_id" ] || continue
    [ "$mates" = staying ] || mates=$peer_leaving
    [ "$peer_leaving" = staying ] && [ "$peer_primary" = "$1" ] && [ "$peer_link" = up ] || continue
    # With TLS, clients find a primary by name, and DNS caches may hold a new pod's old address for 30 seconds.
    [ "$VALKEY_TLS" != true ] || [ "$peer_uptime" -ge 30 ] || continue
    [ "$waited" -ge 20 ] || peer_reaches_all || continue
    # A cluster that is down may be waiting for this pod to be replaced.
    [ "$peer_state" = ok ] || [ "$my_state" != ok ] || continue
    [ "$peer_offset" -gt "$heir_offset" ] || continue
    heir=$address
    heir_offset=$peer_offset
  done
}

# Valkey pauses writes until the replica has them all, so none is lost.
hand_over() {
  # Elections that start together split the vote, and every shard rolls at the same time.
  sleep "0.$((shard * 3 % 10))"
  log "handing over to the replica at $heir"
  log_in_to self "$shard"
  order "$heir" CLUSTER FAILOVER || return
  for _ in $(seq 12); do
    sleep 0.5
    look && [ "$my_role" = replica ] && return
  done
}

primary_may_go() {
  [ "$my_migrations" = 0 ] || return
  [ "$my_slots" -gt 0 ] || return 0
  survey_mates "$my_id"
  if [ -n "$heir" ]; then
    hand_over
  elif [ "$mates" = staying ] && cluster_remains; then
    log_once "waiting for a replica to catch up"
  elif others_remain; then
    # An absent replica may only be restarting, which is far cheaper to wait for than moving the keys.
    patience=5
    [ "$mates" = leaving ] || ! expects_mate || patience=30
    [ "$waited" -lt $patience ] || { find_receivers && give_slots; }
  else
    # Every shard is stopping. Replicas go first, and take over if they come back.
    expects_mate && ! has_waited 30 && cluster_remains || return 0
    log_once "waiting for a replica to come back"
  fi
  return 1
}

replica_may_go() {
  [ "$my_link" = up ] || [ "$my_keys" -gt 0 ] || return 0
  if ask "$(where 'id == my_primary' ip)" && [ "$peer_id" = "$my_primary" ]; then
    [ "$peer_leaving" = leaving ] && [ "$peer_slots" -gt 0 ] || return 0
    # The pods of a removed shard are not restarted, so this one stands by until the primary is drained.
    survey_mates "$my_primary"
    [ -n "$heir" ] || ! others_remain
  else
    # This may be the last copy, and is about to be promoted.
    has_waited 120 || [ -z "$(where 'id == my_primary && slots > 0' id)" ] || ! cluster_remains
  fi
}

redirects() { send self INFO errorstats | grep '^errorstat_MOVED'; }

# Clients learn of the new owner from this node's redirects, and some take seconds to act on them.
await_clients() {
  for _ in 1 2 3 4 5 6; do
    before=$(redirects)
    sleep 2
    [ "$(redirects)" != "$before" ] || return 0
  done
}

# Fails if the server does not answer.
leave() {
  began=$(date +%s)
  silent_rounds=0
  was_primary=
  order self CONFIG SET cluster-announce-human-nodename "$POD_NAME-leaving"
  # Pods that were deleted together must have time to say so, and the Service to drop this one.
  sleep 2
  while waited=$(($(date +%s) - began)) && [ "$waited" -lt "$VALKEY_LEAVE_SECONDS" ]; do
    if look; then
      silent_rounds=0
      [ "$my_slots" = 0 ] || was_primary=yes
      if "${my_role}_may_go"; then break; fi
      follow_passwords "$own_user" switch_server
      if look; then mend_membership; fi
    else
      silent_rounds=$((silent_rounds + 1))
      [ $silent_rounds -lt 3 ] || return
    fi
    sleep 1
  done
  [ -z "$was_primary" ] || await_clients
  log "stopping as a $my_role with $my_slots slots"
}
