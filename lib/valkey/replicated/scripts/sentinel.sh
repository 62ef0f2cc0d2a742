#!/bin/sh
# Process 1 of a Sentinel. It keeps nothing on disk, and learns where things stand each time that it starts.
trap 'exit 0' TERM
# shellcheck source=store.sh
. /config/store.sh

conf=$run/sentinel.conf
members=$(seq 0 "$VALKEY_REPLICAS")

# Prints `TERM MEMBER` for each server that serves.
find_serving() {
  for number in $members; do
    ask_server "$(server_host "$number")" | awk -v number="$number" '$6 == "serving" { print $7, number }' &
  done
  wait
}

# Prints `MEMBER EPOCH`: the newest choice of the other Sentinels, or else the server that serves. Failing both it
# assumes the first, which is safe: a server that starts seems down until it is known to have the newest keys.
find_primary() {
  {
    for number in 0 1 2; do
      [ "$number" = "${POD_NAME##*-}" ] || ask_sentinel $number | awk '{ print $4, 0, $2 }' &
    done
    find_serving | sed 's/^/1 /'
    echo 0 0 0
    wait
  } | sort -k1,1n -k2,2n | awk '{ line = $3 " " $1 } END { print line }'
}

print_passwords() {
  if [ -s "$1" ]; then secret=$(escaped "$1"); else secret=none; fi
  printf '%s\n' "sentinel auth-pass $VALKEY_NAME $secret" "sentinel sentinel-pass $secret"
}

# print_configuration MEMBER EPOCH
print_configuration() {
  primary=$1 epoch=$2
  echo "sentinel monitor $VALKEY_NAME $(server_host "$primary") 6379 2"
  cat /config/valkey.conf - <<CONFIG
sentinel myid $(echo "$POD_NAME.$suffix" | sha256sum | cut -c1-40)
sentinel announce-ip $POD_IP
sentinel config-epoch $VALKEY_NAME $epoch
sentinel auth-user $VALKEY_NAME $own_user
sentinel sentinel-user $own_user
CONFIG
  # Where nothing is remembered, the clock puts the next election after any that a cut-off Sentinel knows of.
  [ "$epoch" -gt 1 ] || epoch=$(date +%s)
  echo "sentinel current-epoch $epoch"
  for number in $members; do
    [ "$number" = "$primary" ] || echo "sentinel known-replica $VALKEY_NAME $(server_host "$number") 6379"
  done
  print_passwords "$run/password"
  cat "$run/users"
}

print_first_users() {
  login=$(own_login)
  echo "user $own_user on $login &* +@all"
  echo "user default on $login &* +@all -publish -sentinel|is-master-down-by-addr -sentinel|is-primary-down-by-addr"
  print_users
}

start() {
  [ "$VALKEY_TLS" != true ] || cat /tls/ca.crt /tls/tls.crt >"$run/certificate"
  # Look-ups stall a Sentinel, and one that stalls for two seconds takes no action for the tilt period.
  LOCALDOMAIN='' valkey-server "$conf" --sentinel &
  sentinel=$!
  # It promotes no replica whose last INFO is over five seconds old, and by default asks only every ten.
  until send self SENTINEL DEBUG info-period 3000 tilt-period 5000 >/dev/null 2>&1; do
    kill -0 $sentinel 2>/dev/null || exit
    sleep 0.2
  done
}

# A Sentinel that stops in the middle of its failover leaves writes paused.
stop() {
  # A primary asks for the replicas before it turns its clients away. One that has done so must still get its handover.
  send self ACL SETUSER "$own_user" '-sentinel|replicas' >/dev/null && sleep 1.5
  send self ACL SETUSER "$own_user" '-sentinel|failover' >/dev/null
  for _ in $(seq 20); do
    send self SENTINEL PRIMARY "$VALKEY_NAME" | grep -q failover_in_progress || break
    sleep 0.5
  done
  send self ACL SETUSER "$own_user" '+sentinel|failover' '+sentinel|replicas' >/dev/null
  # It may have saved its file without them, and its next start must take the rights and passwords that are in force.
  order self SENTINEL FLUSHCONFIG && grep '^user ' "$conf" >"$run/users"
  kill "$sentinel"
  wait "$sentinel"
}

# shellcheck disable=SC2329 # follow_passwords calls these two.
is_new_password_refused() {
  {
    for number in $members; do login_with "$run/password.new" | dial "$(server_host "$number")" 6379; done
    for number in 0 1 2; do login_with "$run/password.new" | dial "$(sentinel_host "$number")" "$sentinel_port"; done
  } | grep -q WRONGPASS
}

# It accepts a new password at once, and uses it once all the others accept it too.
# shellcheck disable=SC2329
switch_sentinel() {
  ! is_new_password_refused || return
  secret=$(escaped "$run/password.new")
  reply=$(printf '%s\n' "SENTINEL SET $VALKEY_NAME auth-pass $secret" "SENTINEL CONFIG SET sentinel-pass $secret" | send self 2>&1)
  case $reply in
    OK?OK) ;;
    # Such as a final line break. Sentinel takes these only from its file.
    *'control characters'*) stop; print_passwords "$run/password.new" >>"$conf"; start ;;
    *) log_once "Sentinel did not take the new password" && return 1 ;;
  esac
}

follow_certificate() {
  [ "$VALKEY_TLS" != true ] || cat /tls/ca.crt /tls/tls.crt | cmp -s - "$run/certificate" || { stop; start; }
}

# A server that had no rival may have begun to serve while no Sentinel could be reached. Sentinel would never notice.
follow_primary() {
  case $(send self SENTINEL PRIMARY "$VALKEY_NAME" 2>&1) in *_down*) ;; *) down_rounds=0 && return ;; esac
  # By then, a primary that was replaced has stopped serving.
  [ $((down_rounds += 1)) -ge 3 ] || return 0
  read -r _ named _ epoch <<VIEW
$(ask_sentinel "${POD_NAME##*-}")
VIEW
  serving=$(find_serving | sort -n | awk '{ number = $2 } END { print number }')
  [ -n "$serving" ] && [ -n "$named" ] && [ "$serving" != "$named" ] || return 0
  log "$VALKEY_NAME-$serving is the primary, and not $VALKEY_NAME-$named"
  clock=$(date +%s) down_rounds=0
  stop
  print_configuration "$serving" $((clock > epoch ? clock : epoch + 1)) >"$conf"
  start
}

umask 077
take_first_passwords && print_first_users >"$run/users" || exit
note_passwords
write_logins
# shellcheck disable=SC2046 # Two numbers.
print_configuration $(find_primary) >"$conf" || exit
start

stopping='' down_rounds=0
trap 'stopping=yes' TERM
while [ -z "$stopping" ]; do
  kill -0 "$sentinel" 2>/dev/null || exit
  follow_passwords "$own_user" switch_sentinel write_logins
  follow_certificate
  follow_primary
  sleep 10 &
  wait $!
done
stop
exit 0
