# shellcheck shell=sh disable=SC2154,SC2034,SC2016 # The scripts share variables. Expressions in single quotes are for awk.
# Everything that a move finds out before it changes the target.

check_apart() {
  cat "$work/sources" "$work/primaries" | cut -d ' ' -f 4 | tr ',' '\n' | grep -E '^(run_id:)?[0-9a-f]{40}$' |
    sort | uniq -d | grep -q . || return 0
  fail "$SOURCE_HOST leads to the target itself; correct migrateFrom.host"
}

check_empty() {
  count_keys
  existing=$(total '$1' "$work/counts")
  [ "$existing" = 0 ] || [ "$EXISTING" = flush ] || is_target_claimed ||
    fail "The target holds $(counted "$existing" key); pass --param existing=flush to delete them first"
}

check_clock() {
  read -r _ host port _ <"$work/primaries"
  before=$(ask "$host" "$port" TIME | head -n 1)
  await try_source "$work/reply" TIME
  ahead=$((before - $(head -n 1 "$work/reply")))
  [ "$ahead" -le 5 ] || notes=" The target's clock is $ahead s ahead of the source's, so keys expire that much sooner."
}

inspect_source() {
  read_keyspace
  for database in $(echo "$keyspace" | cut -d ' ' -f 1); do
    [ "$database" -lt "$target_databases" ] ||
      fail "The source has keys in database $database; set $databases to $((database + 1)) or more in config, and deploy"
    cursor=0
    while :; do
      run_read "$work/reply" inspect "$database" "$cursor"
      {
        read -r cursor count has_large_strings memory
        while IFS= read -r line; do printf '%s\n' "$line"; done >>"$work/refused"
      } <"$work/reply"
      echo "$memory" >>"$work/needs"
      expected=$((expected + count))
      ! is_due || log "Checked $expected keys"
      [ "$cursor" != 0 ] || break
    done
  done
}

# Names in the log every key that cannot move, and sets `refusals` to a sentence with the first few.
name_refused() {
  sort -u -o "$work/refused" "$work/refused"
  sed 's/^\([0-9]*\) /Cannot move, in database \1: /' "$work/refused"
  refusals="$(counted "$(total 1 "$work/refused")" key) that cannot move: $(head -n 5 "$work/refused" | cut -d ' ' -f 2- | cut -c 1-200 |
    awk '{ printf "%s%s", (NR > 1 ? ", " : ""), $0 }'). The Job's log names them all"
}

check_refused() {
  [ -s "$work/refused" ] && [ "$UNMOVABLE" != skip ] || return 0
  name_refused
  fail "The source has $refusals. Pass --param unmovable=skip to leave them behind"
}

check_memory() {
  misfit=$(awk '
    NR == FNR { address[NR] = $1; limit[NR] = $2; count = NR; next }
    { for (i = 1; i <= NF; i++) needed[i] += $i }
    END {
      for (i = 1; i <= count; i++) if (limit[i] > 0 && needed[i] > limit[i]) {
        printf "The keys for %s take %.0f bytes in the source, and its maxmemory is %.0f", address[i], needed[i], limit[i]
        exit
      }
    }' "$work/limits" "$work/needs") || fail 'Could not compare the source with the target'
  [ -z "$misfit" ] || fail "$misfit; add memory or shards"
}

refuse_writers() { fail 'Clients are writing to the source; stop them first, or set migrateFrom.follow'; }

least_limit() { cut -d ' ' -f "$1" "$work/limits" | sort -n | head -n 1; }

check_all() {
  await identify_source
  await survey_source "$work/sources"
  await survey "$work/primaries"
  log "The source runs $product $version, with $(counted "$(total 1 "$work/sources")" primary primaries)."
  check_apart
  check_empty
  read_limits
  primaries_slots=$(cut -d ' ' -f 1 "$work/primaries") target_databases=$(least_limit 3) largest_value=$(least_limit 4)
  has_large_strings=false expected=0
  : >"$work/needs"
  : >"$work/refused"
  each_source check_clock
  note_writes "$work/writes"
  read_functions
  rehearse_functions
  each_source inspect_source
  check_refused
  check_memory
  [ "$FOLLOW" = true ] || is_quiet_since "$work/writes" || refuse_writers
}
