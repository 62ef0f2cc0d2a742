# shellcheck shell=sh
# Before the server starts: decides whether what is on disk may be trusted.
# shellcheck source=common.sh
. /config/common.sh
# shellcheck source=disk.sh
. /config/disk.sh

discard_identity() {
  log "starting as a new node: $1"
  rm -f /data/nodes.conf
  discard_data
}

# True of a claim that was kept after scaling in. Its view and its keys may be months old.
is_forgotten() {
  read_size || return
  for other in $(seq 0 "$replicas"); do
    ask_pod 0 "$other" && [ "$peer_state" = ok ] && [ "$peer_slots" -gt 0 ] || continue
    case $peer_nodes in *"$1 "*) return 1 ;; *) return 0 ;; esac
  done
  return 1
}

# A primary that is back before anyone missed it would overwrite its replicas with whatever reached its disk.
yield_to_replica() {
  last_write=$(stat -c %Y /data/dump.rdb /data/appendonlydir/* 2>/dev/null | sort -n | tail -n 1)
  addresses=$(awk -v id="$1" '$4 == id "" { sub(/:[0-9]+@.*/, "", $2); print $2 }' /data/nodes.conf)
  heir=
  heir_offset=-1
  for address in $addresses; do
    ask "$address" || ask "$address" || continue
    [ "$peer_primary" = "$1" ] && [ "$peer_link_down" -ge 0 ] && [ "$peer_offset" -gt "$heir_offset" ] || continue
    # A replica that lost its link well before the last write has less than the disk.
    [ $(($(date +%s) - peer_link_down + 5)) -ge "${last_write:-0}" ] || continue
    heir=$address
    heir_offset=$peer_offset
  done
  [ -n "$heir" ] || return 0
  log "the replica at $heir kept running while this primary was down, so it takes over"
  promote "$heir" "$1"
}

# After a forced deletion, the pod's successor can start while the old server still has the volume.
await_predecessor() {
  read -r old_id old_ip <<NODE
$(awk '$3 ~ /myself/ { sub(/:[0-9]+@.*/, "", $2); print $1, $2 }' /data/nodes.conf)
NODE
  while [ "$old_ip" != "$POD_IP" ] && ask "$old_ip" && [ "$peer_id" = "$old_id" ]; do
    log_once "waiting for the server at $old_ip to leave this volume"
    sleep 1
  done
}

recover() {
  [ -s /data/nodes.conf ] || return 0
  await_predecessor
  has_data || { discard_identity "its keys were not on disk" && return; }
  # Marks of failure are saved too: see `seek_link`.
  ! grep -q ',fail[ ,]' /data/nodes.conf || echo "primaryuser $(replication_user none)" >>"$run/valkey.conf"
  read -r old_id old_ranges <<NODE
$(awk '$3 ~ /myself/ { print $1, $9 }' /data/nodes.conf)
NODE
  if [ -n "$old_ranges" ]; then
    yield_to_replica "$old_id"
  elif is_forgotten "$old_id"; then
    discard_identity "the cluster has gone on without it"
  fi
}
