#!/bin/sh
# The container's command: runs the server and its agent, and passes SIGTERM on only when the node's data is safe elsewhere.
# Process 1 ignores a signal for which it has no trap yet, and the pod would then outstay its whole grace period.
trap 'exit 0' TERM
# shellcheck source=configure.sh
. /config/configure.sh
# shellcheck source=arrive.sh
. /config/arrive.sh
# shellcheck source=recover.sh
. /config/recover.sh
# shellcheck source=membership.sh
. /config/membership.sh
# shellcheck source=slots.sh
. /config/slots.sh
# shellcheck source=yield.sh
. /config/yield.sh

# One look at the cluster, and at most one step of each kind. It fails while there is more to do.
tend() {
  follow_passwords "$own_user" switch_server
  follow_settings
  look && hold_role || return
  open_port
  finish_conversion
  reload_certificate
  is_settled=yes
  mend_membership
  assign_free_slots
  balance
  [ -n "$is_settled" ]
}

agent() {
  busy_rounds=0
  sleep 0.3
  while :; do
    if (tend); then busy_rounds=0; else busy_rounds=$((busy_rounds + 1)); fi
    if [ $busy_rounds -gt 0 ] && [ $busy_rounds -lt 300 ]; then sleep 1; else sleep 5; fi
  done
}

trap 'end_sidecars; exit 0' TERM
rm -f "$run"/state.*
write_configuration "$own_user" <<SETTINGS || exit
cluster-announce-ip $POD_IP
cluster-announce-hostname $POD_NAME.$domain
cluster-announce-human-nodename $POD_NAME
SETTINGS
start_decoy
recover
convert_files
close_port
await_decoy

stopping=
trap 'stopping=yes' TERM
valkey-server "$run/valkey.conf" &
server=$!
agent &
agent=$!
[ -n "$stopping" ] || wait $server
status=$?
[ -n "$stopping" ] || exit $status

trap : TERM
: >"$run/state.leaving"
kill $agent
if leave; then is_hung=''; else is_hung=yes; fi
stop_server $server "$is_hung"
wait $server
status=$?
end_sidecars
exit $status
