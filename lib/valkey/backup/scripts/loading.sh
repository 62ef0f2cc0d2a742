# shellcheck shell=sh disable=SC2154,SC2034,SC2016 # The scripts share variables. Expressions in single quotes are for awk.
# What a Job needs around writing keys to the servers in `primaries`.

# The version of the dump format is in the ten bytes that end any dump.
dump_version() { tail -c 10 | od -A n -N 2 -t u1 | awk '{ print $1 + 256 * $2 }'; }

setting() { echo "$settings" | awk -v name="$1" 'previous == name { print } { previous = $0 }'; }

# Writes `HOST:PORT MAXMEMORY DATABASES LARGEST_VALUE DUMP_VERSION` to `limits`, for each primary.
read_limits() {
  if is_sharded; then databases=cluster-databases; else databases=databases; fi
  : >"$work/limits"
  while read -r _ host port _; do
    settings=$(ask "$host" "$port" CONFIG GET maxmemory $databases proto-max-bulk-len client-query-buffer-limit 2>&1) ||
      fail "$host:$port answers: $settings"
    ask "$host" "$port" -D '' FUNCTION DUMP >"$work/dump" || fail "$host:$port does not take FUNCTION DUMP"
    largest=$(printf '%s\n' "$(setting proto-max-bulk-len)" "$(setting client-query-buffer-limit)" | sort -n | head -n 1)
    echo "$host:$port $(setting maxmemory) $(setting $databases) $largest $(dump_version <"$work/dump")" >>"$work/limits"
  done <"$work/primaries"
}

# sum_of SECTION FIELD: a number from INFO, added up over the primaries.
sum_of() {
  while read -r _ host port _; do ask "$host" "$port" INFO "$1" | field "$2"; done <"$work/primaries" >"$work/numbers"
  total '$1' "$work/numbers"
}

is_memory_free() {
  trouble='the deleted keys still take up memory'
  [ "$(sum_of memory lazyfree_pending_objects)" = 0 ]
}

# A synchronous flush could keep a primary silent for long enough to be replaced.
flush() {
  while read -r _ host port _; do
    reply=$(ask "$host" "$port" FLUSHALL ASYNC 2>&1) || fail "$host:$port did not flush: $reply"
  done <"$work/primaries"
  await is_memory_free
}

# Whether each connected replica has reached the offset that its primary had in `offsets`.
have_replicas_caught_up() {
  while read -r host port offset; do
    trouble="a replica of $host:$port is behind"
    ask "$host" "$port" INFO replication | awk -F '[=,]' -v goal="$offset" '
      /^role:master/ { is_primary = 1 }
      /^slave[0-9]+:/ && ($6 != "online" || $8 < goal + 0) { is_behind = 1 }
      END { exit is_behind || !is_primary }' || return
  done <"$work/offsets"
}

await_replicas() {
  while read -r _ host port _; do
    echo "$host $port $(ask "$host" "$port" INFO replication | field master_repl_offset)"
  done <"$work/primaries" >"$work/offsets"
  await have_replicas_caught_up
}
