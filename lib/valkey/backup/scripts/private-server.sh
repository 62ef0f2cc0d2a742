# shellcheck shell=sh disable=SC2154 # common.sh sets the other variables.
# A server inside the Job, with no port. It fetches and reads the snapshots, so that nothing here depends on their format.
server=
# keys.lua keeps its queues in the last database.
spare_database=16384

private() (
  unset VALKEYCLI_AUTH
  exec valkey-cli -s "$work/private.sock" -e --raw -D '' "$@"
)

stop_private() {
  [ -n "$server" ] || return 0
  kill -KILL "$server" 2>/dev/null
  wait "$server" 2>/dev/null
  server=
}

# start_private FILE [OPTION…]: a file that does not exist gives an empty server.
start_private() {
  stop_private
  loaded=$1
  shift
  valkey-server --port 0 --unixsocket "$work/private.sock" --dir "$work" --dbfilename "$loaded" --save '' \
    --databases $((spare_database + 1)) --proto-max-bulk-len 64gb "$@" >"$work/private.log" 2>&1 </dev/null &
  server=$!
  until [ "$(private PING 2>&1)" = PONG ]; do
    kill -0 "$server" 2>/dev/null ||
      fail "Valkey cannot load $loaded, or ran out of memory: $(grep ' # ' "$work/private.log" | tail -n 2 | tr '\n' ' ')"
    sleep 0.1
  done
}

# fetch_snapshot HOST PORT: writes `snapshot.rdb`, or else sets `trouble`. `valkey-cli --rdb` will not do: it states no
# version, so Valkey 9.1 offers it only the old format, which cannot hold the expiry of hash fields.
fetch_snapshot() {
  host=$1 port=$2 tls=${VALKEY_TLS_DIR:-}
  # The file is all that is wanted. With loading held up, the keys take no memory, and no WAIT counts this replica.
  set -- --key-load-delay 1000000 --repl-diskless-load disabled --loglevel warning --logfile "$work/replica.log"
  [ -z "$tls" ] || set -- "$@" --tls-replication yes \
    --tls-ca-cert-file "$tls/ca.crt" --tls-cert-file "$tls/tls.crt" --tls-key-file "$tls/tls.key"
  rm -f "$work/snapshot.rdb" "$work"/temp-*.rdb
  start_private snapshot.rdb "$@"
  : >"$work/replica.log"
  {
    printf %s "${VALKEY_USER:-}" | private -x CONFIG SET primaryuser &&
      printf %s "${VALKEYCLI_AUTH:-}" | private -x CONFIG SET primaryauth && private REPLICAOF "$host" "$port" </dev/null
  } >/dev/null || fail "The Job's own server could not become a replica"
  until [ -f "$work/snapshot.rdb" ] || [ -s "$work/replica.log" ] || ! kill -0 "$server" 2>/dev/null; do sleep 0.1; done
  stop_private
  # shellcheck disable=SC2034 # backup.sh reads it.
  trouble="$host:$port gave no snapshot: $(sed -n '1s/^[^#]*# //p' "$work/replica.log")"
  [ -f "$work/snapshot.rdb" ]
}

# keys FUNCTION ARGUMENT…
keys() { private EVAL "$(cat "$scripts/slots.lua" "$scripts/keys.lua")" 0 "$spare_database" "$@"; }
