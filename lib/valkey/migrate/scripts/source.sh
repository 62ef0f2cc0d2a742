# shellcheck shell=sh disable=SC2154,SC2034,SC2030,SC2031 # The scripts share variables. The source's login stays in subshells.
# Finds and asks the source. `sources` has a line for each of its primaries, as `primaries` has for the target's.

# become_client HOST PORT [ARGUMENT…]: replaces this shell with valkey-cli.
become_client() {
  host=$1 port=$2
  shift 2
  unset VALKEYCLI_AUTH
  [ -z "${SOURCE_PASSWORD:-}${SOURCE_USER:-}" ] || export VALKEYCLI_AUTH="${SOURCE_PASSWORD:-any}"
  [ -z "${SOURCE_USER:-}" ] || set -- --user "$SOURCE_USER" "$@"
  tls=${SOURCE_TLS_DIR:-}
  if [ -n "$tls" ]; then
    set -- --tls --cacert "$tls/ca.crt" "$@"
    [ ! -e "$tls/tls.key" ] || set -- --cert "$tls/tls.crt" --key "$tls/tls.key" "$@"
    case $host in *:*) ;; *[a-zA-Z]*) set -- --sni "$host" "$@" ;; esac
  fi
  exec valkey-cli -t 10 -h "$host" -p "$port" "$@"
}

# at_source COMMAND…: runs a function of cluster.sh with the source's login.
at_source() (
  # shellcheck disable=SC2317,SC2329 # That function calls it.
  connect() (become_client "$@")
  "$@"
)

ask_sentinel() (
  SOURCE_USER=${SENTINEL_USER:-} SOURCE_PASSWORD=${SENTINEL_PASSWORD:-}
  at_source ask "$SOURCE_HOST" "$SOURCE_PORT" "$@"
)

# Sets `entry_host` and `entry_port`.
find_entry() {
  entry_host=$SOURCE_HOST entry_port=$SOURCE_PORT
  [ -n "${SENTINEL_PRIMARY:-}" ] || return 0
  reply=$(ask_sentinel SENTINEL GET-MASTER-ADDR-BY-NAME "$SENTINEL_PRIMARY" 2>"$work/error") || {
    trouble="the Sentinel $SOURCE_HOST:$SOURCE_PORT answers: $(head -n 1 "$work/error")"
    case $(cat "$work/error") in *'nknown command'*) fail "$SOURCE_HOST:$SOURCE_PORT is no Sentinel; correct migrateFrom.port" ;; esac
    return 1
  }
  [ -n "$reply" ] || fail "The Sentinel knows no primary named '$SENTINEL_PRIMARY'; set migrateFrom.sentinel.primaryName to one of: $(
    ask_sentinel INFO sentinel | sed -n 's/^master[0-9]*:name=\([^,]*\),.*/\1/p' | tr '\n' ' ' | sed 's/ $//')"
  entry_host=$(echo "$reply" | sed -n 1p) entry_port=$(echo "$reply" | sed -n 2p)
}

# Sets `product`, `version`, `release` (such as 704) and `mode`.
identify_source() {
  find_entry || return
  reply=$(at_source ask "$entry_host" "$entry_port" INFO 2>&1)
  trouble="the source $entry_host:$entry_port answers: $(echo "$reply" | head -n 1)"
  product=Valkey version=$(echo "$reply" | field valkey_version)
  [ -n "$version" ] || product=Redis version=$(echo "$reply" | field redis_version)
  [ -n "$version" ] || return
  release=$(echo "$version" | awk -F . '{ print $1 * 100 + $2 }')
  mode=$(echo "$reply" | field '[a-z]*_mode' | head -n 1)
  [ "$release" -ge 602 ] || fail "The source runs $product $version; upgrade it to 6.2 or later"
  [ "$mode" != sentinel ] || fail "$entry_host:$entry_port is a Sentinel; set migrateFrom.sentinel"
  [ "$mode" = cluster ] || [ "$(echo "$reply" | field role)" = master ] || [ -n "${SENTINEL_PRIMARY:-}" ] ||
    fail "$entry_host:$entry_port is a replica; give the primary's address, or set migrateFrom.sentinel"
}

# survey_source FILE
survey_source() {
  find_entry || return
  trouble=$(
    VALKEY_HOST=$entry_host VALKEY_PORT=$entry_port SHARDED=false
    [ "$mode" != cluster ] || SHARDED=true
    [ "$product" = Valkey ] && [ "$release" -ge 900 ] || SLOT_MOVES_QUERY=PING
    at_source say_trouble survey "$1"
  )
  [ -z "$trouble" ]
}

say_trouble() { "$@" || echo "in the source, $trouble"; }

# each_source COMMAND…: runs it with `number`, `slots`, `source_host`, `source_port` and `mark` set for each primary.
each_source() {
  number=0
  while read -r slots source_host source_port mark <&4; do
    number=$((number + 1))
    "$@"
  done 4<"$work/sources"
}

ask_source() { at_source ask "$source_host" "$source_port" "$@"; }

# Sets `keyspace` to a line of `DATABASE KEYS KEYS_WITH_EXPIRY` for each database that has keys.
read_keyspace() {
  await try_source "$work/keyspace" INFO keyspace </dev/null
  keyspace=$(keyspace_counts <"$work/keyspace")
}

keyspace_counts() { awk -F '[b:=,]' '/^db/ { print $2, $4, $6 }'; }

# try_source FILE ARGUMENT…: only reads, so it can be tried again. A refusal ends the Job.
try_source() {
  output=$1
  shift
  (become_client "$source_host" "$source_port" -e --raw -D '' "$@") <"${listed:-/dev/null}" >"$output" 2>"$work/error" && return
  trouble="the source $source_host:$source_port answers: $(cat "$work/error" "$output" | head -c 400 | head -n 1)"
  case $trouble in *'Could not connect'* | *'answers: Error'* | *BUSY* | *LOADING*) return 1 ;; esac
  fail "Could not read: $trouble"
}

read_script=$(cat "$scripts/slots.lua" "$scripts/names.lua" "$scripts/values.lua" "$scripts/read.lua")

# run_read FILE JOB DATABASE [INPUT]: without INPUT, read.lua gets the file `listed`.
run_read() {
  # From 7.0 on, the server itself refuses a write from the script.
  command=EVAL_RO
  [ "$release" -ge 700 ] || command=EVAL
  await try_source "$1" ${listed:+-x} "$command" "$read_script" 0 "$2" "$mark" "$slots" "$primaries_slots" "$3" \
    "$largest_value" "$has_large_strings" ${4+"$4"}
}

add_writes() {
  run_read "$work/reply" writes 0
  cat "$work/reply" >>"$1"
}

# note_writes FILE
note_writes() {
  : >"$1"
  each_source add_writes "$1"
}

# is_quiet_since FILE: whether no client has changed the source since `note_writes FILE`.
is_quiet_since() {
  note_writes "$work/writes.now"
  awk 'NR == FNR { calls[NR] = $1; changes[NR] = $2; next } $1 != calls[FNR] && $2 != changes[FNR] { exit 1 }' \
    "$1" "$work/writes.now"
}
