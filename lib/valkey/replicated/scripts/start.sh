#!/bin/sh
# Process 1 of a server: runs it, keeps it in its place, and passes SIGTERM on only when its keys are safe elsewhere.
# shellcheck disable=SC2034 # The other scripts read these variables.
trap 'exit 0' TERM
# shellcheck source=yield.sh
. /config/yield.sh

chores() {
  follow_passwords "$own_user" switch_server write_logins
  follow_settings
  reload_certificate
  finish_conversion
  read_size
  write_note
}

# Sentinel closes a server's connections when it changes its role. This wakes the agent then, so that it can nap.
watch_role() {
  while :; do
    use_password
    valkey-cli -s "$run/valkey.sock" --user default SUBSCRIBE __opsynth__:role >/dev/null 2>&1
    kill -USR1 $$
    sleep 1
  done
}

nap() {
  [ -z "$is_woken" ] || return 0
  sleep "$1" &
  wait $!
}

rest() {
  if [ -n "$is_settled" ] && [ -z "$stopping" ]; then
    if [ "$my_role" = replica ] || [ "$last_member" = 0 ]; then nap 3; elif [ -z "$strays" ]; then nap 2; else nap 1; fi
  elif [ $((now - adrift_since)) -lt 20 ]; then
    nap 0.4
  else
    nap 1
  fi
}

trap 'end_sidecars; exit 0' TERM
rm -f "$run"/state.*
read_note
read_size
set_word
write_configuration "$own_user" "on $hidden -role" <<CONFIG || exit
replicaof $nowhere
replica-priority 0
replica-announce-ip $(server_host "$member")
cluster-announce-human-nodename $word
CONFIG
write_logins
convert_files

# A replica looks its primary up in its main thread.
RES_OPTIONS='ndots:4 timeout:1' valkey-server "$run/valkey.conf" &
server=$!

stopping='' rivals='' joined='' stood='' named='' round=0 silent_rounds=0
trap 'stopping=yes' TERM
trap 'is_woken=yes' USR1
watch_role &
read_clock
adrift_since=$now
while kill -0 $server 2>/dev/null; do
  is_woken=
  if ! look; then
    [ -z "$stopping" ] || [ $((silent_rounds += 1)) -lt 3 ] || break
    sleep 0.3
    continue
  fi
  read_clock
  round=$((round + 1)) silent_rounds=0 is_blocked='' is_settled=''
  [ -z "$stopping" ] || { ! may_go && look; } || break
  if "tend_$my_role"; then is_settled=yes; fi
  if [ -n "$is_blocked" ]; then : >"$run/state.blocked"; elif [ -e "$run/state.blocked" ]; then rm "$run/state.blocked"; fi
  [ $((round % 4)) != 0 ] || chores
  [ -n "$stopping" ] || yield
  rest
done

trap '' TERM USR1
if [ -n "$stopping" ]; then
  log "stopping as a $my_role"
  write_note
  if [ $silent_rounds = 0 ]; then is_hung=''; else is_hung=yes; fi
  stop_server $server "$is_hung"
fi
wait $server
status=$?
[ -z "$stopping" ] || end_sidecars
exit $status
