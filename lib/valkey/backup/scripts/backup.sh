# shellcheck shell=sh disable=SC2016 # The expressions in single quotes are for awk.
# Stores a snapshot of each primary, and then removes the backups that are no longer kept.
scripts=${0%/*}
. "$scripts/common.sh"
. "$scripts/cluster.sh"
. "$scripts/store.sh"
. "$scripts/lock.sh"
. "$scripts/manifest.sh"
. "$scripts/private-server.sh"

attempts=3
unfinished=

# remove_backup NAME: the manifest goes first, so that half a backup is never seen.
remove_backup() { store_remove "$CLUSTER/$1/manifest" && store_remove_folder "$CLUSTER/$1"; }

discard_unfinished() {
  [ -z "$unfinished" ] || store_remove_folder "$CLUSTER/$unfinished"
  unfinished=
}

is_among() { echo "$2" | grep -qx "$1"; }

# save_shard FILE SLOTS HOST PORT
save_shard() {
  snapshot=$work/snapshot.rdb
  fetch_snapshot "$3" "$4" || return
  trouble="the snapshot of $3:$4 is damaged"
  output=$("$work/valkey-check-rdb" "$snapshot" 2>&1) || return
  counts=$(echo "$output" | awk '/^\[info\] [0-9]+ keys read/ { keys = $2 } /^\[info\] [0-9]+ expires/ { expiring = $2 }
    END { print keys, expiring; exit keys == "" || expiring == "" }') || return
  checksum=$(sha256 <"$snapshot")
  store_write "$snapshot" "$CLUSTER/$name/$1" || fail "Could not write $1 to $STORE/$CLUSTER; is it full?"
  # Older backups are about to be removed on the strength of this one.
  [ "$(store_read "$CLUSTER/$name/$1" | sha256)" = "$checksum" ] || fail "$1 reads back changed from $STORE/$CLUSTER"
  echo "$1 $checksum $counts $2" >>"$work/shards"
  log "Saved $1: $(counted "${counts% *}" key) from $3:$4"
}

save_shards() {
  await survey "$work/primaries"
  while name=$(date -u +%Y%m%dT%H%M%SZ) && is_among "$name" "$started"; do sleep 1; done
  unfinished=$name index=0
  : >"$work/shards"
  while read -r slots host port _; do
    save_shard "shard-$index.rdb" "$slots" "$host" "$port" || return
    index=$((index + 1))
  done <"$work/primaries"
  is_unchanged && return
  trouble='slots moved or a primary changed meanwhile'
  return 1
}

# Beyond the newest KEEP, it spares the newest with keys, which a schedule would otherwise push out after a loss, and the
# newest from before an upgrade. What it cannot read as this cluster's own is neither counted nor removed.
prune() {
  kept=0 has_keys='' has_upgrade=''
  for each in "$name" $backups; do
    if ! read_manifest "$CLUSTER" "$each"; then
      [ "$each" != "$name" ] || fail "The backup $name is not usable: $trouble"
      log "Left $each alone: $trouble"
      continue
    fi
    [ "$owner" = "$CLUSTER" ] || continue
    is_spared=
    [ -n "$has_keys" ] || [ "$(total '$3' "$work/shards")" = 0 ] || has_keys=1 is_spared=1
    [ -n "$has_upgrade" ] || [ "$reason" != upgrade ] || has_upgrade=1 is_spared=1
    kept=$((kept + 1))
    [ "$kept" -gt "$KEEP" ] && [ -z "$is_spared" ] || continue
    need_lock
    remove_backup "$each" && log "Removed $each" || log "Could not remove $each"
  done
}

trap 'stop_private; discard_unfinished; unlock' EXIT
aftermath='No backup was made, and the earlier ones are unchanged.'
# The server checks a file if it is called by this name, and not every image has the link.
ln -sf "$(command -v valkey-server)" "$work/valkey-check-rdb" || fail 'The image has no valkey-server'
lock
list_backups "$CLUSTER"
for each in $started; do
  is_among "$each" "$backups" || { store_remove_folder "$CLUSTER/$each" && log "Removed the unfinished $each"; }
done

until save_shards; do
  discard_unfinished
  attempts=$((attempts - 1))
  [ $attempts -gt 0 ] || fail "Gave up: $trouble"
  log "Starting again: $trouble"
done
need_lock
write_manifest "$name" || fail "Could not write the manifest to $STORE/$CLUSTER"
unfinished='' aftermath=''
summary="Backup $name holds $(counted "$(total '$3' "$work/shards")" key) of $(counted "$index" shard)."
prune
conclude "$summary"
