# shellcheck shell=sh disable=SC2034 # The other scripts read these variables.
# What servers, Sentinels and proxies share: each other's names, and a login.
# shellcheck source=configure.sh
. /config/configure.sh

suffix=${domain#*.}
sentinel_port=26379
# No other store has this user, so a pod that dials a reused address gets nowhere.
own_user=_member.$VALKEY_NAME.$suffix

# Each server and each Sentinel has a Service of its own, whose name and address outlive the pod.
server_host() { echo "$VALKEY_NAME-$1.$suffix"; }
sentinel_host() { echo "$VALKEY_NAME-sentinel-$1.$suffix"; }

# Sets `now` to seconds on a clock that never jumps.
read_clock() {
  read -r now _ </proc/uptime
  now=${now%.*}
}

login_with() { printf '%s\n' "AUTH $own_user $(escaped "$1")"; }

# Pods learn of a new password at different times, so each logs in with every one that may be in force. A login that
# fails leaves an earlier one in place.
write_logins() (
  umask 077
  {
    [ -e "$offered" ] && is_listed password || cat "$run/logins" 2>/dev/null
    for file in "$run/password" /secrets/password*; do [ ! -s "$file" ] || login_with "$file"; done
  } | awk -v open="AUTH $own_user none" '!seen[$0]++; END { if (!NR) print open }' >"$run/logins.new" &&
    mv "$run/logins.new" "$run/logins"
)

# dial HOST PORT: sends the lines of input, and takes two seconds at most.
dial() (
  unset VALKEYCLI_AUTH
  set -- -t 1 -h "$1." -p "$2"
  [ "$VALKEY_TLS" != true ] || set -- --tls --cacert /tls/ca.crt --cert /tls/tls.crt --key /tls/tls.key "$@"
  exec timeout 2 valkey-cli "$@" 2>&1
)

# call HOST PORT COMMAND…: logs in, and sends each further argument as a command.
call() (
  host=$1 port=$2
  shift 2
  printf '%s\n' "$@" | cat "$run/logins" - | dial "$host" "$port"
) 2>/dev/null

server_report() { awk -v prefix="$VALKEY_NAME-" -f /config/server.awk; }

# ask_server HOST: the line of server.awk.
ask_server() {
  call "$1" 6379 'INFO persistence replication' 'CONFIG GET cluster-announce-human-nodename' | server_report
}

# ask_sentinel NUMBER: the line of sentinel.awk.
ask_sentinel() {
  call "$(sentinel_host "$1")" $sentinel_port \
    "SENTINEL GET-PRIMARY-ADDR-BY-NAME $VALKEY_NAME" "SENTINEL PRIMARY $VALKEY_NAME" |
    awk -v number="$1" -v prefix="$VALKEY_NAME-" -f /config/sentinel.awk
}
