# shellcheck shell=sh
# Keeps a new pod from harm by those who knew its address or its name before it.
# shellcheck source=common.sh
. /config/common.sh

# Valkey keeps inviting the last address of a dead node to its cluster, and a server there would accept: two clusters
# would merge, and one would lose its keys. It stops once another id answers. So a throwaway node answers first, for
# longer than the pauses between such calls.
start_decoy() {
  [ ! -e "$run/arrived" ] || return 0
  mkdir -p "$run/decoy"
  grep '^tls-' /config/valkey.conf | grep -v '^tls-port ' >"$run/decoy/valkey.conf"
  timeout -s KILL 5 valkey-server "$run/decoy/valkey.conf" --dir "$run/decoy" --port 0 --unixsocket "$run/decoy/sock" \
    --cluster-enabled yes --cluster-port 16379 --cluster-node-timeout 60000 >/dev/null 2>&1 &
  decoy=$!
}

await_decoy() {
  [ ! -e "$run/arrived" ] || return 0
  wait "$decoy" 2>/dev/null
  rm -rf "$run/decoy"
  : >"$run/arrived"
}

client_port=port
[ "$VALKEY_TLS" != true ] || client_port=tls-port

# Clients still know this pod's name. A new node would answer them with an empty slot map, on which they drop the one
# that they have. So it joins a running cluster with only its bus open.
close_port() {
  [ ! -s /data/nodes.conf ] && read_size || return 0
  for other in $(seq 0 "$replicas"); do
    [ "$other" != "$member" ] && ask_pod "$shard" "$other" && [ "$peer_state" = ok ] || continue
    printf '%s\n' "$client_port 0" "cluster-announce-$client_port 6379" 'cluster-port 16379' >>"$run/valkey.conf"
    : >"$run/state.closed"
    return
  done
}

open_port() {
  [ -e "$run/state.closed" ] || return 0
  [ "$my_uptime" -ge 10 ] || { [ "$my_state" = ok ] && [ -z "$(where 'shard < 0 && slots > 0' id)" ]; } || return 0
  order self CONFIG SET "$client_port" 6379 && rm "$run/state.closed"
}
