# shellcheck shell=sh disable=SC2154 # common.sh sets the other variables.
# A backup exists once its manifest does. This is a stored format:
#
#   opsynth-valkey-backup 1
#   cluster NAMESPACE/NAME
#   reason manual|schedule|upgrade
#   shard FILE SHA256 KEYS KEYS_WITH_EXPIRY SLOTS    (one for each shard)
#   checksum SHA256_OF_THE_LINES_ABOVE
format='opsynth-valkey-backup 1'

# write_manifest BACKUP, from the lines in `shards`.
write_manifest() {
  body=$(printf '%s\n' "$format" "cluster $CLUSTER" "reason $REASON" && sed 's/^/shard /' "$work/shards") &&
    printf '%s\n' "$body" "checksum $(echo "$body" | sha256)" >"$work/manifest" &&
    store_write "$work/manifest" "$CLUSTER/$1/manifest"
}

# read_manifest CLUSTER BACKUP: writes `shards` and sets `owner` and `reason`, or else `trouble`.
# shellcheck disable=SC2034 # The Jobs read these.
read_manifest() {
  trouble='its manifest cannot be read'
  store_read "$1/$2/manifest" >"$work/manifest" || return
  heading=$(head -n 1 "$work/manifest")
  case $heading in
    "$format") ;;
    "${format% *} "*) trouble="it has format ${heading##* }, which needs another version of opsynth" && return 1 ;;
    *) return 1 ;;
  esac
  trouble='its manifest does not match its checksum'
  [ "$(tail -n 1 "$work/manifest")" = "checksum $(sed '$d' "$work/manifest" | sha256)" ] || return
  owner=$(sed -n 's/^cluster //p' "$work/manifest")
  reason=$(sed -n 's/^reason //p' "$work/manifest")
  sed -n 's/^shard \(shard-[0-9]*\.rdb \)/\1/p' "$work/manifest" >"$work/shards"
  trouble='its shards do not hold each slot exactly once'
  cut -d ' ' -f 5 "$work/shards" | covers_all_slots
}
