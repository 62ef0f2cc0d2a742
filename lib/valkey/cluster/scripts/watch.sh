# shellcheck shell=sh
# Notes which members of this shard have no server, as when their revision cannot start.
# shellcheck source=common.sh
. /config/common.sh

# knock SHARD MEMBER: says `closed` if that pod has no server, and `locked` if it has one that will not let this pod in.
knock() {
  case $(send "$(host_of "$1" "$2")" PING 2>&1 </dev/null) in
    *refused* | *"not known"* | *"not resolve"*) echo closed ;;
    *NOAUTH* | *SSL*) echo locked ;;
  esac
}

# is_out MEMBER. Silence proves nothing: a pod that is cut off or busy may hold the only copy. And since the fault may
# be in this pod's own revision, another node must agree.
is_out() {
  [ -z "$(where "up && mate && member == $1" id)" ] || return
  case $(knock "$shard" "$1") in
    closed)
      ask_pod "$shard" "$member" || return
      [ "$shards" != 1 ] || return 0
      witnesses=$(where up ip)
      ;;
    # Pods with the same wrong login would agree with each other, but none of them has slots.
    locked) witnesses=$(where 'up && slots > 0' ip) ;;
    *) return 1 ;;
  esac
  ask "${witnesses%%[[:space:]]*}" && [ -z "$(where "up && mate && member == $1" id "$peer_nodes")" ]
}

watch_mates() {
  for other in $(seq 0 "$replicas"); do
    if [ -n "$missing" ] && [ "$other" != "$member" ] && is_out "$other"; then
      [ -s "$run/state.out.$other" ] || date +%s >"$run/state.out.$other"
    elif [ -e "$run/state.out.$other" ]; then
      rm -f "$run/state.out.$other"
    fi
  done
}

# is_absent MEMBER: out for longer than a restart takes.
is_absent() { [ -s "$run/state.out.$1" ] && read -r since <"$run/state.out.$1" && [ $(($(date +%s) - since)) -ge 30 ]; }
