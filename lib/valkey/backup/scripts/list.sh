# shellcheck shell=sh disable=SC2016 # The expressions in single quotes are for awk.
# Lists the backups, newest first. It only reads, and so takes no lock.
scripts=${0%/*}
. "$scripts/common.sh"
. "$scripts/store.sh"
. "$scripts/manifest.sh"

# What fits into a plan's status. The Job's log has them all.
most_shown=30
choose_source
list_backups "$source"
: >"$work/list"
for each in $backups; do
  if read_manifest "$source" "$each"; then
    echo "$each  $(counted "$(total '$3' "$work/shards")" key)  $(counted "$(total 1 "$work/shards")" shard)  $reason"
  else
    echo "$each  not usable: $trouble"
  fi >>"$work/list"
done
count=$(total 1 "$work/list")
summary="Backups of $source: $count"
if [ "$count" -gt $most_shown ]; then
  cat "$work/list"
  summary="$summary, of which these are the newest; the Job's log has all"
fi
conclude "$(echo "$summary" && head -n $most_shown "$work/list")"
