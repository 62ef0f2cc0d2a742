# shellcheck shell=sh disable=SC2154,SC2016 # restore.sh sets the variables. Expressions in single quotes are for awk.
# Everything that a restore finds out before it changes the cluster.

# Sets `source` and `name`, and writes `shards`. A damaged newest backup is refused: an older one is for a person to choose.
choose_backup() {
  choose_source
  list_backups "$source"
  [ -n "$backups" ] || fail "There is no backup of $source in $STORE"
  name=$BACKUP
  [ "$name" != latest ] || name=$(echo "$backups" | head -n 1)
  choices=$(echo "$backups" | head -n 20 | tr '\n' ' ')
  for each in $backups ''; do [ "$each" != "$name" ] || break; done
  [ -n "$each" ] || fail "There is no backup '$name' of $source; the newest are: ${choices% }"
  read_manifest "$source" "$name" || fail "Backup $name is refused: $trouble"
}

# The copies are checked and used, so nothing that happens to the store from here on matters.
fetch_snapshots() {
  while read -r file checksum _; do
    store_read "$source/$name/$file" >"$work/$file" || fail "Backup $name is refused: $file could not be copied"
    [ "$(sha256 <"$work/$file")" = "$checksum" ] || fail "Backup $name is refused: $file does not match its checksum"
  done <"$work/shards"
}

check_existing_keys() {
  count_keys
  existing=$(total '$1' "$work/counts")
  [ "$existing" = 0 ] || [ "$EXISTING" != refuse ] ||
    fail "The cluster holds $(counted "$existing" key); pass --param existing=flush to delete them first, or --param existing=merge to keep those that the backup lacks"
}

# load_shard FILE SLOTS: writes the lines of keys.lua's `sort` to `queues`.
load_shard() {
  start_private "$1"
  # No dump is much larger than the file that it comes from.
  measures=$(awk -v bytes="$(wc -c <"$work/$1")" '$4 < bytes + 1024 { print "yes"; exit }' "$work/limits")
  keys sort "$2" "$(cut -d ' ' -f 1 "$work/primaries")" "$measures" >"$work/queues" || fail "Could not read the keys of $1"
}

# Loads each snapshot once, and leaves the function libraries of all in `functions`.
rehearse() {
  : >"$work/needs"
  while read -r file _ _ _ slots; do
    load_shard "$file" "$slots"
    cat "$work/queues" >>"$work/needs"
    private FUNCTION DUMP >"$work/$file.functions" || fail "Could not read the functions of $file"
  done <"$work/shards"
  start_private none
  while read -r file _; do
    reply=$(private -X dump FUNCTION RESTORE dump REPLACE <"$work/$file.functions" 2>&1) ||
      fail "The functions of $file clash with those of another shard: $reply"
  done <"$work/shards"
  private FUNCTION DUMP >"$work/functions" || fail 'Could not join the functions'
}

check_fit() {
  misfit=$(awk -v setting="$databases" -v version="$(dump_version <"$work/functions")" '
    function refuse(why) { if (!refused++) print why }
    NR == FNR {
      address[NR] = $1; memory[NR] = $2; databases[NR] = $3; largest[NR] = $4
      if ($5 < version) refuse($1 " runs an older Valkey than this Job; deploy first, so that both have one image")
      next
    }
    $2 >= databases[$1] { refuse("it has keys in database " $2 "; raise " setting) }
    $5 > largest[$1] { refuse("it has a value of " $5 " bytes; raise proto-max-bulk-len and client-query-buffer-limit") }
    memory[$1] > 0 && (needed[$1] += $4) > memory[$1] {
      refuse("its keys for " address[$1] " need more than the " memory[$1] " bytes of maxmemory; add memory or shards")
    }' "$work/limits" "$work/needs") || fail 'Could not compare the backup with the cluster'
  [ -z "$misfit" ] || fail "Backup $name does not fit: $misfit"
}
