#!/bin/sh
# Process 1 of a proxy. It sends clients to the one server that is a primary and whose agent lets it say so.
# The official image asks for USR1 in place of TERM.
trap 'exit 0' TERM USR1
# shellcheck source=store.sh
. /config/store.sh

conf=$run/haproxy.cfg

print_servers() {
  for number in $(seq 0 "$VALKEY_REPLICAS"); do echo "server $1$number $(server_host "$number"):6379"; done
}

# Each answer is judged once the last line of INFO is there.
print_login() {
  echo "tcp-check send-binary-lf %[str(login),map($run/login.map)]"
  echo 'tcp-check expect string repl_backlog_histlen'
}

print_configuration() {
  case $POD_IP in *:*) address=:: family=ipv6 ;; *) address=0.0.0.0 family=ipv4 ;; esac
  tls=
  [ "$VALKEY_TLS" != true ] || tls="check-ssl verify required ca-file /tls/ca.crt crt $run/client.pem"
  # The backend for reads has each address twice.
  names="resolvers cluster resolve-prefer $family resolve-opts allow-dup-ip init-addr none"
  checked="default-server check $tls init-state down rise 1"
  cat /config/haproxy.cfg - <<CONFIG
frontend writers
bind $address:6379
tcp-request inspect-delay 15s
tcp-request content lua.await primary 1 unless { nbsrv(primary) eq 1 }
tcp-request content reject unless { nbsrv(primary) eq 1 }
default_backend primary

backend primary
option tcp-check
$(print_login)
tcp-check expect min-recv 1 string role:master
tcp-check expect min-recv 1 string master_failover_state:no-failover
tcp-check send ROLE\r\n
tcp-check expect min-recv 1 rstring ^[*]3
default-server $names
$checked inter 300ms fastinter 10ms
$(print_servers member-)

frontend readers
bind $address:6380
tcp-request inspect-delay 15s
tcp-request content lua.await read 1000 if { nbsrv(read) eq 0 }
default_backend read

backend read
balance leastconn
option tcp-check
option redispatch
$(print_login)
tcp-check expect min-recv 1 string master_link_status:up
default-server $names on-marked-down shutdown-sessions
$(print_servers primary- | sed 's|^server primary-\([0-9]*\) .*|& backup track primary/member-\1|')
$checked inter 2s fastinter 100ms
$(print_servers member-)

frontend health
mode http
bind $address:8404
http-request return status 503 if { path /started } { nbsrv(primary) eq 0 }
http-request return status 200
CONFIG
}

# login.lua passes this on to the running proxy, since a reload would close the clients' connections.
write_login() {
  write_logins
  echo "login $({ cat "$run/logins" && echo 'INFO replication'; } | od -An -v -tx1 | tr -d ' \n')" >"$run/login.new"
  mv "$run/login.new" "$run/login.map"
}

# Fails if nothing has changed that needs a reload.
configure() {
  is_changed=
  if find_new_passwords; then
    write_login
    note_passwords
    log "the passwords in the Secrets are in force"
  fi
  [ -e "$run/login.map" ] || write_login
  [ -e "$conf" ] || is_changed=yes
  if [ "$VALKEY_TLS" = true ] && ! cat /tls/tls.crt /tls/ca.crt | cmp -s - "$run/certificate"; then
    cat /tls/tls.crt /tls/ca.crt >"$run/certificate"
    { cat /tls/tls.crt && echo && cat /tls/tls.key; } >"$run/client.pem"
    is_changed=yes
  fi
  [ -n "$is_changed" ] && print_configuration >"$conf"
}

umask 077
configure
haproxy -W -db -f "$conf" &
proxy=$!

stopping=
trap 'stopping=yes' TERM USR1
while [ -z "$stopping" ]; do
  kill -0 $proxy 2>/dev/null || exit
  if configure; then
    log "loading a new certificate"
    kill -USR2 $proxy
  fi
  sleep 10 &
  wait $!
done
# Clients that reconnect must find that the Service has dropped this pod, and any other that is being replaced.
sleep 5
kill $proxy
wait $proxy
exit 0
