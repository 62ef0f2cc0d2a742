# shellcheck shell=sh disable=SC2016 # The expressions in single quotes are for awk.
# The end of an upgrade: the cluster is whole, and still has its keys.
scripts=${0%/*}
. "$scripts/common.sh"
. "$scripts/cluster.sh"
. "$scripts/store.sh"
. "$scripts/manifest.sh"

is_whole() {
  survey "$work/primaries" || return
  shards=$(total 1 "$work/primaries")
  trouble="$shards shards have slots, and there should be $SHARDS"
  [ "$shards" = "$SHARDS" ] || return
  while read -r _ host port _; do
    online=$(ask "$host" "$port" INFO replication | grep -c '^slave[0-9]*:.*state=online')
    trouble="$host:$port has $online of $REPLICAS replicas"
    [ "$online" -ge "$REPLICAS" ] || return
  done <"$work/primaries"
}

list_backups "$CLUSTER"
for name in $backups ''; do
  [ -n "$name" ] || fail "There is no backup from before the upgrade in $STORE/$CLUSTER"
  # To pass it over would be to name an older upgrade's backup as the way back.
  read_manifest "$CLUSTER" "$name" || fail "Backup $name may be the one from before the upgrade, and $trouble"
  [ "$reason" != upgrade ] || break
done
aftermath="To go back, deploy the earlier version and run the plan restore with --param backup=$name --param existing=flush."
await is_whole
count_keys
# Keys with an expiry time may rightly be gone.
before=$(total '$3 - $4' "$work/shards")
after=$(total '$1 - $2' "$work/counts")
[ $((after * 100)) -ge $((before * MIN_KEYS_PERCENT)) ] ||
  fail "The cluster has $after keys without expiry, less than $MIN_KEYS_PERCENT% of the $before in backup $name"
conclude "All $SHARDS shards serve, with $after keys without expiry; backup $name has $before."
