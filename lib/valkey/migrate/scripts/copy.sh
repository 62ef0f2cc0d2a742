# shellcheck shell=sh disable=SC2154,SC2034,SC2016 # The scripts share variables. Expressions in single quotes are for awk.
# Carries batches from read.lua to write.lua. One is written while the next is read.
write_script=$(cat "$scripts/slots.lua" "$scripts/names.lua" "$scripts/write.lua")
senders=
copied=0

# Sets `clock` to hundredths of a second, without starting a process.
read_clock() {
  read -r uptime _ </proc/uptime
  clock=$((${uptime%.*} * 100 + 1${uptime#*.} - 100))
}

due=0
# Whether it is time for another line of progress.
is_due() {
  read_clock
  [ "$due" != 0 ] || due=$((clock + ${PROGRESS_SECONDS:-2} * 100))
  [ "$clock" -ge "$due" ] && due=$((clock + ${PROGRESS_SECONDS:-2} * 100))
}

await_senders() {
  for sender in $senders; do
    wait "${sender#*:}"
    reply=
    read -r reply <"$work/sent.${sender%:*}"
    [ "$reply" = written ] ||
      fail "$(sed -n "${sender%:*}p" "$work/primaries" | cut -d ' ' -f 2,3 | tr ' ' :) did not take all keys: $reply"
  done
  senders=
}

# take_part SIZE FILE: dd, unlike head, reads no further than it is told.
take_part() {
  if [ "$1" = 0 ]; then : >"$2"; else dd bs="$1" count=1 <&3 >"$2" 2>/dev/null || fail "Could not write $2"; fi
}

# send_batch DATABASE: sets `cursor`, and writes `unfinished`.
send_batch() {
  await_senders
  read -r cursor count unfinished_size refused_size sizes <&3
  take_part "$unfinished_size" "$work/unfinished"
  if [ "$refused_size" != 0 ]; then
    take_part "$refused_size" "$work/part"
    cat "$work/part" >>"$work/refused"
    check_refused
  fi
  primary=0 sizes="$sizes "
  while read -r _ host port _; do
    primary=$((primary + 1)) size=${sizes%% *} sizes=${sizes#* }
    [ "$size" != 0 ] || continue
    take_part "$size" "$work/part.$primary"
    connect "$host" "$port" --raw -x EVAL "$write_script" 0 "$1" "${SHARDED:-true}" \
      <"$work/part.$primary" >"$work/sent.$primary" 2>&1 &
    senders="$senders $primary:$!"
  done <"$work/primaries"
  copied=$((copied + count))
} 3<"$work/batch"

# copy_unfinished DATABASE
copy_unfinished() {
  while [ -s "$work/unfinished" ]; do
    listed=$work/unfinished
    run_read "$work/batch" listed "$1"
    listed=
    send_batch "$1"
    show_progress
  done
}

show_progress() {
  is_due || return 0
  if [ -n "${is_copied:-}" ]; then
    log "Catching up: $copied changed keys copied so far"
  else
    log "Copied and verified $copied of about $expected keys"
  fi
  # In a subshell, since this is called from within each_source.
  [ "$FOLLOW" != true ] || (each_source collect_changes) || exit 1
  look_around_sometimes
}

# Sets `known_databases` to those that have keys or have had some.
find_databases() {
  read_keyspace
  echo "$keyspace" | awk 'NF { print $1 }' >>"$work/databases"
  sort -un -o "$work/databases" "$work/databases"
  known_databases=$(cat "$work/databases")
}

copy_source() {
  find_databases
  for each_database in $known_databases; do
    position=0
    while :; do
      run_read "$work/batch" next "$each_database" "$position"
      send_batch "$each_database"
      position=$cursor
      copy_unfinished "$each_database"
      show_progress
      [ "$position" != 0 ] || break
    done
  done
  await_senders
}

check_steady() {
  await survey_source "$work/sources.now"
  cmp -s "$work/sources" "$work/sources.now" || fail 'In the source, slots moved or a primary restarted or changed'
  await survey "$work/primaries.now"
  cmp -s "$work/primaries" "$work/primaries.now" || fail 'In the target, slots moved or a primary restarted or changed'
  [ "$(sum_of stats evicted_keys)" = "$evicted" ] || fail 'The target evicted keys to make room; add memory or shards'
}

looked=0
look_around_sometimes() {
  [ "$looked" != 0 ] || looked=$clock
  [ $((clock - looked)) -ge 3000 ] || return 0
  looked=$clock
  check_steady
  [ -n "${is_released:-}" ] || claim_target
}

add_counts() {
  read_keyspace
  echo "$keyspace" >>"$work/source-counts"
}

# Only keys without expiry can be counted alike on two servers. Sets `moved`, or else `trouble`.
are_counts_equal() {
  : >"$work/source-counts"
  each_source add_counts
  while read -r _ host port _; do ask "$host" "$port" INFO keyspace | keyspace_counts; done <"$work/primaries" >"$work/target-counts"
  moved=$(total '$2' "$work/target-counts")
  trouble=$(awk '
    FILENAME ~ /refused$/ { refused[$1]++; next }
    NF { source[$1] += 0 }
    FILENAME ~ /source-counts$/ && NF { source[$1] += $2 - $3 }
    FILENAME ~ /target-counts$/ { target[$1] += $2 - $3 }
    END {
      for (number in source) if (target[number] > source[number] || target[number] < source[number] - refused[number]) {
        printf "database %s has %.0f keys without expiry in the source and %.0f in the target", number, source[number], target[number]
        exit
      }
    }' "$work/refused" "$work/source-counts" "$work/target-counts")
  [ -z "$trouble" ]
}

# Gives 1 if a client has written to the source since `writes`. A hash goes a little after its last field has expired.
verify_counts() {
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    is_quiet_since "$work/writes" || return 1
    if are_counts_equal; then is_quiet_since "$work/writes"; return; fi
    difference=$trouble
    sleep 0.3
  done
  fail "The copy differs: $difference. Has a client written to the target?"
}
