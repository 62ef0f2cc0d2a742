# shellcheck shell=sh disable=SC2034 # The other scripts read these variables.
# Who this pod is, and how it asks itself and its peers.
# shellcheck source=server.sh
. /config/server.sh

all_slots=16384

# Pods are named <cluster>-<shard>-<member>.
member=${POD_NAME##*-}
shard=${POD_NAME%-*}
cluster=${shard%-*}
shard=${shard##*-}

# Asks for the next round to come soon.
unsettled() { is_settled=; }

# Each shard knows only its own replication user, so that a replica which dials a reused address cannot copy the
# keys of another shard or cluster.
replication_user() { echo "_replication-$1.$domain"; }

own_user=$(replication_user "$shard")

# These two are read from the live ConfigMap, so that scaling restarts no pod. Each pod sees a change at its own time.
read_size() {
  read -r shards </config/shards
  read -r replicas </config/replicas
  [ -n "$shards" ] && [ -n "$replicas" ]
}

# log_in_to HOST SHARD: sets the shard that HOST can replicate, or move slots to.
log_in_to() { order "$1" CONFIG SET primaryuser "$(replication_user "$2")"; }

# report HOST PREFIX: the lines of report.awk for a node. There are none if it is silent, loading, or of another
# cluster.
report() {
  # Given lines of input, valkey-cli would wait for a dead address once for each of them.
  [ "$1" = self ] || send "$1" PING >/dev/null 2>&1 </dev/null || return
  send "$1" 2>/dev/null <<COMMANDS | awk -v domain="$domain" -v prefix="$2" -f /config/report.awk
INFO server persistence replication keyspace
CONFIG GET cluster-announce-human-nodename
CLUSTER INFO
CLUSTER GETSLOTMIGRATIONS
CLUSTER LINKS
CLUSTER NODES
COMMANDS
}

newline='
'

# Sets the my_ variables of report.awk, and `nodes` to this node's view.
look() {
  read_size && nodes=$(report self my_) && [ -n "$nodes" ] || return
  eval "${nodes%%"$newline"*}"
  nodes=${nodes#*"$newline"}
}

# ask HOST: sets the peer_ variables and `peer_nodes`, from the node's own word. An address may have passed to another
# pod, so callers go by peer_id, or use `ask_pod`.
ask() {
  [ -n "$1" ] && peer_nodes=$(report "$1" peer_) && [ -n "$peer_nodes" ] || return
  eval "${peer_nodes%%"$newline"*}"
  peer_nodes=${peer_nodes#*"$newline"}
}

# host_of SHARD MEMBER
host_of() { echo "$cluster-$1-$2.$domain."; }

# ask_pod SHARD MEMBER
ask_pod() { ask "$(host_of "$1" "$2")" && [ "$peer_shard-$peer_member" = "$1-$2" ]; }

# where CONDITION FIELDS [VIEW]: awk expressions over the other nodes in a view, with the names of report.awk.
where() {
  echo "${3:-$nodes}" | awk -v me="$my_id" -v my_primary="$my_primary" -v my_shard="$shard" \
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
