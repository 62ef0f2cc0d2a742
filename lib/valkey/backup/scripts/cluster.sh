# shellcheck shell=sh disable=SC2154 # common.sh sets the other variables.
# Finds and asks the members. Only the Service's name is known, since an operator's pods have none of their own.

# connect HOST PORT [ARGUMENT…]: valkey-cli, which takes the password from VALKEYCLI_AUTH.
connect() (
  host=$1 port=$2
  shift 2
  [ -z "${VALKEY_USER:-}" ] || set -- --user "$VALKEY_USER" "$@"
  tls=${VALKEY_TLS_DIR:-}
  [ -z "$tls" ] || set -- --tls --cacert "$tls/ca.crt" --cert "$tls/tls.crt" --key "$tls/tls.key" "$@"
  exec valkey-cli -t 10 -h "$host" -p "$port" "$@"
)

# ask HOST PORT COMMAND…: fails on an error reply too.
ask() (
  host=$1 port=$2
  shift 2
  connect "$host" "$port" -e --raw "$@" </dev/null
)

is_sharded() { [ "${SHARDED:-true}" = true ]; }

# survey_one FILE: a Valkey counts as one shard with every slot, at the address of its Service.
survey_one() {
  reply=$(ask "$VALKEY_HOST" "$VALKEY_PORT" INFO 2>&1)
  trouble="$VALKEY_HOST answers: $(echo "$reply" | head -n 1)"
  run_id=$(echo "$reply" | field run_id)
  [ -n "$run_id" ] || return
  trouble="$VALKEY_HOST does not lead to a primary that has loaded its keys"
  [ "$(echo "$reply" | field role) $(echo "$reply" | field loading)" = 'master 0' ] &&
    echo "0-16383 $VALKEY_HOST $VALKEY_PORT $run_id" >"$1"
}

# survey FILE: writes a line of member.awk for each shard, in the order of their slots, or else sets `trouble`.
# Each primary speaks for itself, since what the others know of it may be old.
survey() {
  is_sharded || { survey_one "$1"; return; }
  if ! nodes=$(ask "$VALKEY_HOST" "$VALKEY_PORT" CLUSTER NODES 2>&1); then
    trouble="$VALKEY_HOST answers: $(echo "$nodes" | head -n 1)"
    return 1
  fi
  echo "$nodes" | awk -v service="$VALKEY_HOST" '$3 ~ /master/ && NF > 8 {
    sub(/@.*/, "", $2); host = port = $2
    sub(/:[0-9]+$/, "", host); sub(/.*:/, "", port)
    print (host == "" ? service : host), port
  }' >"$work/addresses"
  : >"$work/surveyed"
  while read -r host port; do
    if ! line=$(printf '%s\n' 'CLUSTER NODES' 'CLUSTER INFO' 'INFO server' 'INFO commandstats' "${SLOT_MOVES_QUERY:-CLUSTER GETSLOTMIGRATIONS}" |
      connect "$host" "$port" 2>&1 | awk -v host="$host" -v port="$port" -f "$scripts/member.awk"); then
      trouble=$line
      return 1
    fi
    echo "$line" >>"$work/surveyed"
  done <"$work/addresses"
  sort -n "$work/surveyed" >"$1"
  trouble='the primaries do not hold each slot exactly once'
  cut -d ' ' -f 1 "$1" | covers_all_slots
}

# await COMMAND…: repeats a command that sets `trouble` when it fails.
await() {
  deadline=$(($(now) + ${PATIENCE_SECONDS:-300})) said=
  until "$@"; do
    case $trouble in *NOAUTH* | *WRONGPASS* | *NOPERM* | *'AUTH failed'*) fail "The login is refused: $trouble" ;; esac
    [ "$(now)" -lt "$deadline" ] || fail "Gave up waiting: $trouble"
    [ "$trouble" = "$said" ] || log "Waiting: $trouble"
    said=$trouble
    sleep "${POLL_SECONDS:-2}"
  done
}

# Whether the cluster is still as in `primaries`.
is_unchanged() { survey "$work/primaries.now" && [ "$(cat "$work/primaries")" = "$(cat "$work/primaries.now")" ]; }

# Writes `KEYS KEYS_WITH_EXPIRY` to `counts`, for each database of each primary.
count_keys() {
  : >"$work/counts"
  while read -r _ host port _; do
    reply=$(ask "$host" "$port" INFO keyspace 2>&1) || fail "$host:$port answers: $reply"
    echo "$reply" | awk -F '[=,]' '/^db/ { print $2, $4 }' >>"$work/counts"
  done <"$work/primaries"
}
