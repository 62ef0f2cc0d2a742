#!/bin/sh
# Passes when this node is in its place in a cluster that serves. A primary does not wait for its replicas: they are
# unready themselves, which holds up rollouts and evictions, while the Service keeps an endpoint.
# shellcheck source=watch.sh
. /config/watch.sh

# A StatefulSet replaces its pods from the last to the first, and waits for each to be ready. So a member that cannot
# start is repaired only if those after it are ready without it. That is safe while no pod in between has keys to lose.
holds_up_repair() {
  other=$member
  while [ "$other" -gt 0 ]; do
    other=$((other - 1))
    is_absent "$other" && return
    ask_pod "$shard" "$other" || return
    [ "$my_link" = up ] || [ "$my_slots" -gt 0 ] && continue
    [ "$peer_slots" = 0 ] && { [ "$VALKEY_CLAIM" = true ] || [ "$peer_keys" = 0 ]; } || return
  done
  return 1
}

fail() {
  [ -n "$nodes" ] && holds_up_repair && exit
  echo "$*"
  exit 1
}

look || fail "the server is starting or loading its data"
[ "$my_state" = ok ] || fail "not all slots are served"
if [ ! -e "$run/state.ready" ]; then
  # A restarted node believes its old view until the node timeout has passed.
  [ -z "$(where 'slots > 0 && health == "down"' id)" ] || fail "not all primaries have answered yet"
fi

if [ "$my_role" = replica ]; then
  [ "$my_link" = up ] || fail "the replica is not in sync with its primary"
  ask "$(where 'id == my_primary && mate' ip)" && [ "$peer_id" = "$my_primary" ] || fail "the primary does not answer"
  [ "$peer_slots" -gt 0 ] || [ "$shard" -ge "$shards" ] || fail "the shard has no slots yet"
  # Under writes a replica is always a little behind. It must have what the primary had at the last probe.
  goal=$peer_offset
  if [ -e "$run/state.offset" ]; then
    read -r earlier_primary earlier_offset <"$run/state.offset"
    [ "$earlier_primary" != "$peer_id" ] || [ "$earlier_offset" -gt "$goal" ] || goal=$earlier_offset
  fi
  echo "$peer_id $peer_offset" >"$run/state.offset"
  [ "$my_offset" -ge "$goal" ] || { look && [ "$my_offset" -ge "$goal" ]; } || fail "the replica is behind its primary"
elif [ "$my_slots" = 0 ]; then
  [ "$shard" -ge "$shards" ] && [ -z "$(where 'mate && slots > 0' id)" ] || fail "the node has no slots and no primary yet"
fi
: >"$run/state.ready"
