# shellcheck shell=sh disable=SC2034 # The other scripts read these variables.
# Who this pod is, and how it asks itself and its peers.
run=/run/valkey
pinned=$run/pinned
all_slots=16384

# Pods are named <cluster>-<shard>-<member>.
member=${POD_NAME##*-}
shard=${POD_NAME%-*}
cluster=${shard%-*}
shard=${shard##*-}
read -r domain <"$pinned/domain"

log() { echo "opsynth: $*"; }

# Says each thing once, not on every round.
log_once() {
  [ "$(cat "$run/state.said" 2>/dev/null)" = "$*" ] || log "$*"
  echo "$*" >"$run/state.said"
}

# Asks for the next round to come soon.
unsettled() { is_settled=; }

# Each shard knows only its own replication user, so that a replica which dials a reused address cannot copy the
# keys of another shard or cluster.
replication_user() { echo "_replication-$1.$domain"; }

# These two are read from the live ConfigMap, so that scaling restarts no pod. Each pod sees a change at its own time.
read_size() {
  read -r shards </config/shards
  read -r replicas </config/replicas
  [ -n "$shards" ] && [ -n "$replicas" ]
}

# send HOST [COMMAND…]: without a command, one is read from each line of input. The host `self` is this pod.
send() (
  host=$1
  shift
  [ "$host" != self ] || exec timeout 10 valkey-cli -s "$run/valkey.sock" "$@"
  if [ -s "$run/password" ]; then
    VALKEYCLI_AUTH=$(cat "$run/password" && echo .)
    export VALKEYCLI_AUTH="${VALKEYCLI_AUTH%.}"
  fi
  [ "$VALKEY_TLS" != true ] || set -- --tls --cacert /tls/ca.crt --cert /tls/tls.crt --key /tls/tls.key "$@"
  exec timeout 10 valkey-cli -t 2 -h "$host" "$@"
)

# As `send`, for a command that must answer OK. valkey-cli exits with 0 on an error reply.
order() {
  reply=$(send "$@" 2>&1 </dev/null)
  case $reply in OK*) return ;; esac
  log_once "$1 did not take $2 $3: $reply"
  return 1
}

# log_in_to HOST SHARD: sets the shard that HOST can replicate, or move slots to.
log_in_to() { order "$1" CONFIG SET primaryuser "$(replication_user "$2")"; }

# The lines of report.awk for a node. There are none if it is silent, loading, or of another cluster.
report() {
  # Given lines of input, valkey-cli would wait for a dead address once for each of them.
  [ "$1" = self ] || send "$1" PING >/dev/null 2>&1 </dev/null || return
  send "$1" 2>/dev/null <<COMMANDS | awk -v domain="$domain" -f "$pinned/report.awk"
INFO server persistence replication keyspace
CONFIG GET cluster-announce-human-nodename
CLUSTER INFO
CLUSTER GETSLOTMIGRATIONS
CLUSTER LINKS
CLUSTER NODES
COMMANDS
}

# Sets the my_ variables, and `nodes` to this node's view.
look() {
  read_size && nodes=$(report self) && [ -n "$nodes" ] || return
  read -r my_id _ _ _ my_role my_primary my_slots my_ranges _ my_offset my_keys my_link my_link_down my_uptime my_state \
    my_assigned my_followers my_migrations <<REPORT
$nodes
REPORT
  nodes=${nodes#*
}
}

# ask HOST: sets the peer_ variables, from the node's own word. An address may have passed to another pod, so
# callers go by peer_id, or use `ask_pod`.
ask() {
  peer_nodes=$(report "$1") && [ -n "$peer_nodes" ] || return
  read -r peer_id peer_ip peer_shard peer_member peer_role peer_primary peer_slots peer_ranges peer_leaving \
    peer_offset peer_keys peer_link peer_link_down peer_uptime peer_state _ peer_followers peer_migrations <<REPORT
$peer_nodes
REPORT
  peer_nodes=${peer_nodes#*
}
}

# ask_pod SHARD MEMBER
ask_pod() { ask "$cluster-$1-$2.$domain." && [ "$peer_shard-$peer_member" = "$1-$2" ]; }

# where CONDITION FIELDS: awk expressions over the other nodes in the view, with the names of report.awk.
where() {
  echo "$nodes" | awk -v me="$my_id" -v my_primary="$my_primary" -v my_shard="$shard" \
    -v shards="$shards" -v replicas="$replicas" '{
      id = $1 ""; ip = $2; shard = $3; member = $4; role = $5; primary = $6 ""; slots = $7; health = $9
      up = health == "up"; mate = shard == my_shard
    }
    id != me && ('"$1"') { print '"$2"' }'
}

# promote HOST PRIMARY: for a replica whose primary is known to be gone. It asks for votes first, since
# there may be a rival; a cluster of one or two shards cannot give them.
promote() {
  order "$1" CLUSTER FAILOVER FORCE || return
  for _ in 1 2 3 4; do
    sleep 0.5
    ask "$1" || return
    [ "$peer_primary" = "$2" ] || return 0
  done
  order "$1" CLUSTER FAILOVER TAKEOVER
}
