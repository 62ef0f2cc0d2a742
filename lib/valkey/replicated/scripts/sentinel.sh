#!/bin/sh
# Process 1 of a Sentinel. It keeps nothing on disk, and learns where things stand each time that it starts.
# shellcheck source=store.sh
. /config/store.sh

conf=$run/sentinel.conf
members=$(seq 0 "$VALKEY_REPLICAS")

# Prints `MEMBER EPOCH`: the newest choice of the other Sentinels, or else the server that serves. Failing both it
# assumes the first, which is safe: a server that starts seems down until it is known to have the newest keys.
find_primary() {
  {
    for number in 0 1 2; do
      [ "$number" = "${POD_NAME##*-}" ] || ask_sentinel $number | awk '{ print $4, 0, $2 }' &
    done
    for number in $members; do
      ask_server "$(server_host "$number")" | awk -v number="$number" '$6 == "serving" { print 1, $7, number }' &
    done
    echo 0 0 0
    wait
  } | sort -k1,1n -k2,2n | awk '{ line = $3 " " $1 } END { print line }'
}

print_passwords() {
  if [ -s "$1" ]; then secret=$(escaped "$1"); else secret=none; fi
  printf '%s\n' "sentinel auth-pass $VALKEY_NAME $secret" "sentinel sentinel-pass $secret"
}

print_configuration() {
  read -r primary epoch <<PRIMARY
$(find_primary)
PRIMARY
  if [ -s "$run/password" ]; then login="#$(digest_of "$run/password")"; else login=nopass; fi
  echo "sentinel monitor $VALKEY_NAME $(server_host "$primary") 6379 2"
  cat /config/valkey.conf - <<CONFIG
sentinel myid $(echo "$POD_NAME.$suffix" | sha256sum | cut -c1-40)
sentinel announce-ip $POD_IP
sentinel config-epoch $VALKEY_NAME $epoch
sentinel auth-user $VALKEY_NAME $own_user
sentinel sentinel-user $own_user
user $own_user on $login &* +@all
user default on $login &* +@all -publish -sentinel|is-master-down-by-addr -sentinel|is-primary-down-by-addr
CONFIG
  # Where nothing is remembered, the clock puts the next election after any that a cut-off Sentinel knows of.
  [ "$epoch" -gt 1 ] || epoch=$(date +%s)
  echo "sentinel current-epoch $epoch"
  for number in $members; do
    [ "$number" = "$primary" ] || echo "sentinel known-replica $VALKEY_NAME $(server_host "$number") 6379"
  done
  print_passwords "$run/password"
  print_users
}

start() {
  [ "$VALKEY_TLS" != true ] || cat /tls/ca.crt /tls/tls.crt >"$run/certificate"
  # Look-ups stall a Sentinel, and one that stalls for two seconds takes no action for thirty.
  LOCALDOMAIN='' valkey-server "$conf" --sentinel &
  sentinel=$!
}

# A Sentinel that stops in the middle of its failover leaves writes paused.
stop() {
  send self ACL SETUSER "$own_user" '-sentinel|failover' >/dev/null
  for _ in $(seq 20); do
    send self SENTINEL PRIMARY "$VALKEY_NAME" | grep -q failover_in_progress || break
    sleep 0.5
  done
  send self ACL SETUSER "$own_user" '+sentinel|failover' >/dev/null
  kill "$sentinel"
  wait "$sentinel"
}

is_new_password_refused() {
  {
    for number in $members; do tail -n 1 "$run/logins" | dial "$(server_host "$number")" 6379; done
    for number in 0 1 2; do tail -n 1 "$run/logins" | dial "$(sentinel_host $number)" $sentinel_port; done
  } | grep -q WRONGPASS
}

# It accepts a new password at once, and uses it once all the others accept it too.
follow_password() {
  [ -s /secrets/password ] && ! cmp -s /secrets/password "$run/password" || return 0
  cp /secrets/password "$run/password.new"
  remember_password "$run/password.new"
  for user in default "$own_user"; do
    echo "ACL SETUSER $user #$(digest_of "$run/password.new")" | send self >/dev/null
  done
  ! is_new_password_refused && order self SENTINEL FLUSHCONFIG || return
  stop
  mv "$run/password.new" "$run/password"
  print_passwords "$run/password" >>"$conf"
  start
  log "the new password works beside the old one"
}

follow_certificate() {
  [ "$VALKEY_TLS" != true ] || cat /tls/ca.crt /tls/tls.crt | cmp -s - "$run/certificate" || { stop; start; }
}

trap 'exit 0' TERM
umask 077
# shellcheck disable=SC2031 # This is the password from the environment, not the one that `send` sets.
[ ! -e /secrets/password ] || printf %s "${VALKEYCLI_AUTH:-}" >"$run/password"
remember_password "$run/password"
print_configuration >"$conf" || exit
start

stopping=
trap 'stopping=yes' TERM
while [ -z "$stopping" ]; do
  kill -0 "$sentinel" 2>/dev/null || exit
  follow_password
  follow_certificate
  sleep 10 &
  wait $!
done
stop
exit 0
