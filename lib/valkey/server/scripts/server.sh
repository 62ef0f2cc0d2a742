# shellcheck shell=sh disable=SC2034 # The other scripts read these variables.
# What the pods of every topology need: their name, a log, and a way to ask a server.
# shellcheck source=login.sh
. /config/login.sh

run=/run/valkey

# The kubelet writes the pod's full name here, whatever the DNS suffix of the Kubernetes cluster is.
domain=$(sed -n "s/.*[[:space:]]$POD_NAME\.\([^[:space:]]*\).*/\1/p" /etc/hosts | head -n 1)

log() { echo "opsynth: $*"; }

# Says each thing once, not on every round.
log_once() {
  [ "$(cat "$run/state.said" 2>/dev/null)" = "$*" ] || log "$*"
  echo "$*" >"$run/state.said"
}

# send HOST [COMMAND…]: without a command, one is read from each line of input. The host `self` is this pod.
send() (
  host=$1
  shift
  use_password
  # A server that needs no password takes one only with a user's name.
  set -- --user default "$@"
  [ "$host" != self ] || exec timeout 10 valkey-cli -s "$run/valkey.sock" "$@"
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

# stop_server PID IS_HUNG: returns at once. A server declines while it writes its first log of commands, as after a
# full sync. One that hangs would hold the pod for the whole grace period.
stop_server() {
  while kill "$1" 2>/dev/null; do sleep 2; done &
  [ -z "$2" ] || { sleep 30 && kill -9 "$1"; } &
}

# For after the server has stopped. Kubernetes would wait out the whole grace period for a sidecar that ignores
# SIGTERM. The variable is set only where the pod's containers share their processes, and the node's are out of reach.
end_sidecars() {
  [ "${VALKEY_SHARES_PROCESSES:-}" = true ] || return 0
  kill -TERM -1 2>/dev/null
  sleep 3
  kill -KILL -1 2>/dev/null
}
