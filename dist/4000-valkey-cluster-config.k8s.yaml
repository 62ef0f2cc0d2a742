---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: cache
  namespace: valkey-cluster
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: cache
    app.kubernetes.io/component: server
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: valkey
      app.kubernetes.io/instance: cache
      app.kubernetes.io/component: server
  policyTypes:
    - Ingress
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: valkey
              app.kubernetes.io/instance: cache
              app.kubernetes.io/component: server
      ports:
        - port: 16379
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/instance: cache
        - podSelector: {}
      ports:
        - port: 6379
    - from:
        - namespaceSelector: {}
      ports:
        - port: 9121
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cache-config
  namespace: valkey-cluster
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: cache
    app.kubernetes.io/component: server
data:
  shards: "3"
  replicas: "1"
  live.conf: |
    maxmemory-policy noeviction
  start.sh: |
    [ ! -d /run/valkey/pinned ] || exec sh /run/valkey/pinned/main.sh
    echo "opsynth: an earlier opsynth made this pod's template; apply the manifests of that version, or of this one"
    trap 'exit 0' TERM
    until [ "$(cat /config/revision 2>/dev/null)" = "$VALKEY_REVISION" ]; do sleep 1; done
    exec sh /config/start.sh
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cache-scripts-9d5fe52aa2
  namespace: valkey-cluster
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: cache
    app.kubernetes.io/component: server
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    kustomize.toolkit.fluxcd.io/substitute: disabled
    argocd.argoproj.io/sync-options: Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
immutable: true
data:
  cli.sh: |
    . /config/login.sh
    use_password
    exec valkey-cli -s /run/valkey/valkey.sock --user default "$@"
  configure.sh: |
    . /config/settings.sh
    write_configuration() (
    umask 077
    [ -n "$domain" ] || { log "/etc/hosts lacks the full name of $POD_NAME" && exit 1; }
    take_first_passwords || exit
    login=$(own_login)
    replication_password=none
    if [ -e /secrets/password ]; then
    replication_password=$(escaped "$run/password")
    tell_exporter
    fi
    {
    cat /config/valkey.conf -
    echo "user default on $login ~* &* +@all"
    echo "user $1 off $login ~* &* +@all ${2:-}"
    echo "primaryuser $1"
    printf 'primaryauth %s\n' "$replication_password"
    print_users
    } >"$run/valkey.conf" || exit
    note_passwords
    add_first_settings
    )
    reload_certificate() {
    [ "$VALKEY_TLS" = true ] || return 0
    cat /tls/ca.crt /tls/tls.crt >"$run/state.offered"
    cmp -s "$run/state.offered" "$run/state.loaded" && return
    order self CONFIG SET tls-cert-file /tls/tls.crt && mv "$run/state.offered" "$run/state.loaded"
    }
  disk.sh: |
    . /config/server.sh
    appends() { grep -qi '^appendonly .*yes' /config/valkey.conf; }
    has_log() { [ -e /data/appendonlydir ] || [ -e /data/appendonly.aof ]; }
    convert_files() {
    if appends; then
    has_log || [ ! -e /data/dump.rdb ] || mv /data/dump.rdb /data/appendonly.aof
    elif has_log; then
    echo 'appendonly yes' >>"$run/valkey.conf"
    : >"$run/state.converting"
    fi
    }
    finish_conversion() {
    [ -e "$run/state.converting" ] || return 0
    if [ -z "$(find /data/dump.rdb -newer "$run/state.converting" 2>/dev/null)" ]; then
    send self BGSAVE SCHEDULE >/dev/null 2>&1
    elif order self CONFIG SET appendonly no; then
    rm -rf /data/appendonlydir /data/appendonly.aof "$run/state.converting"
    fi
    }
    has_data() { has_log || { [ "$VALKEY_CLAIM" = true ] && [ -e /data/dump.rdb ]; }; }
    discard_data() { rm -rf /data/dump.rdb /data/appendonlydir /data/appendonly.aof; }
  live.sh: |
    . /config/login.sh
    use_password
    reply=$(timeout 10 valkey-cli -s /run/valkey/valkey.sock --user default PING 2>&1)
    case $reply in
    *PONG* | *LOADING* | *BUSY* | *MASTERDOWN* | *"max number of clients"*) ;;
    *) echo "${reply:-no answer}" && exit 1 ;;
    esac
  login.sh: |
    read_text() {
    text='' text_line=''
    [ -e "$1" ] || return 0
    while IFS= read -r text_line; do
    text="$text$text_line
    "
    done <"$1"
    text=$text$text_line
    }
    use_password() {
    read_text /run/valkey/password
    [ -z "$text" ] || export VALKEYCLI_AUTH="$text"
    }
  passwords.sh: |
    . /config/server.sh
    taken=$run/state.passwords
    offered=$run/state.passwords.new
    digest_of() { sha256sum <"$1" | cut -c1-64; }
    escaped() { printf '"%s"' "$(od -An -v -tx1 "$1" | tr -d '\n' | sed 's/  */\\x/g')"; }
    read_secrets() {
    secrets=
    for secret_file in /secrets/*; do
    [ -e "$secret_file" ] || continue
    read_text "$secret_file"
    secrets="$secrets$secret_file ${#text} $text"
    done
    }
    find_new_passwords() {
    read_secrets
    read_text "$run/state.secrets"
    [ "$secrets" != "$text" ] || return
    found_secrets=$secrets
    : >>"$taken"
    (umask 077 && sha256sum /secrets/* >"$offered" && { [ ! -e /secrets/password ] || cat /secrets/password >"$run/password.new"; }) || return
    read_secrets
    [ "$secrets" = "$found_secrets" ]
    }
    note_passwords() { (umask 077 && printf %s "$found_secrets" >"$run/state.secrets") && mv "$offered" "$taken"; }
    is_listed() { [ "$(grep -c " /secrets/$1" "$offered")" -gt 1 ] || [ "$(grep -c " /secrets/$1" "$taken")" -gt 1 ]; }
    password_rules() {
    awk -v prefix="/secrets/$1" -v empty="$(digest_of /dev/null)" 'index($2, prefix) == 1 {
    if ($1 != empty) printf " #%s", $1; else if ($2 !~ /-spare$/) exit 1
    }' "$offered"
    }
    print_users() {
    number=0
    while IFS= read -r line; do
    number=$((number + 1))
    rules=$(password_rules "user-$number-") || { log "the password of user $number in users is empty" >&2 && return 1; }
    printf '%s\n' "$line$rules"
    done </config/users.conf
    }
    own_login() {
    if [ -s "$run/password" ] && [ "${VALKEY_PASSWORD_OPTIONAL:-}" != true ]; then
    echo "#$(digest_of "$run/password")$(password_rules password)"
    else
    echo nopass
    fi
    }
    tell_exporter() {
    od -An -v -tu1 "$run/password" | LC_ALL=C awk -v scheme="$([ "$VALKEY_TLS" = true ] && echo rediss || echo redis)" '
    BEGIN { printf "{\"%s://localhost:6379\":\"", scheme }
    { for (i = 1; i <= NF; i++) printf ($i < 32 || $i == 34 || $i == 92 ? "\\u%04x" : "%c"), $i + 0 }
    END { print "\"}" }' >"$run/exporter.new" && chmod 644 "$run/exporter.new" && mv "$run/exporter.new" "$run/exporter.json"
    }
    take_first_passwords() {
    rm -f "$run/state.secrets"
    : >"$offered"
    found_secrets=
    read_secrets
    [ -z "$secrets" ] || until find_new_passwords; do sleep 1; done
    [ -e /secrets/password ] || return 0
    [ -n "${VALKEYCLI_AUTH:-}" ] || { log "the password in the Secret is empty" && return 1; }
    (umask 077 && printf %s "$VALKEYCLI_AUTH" >"$run/password")
    [ "${VALKEY_KEEPS_PASSWORD:-}" != true ] || echo " #$(digest_of "$run/password")" >"$run/state.kept"
    }
    print_changes() {
    {
    [ ! -e /secrets/password ] || [ "${VALKEY_PASSWORD_OPTIONAL:-}" = true ] || printf 'password %s\n' default "$2"
    awk '{ print "user-" NR "-", $2 }' /config/users.conf
    } | while read -r prefix name; do
    rules=$(password_rules "$prefix") || exit
    [ -n "$rules" ] || continue
    [ "$prefix" != password ] || rules=$rules$(cat "$run/state.kept" 2>/dev/null)
    if [ "$1" = add ]; then
    printf '%s\n' "ACL SETUSER $name$rules"
    elif is_listed "$prefix"; then
    printf '%s\n' "ACL SETUSER $name resetpass$rules"
    fi
    done
    }
    change_passwords() {
    changes=$(print_changes "$@") || { log_once "a password in the Secret is empty, so the earlier ones stay" && return 1; }
    [ -z "$changes" ] || ! printf '%s\n' "$changes" | send self 2>&1 | awk '$0 != "OK" { bad = 1 } END { exit NR && !bad }'
    }
    switch_server() {
    [ "$(printf 'CONFIG SET primaryauth %s\n' "$(escaped "$run/password.new")" | send self 2>&1)" = OK ]
    }
    follow_passwords() {
    find_new_passwords || return 0
    change_passwords add "$1" || return
    ${3:-}
    if [ -e /secrets/password ] && ! cmp -s "$run/password.new" "$run/password"; then
    [ -s "$run/password.new" ] && $2 && mv "$run/password.new" "$run/password" || return
    tell_exporter
    is_listed password || log "the new password works beside the old one"
    fi
    change_passwords drop "$1" && note_passwords && log "the passwords in the Secrets are in force"
    }
  server.sh: |
    . /config/login.sh
    run=/run/valkey
    domain=$(sed -n "s/.*[[:space:]]$POD_NAME\.\([^[:space:]]*\).*/\1/p" /etc/hosts | head -n 1)
    log() { echo "opsynth: $*"; }
    log_once() {
    [ "$(cat "$run/state.said" 2>/dev/null)" = "$*" ] || log "$*"
    echo "$*" >"$run/state.said"
    }
    send() (
    host=$1
    shift
    use_password
    set -- --user default "$@"
    [ "$host" != self ] || exec timeout 10 valkey-cli -s "$run/valkey.sock" "$@"
    [ "$VALKEY_TLS" != true ] || set -- --tls --cacert /tls/ca.crt --cert /tls/tls.crt --key /tls/tls.key "$@"
    exec timeout 10 valkey-cli -t 2 -h "$host" "$@"
    )
    order() {
    reply=$(send "$@" 2>&1 </dev/null)
    case $reply in OK*) return ;; esac
    log_once "$1 did not take $2 $3: $reply"
    return 1
    }
    stop_server() {
    while kill "$1" 2>/dev/null; do sleep 2; done &
    [ -z "$2" ] || { sleep 30 && kill -9 "$1"; } &
    }
    end_sidecars() {
    [ "${VALKEY_SHARES_PROCESSES:-}" = true ] || return 0
    kill -TERM -1 2>/dev/null
    sleep 3
    kill -KILL -1 2>/dev/null
    }
  settings.sh: |
    . /config/passwords.sh
    ask_real() { send self "$@" 2>&1; }
    ask_stand_in() { (unset VALKEYCLI_AUTH && exec timeout 10 valkey-cli -s "$run/stand-in.sock" "$@" 2>&1); }
    remember_setting() {
    [ ! -s "$run/state.before.$2" ] || return 0
    grep "^$2 " /config/valkey.conf >"$run/state.before.$2" ||
    $1 CONFIG GET "$2" </dev/null | awk -v name="$2" 'NR == 1 && $0 != name { exit } NR == 2 { print name, "\"" $0 "\"" }' >"$run/state.before.$2"
    }
    objection() {
    case $2 in
    maxmemory)
    awk -v given="$3" '$1 == "maxmemory" {
    unit = tolower(given)
    sub(/^[0-9]*/, "", unit)
    bytes = given + 0
    for (power = unit == "" ? 0 : index("kmg", substr(unit, 1, 1)); power > 0; power--) bytes *= unit ~ /b$/ ? 1024 : 1000
    if (bytes > $2 * 4 / 3 + 2) print "it is above the memory limit of this pod"
    }' /config/valkey.conf
    ;;
    maxclients)
    $1 INFO clients </dev/null | awk -F : -v given="$3" '/^(connected_clients|cluster_connections):/ { count += $2 }
    END { if (given + 0 < count + 4) print "it leaves no room beside the", count, "connections that are open" }'
    ;;
    esac
    }
    refuse_setting() { printf '%s\n' "$1: $2" >>"$run/state.refusing"; }
    screen_settings() {
    : >"$run/state.refusing"
    printf %s "$wanted_settings" | while read -r name value; do
    remember_setting "$1" "$name"
    why=$(objection "$1" "$name" "$value")
    if [ -z "$why" ]; then printf '%s\n' "$name $value"; else refuse_setting "$name $value" "$why"; fi
    done
    }
    set_each() {
    while IFS= read -r line; do
    [ -n "$line" ] || continue
    reply=$(printf '%s\n' "CONFIG SET $line" | $1)
    case $reply in
    OK) printf '%s\n' "$line" ;;
    'ERR CONFIG SET failed'* | 'ERR Unknown option'*) refuse_setting "$line" "${reply#*') - '}" ;;
    *) return 1 ;;
    esac
    done
    }
    note_settings() {
    mv "$run/state.refusing" "$run/state.refused"
    while IFS= read -r line; do printf '%s\n' "opsynth: the server refuses $line"; done <"$run/state.refused"
    printf %s "$wanted_settings" >"$run/state.settings"
    }
    add_first_settings() {
    read_text /config/live.conf
    wanted_settings=$text
    [ -n "$wanted_settings" ] || return 0
    valkey-server --port 0 --unixsocket "$run/stand-in.sock" --dir "$run" --dbfilename stand-in.rdb >/dev/null 2>&1 &
    stand_in=$!
    for _ in $(seq 50); do
    [ "$(ask_stand_in PING)" != PONG ] || break
    sleep 0.1
    done
    if accepted=$(screen_settings ask_stand_in | set_each ask_stand_in); then
    printf '%s\n' "$accepted" >>"$run/valkey.conf"
    note_settings
    fi
    kill -9 $stand_in
    wait $stand_in 2>/dev/null
    rm -f "$run/stand-in.sock"
    }
    hold_connection() {
    while [ -e "$run/state.holding" ]; do
    read_text /config/live.conf
    wanted_settings=$text
    read_text "$run/state.settings"
    if [ "$wanted_settings" = "$text" ] || [ ! -e /config/live.conf ]; then
    echo PING
    else
    [ ! -s "$run/password" ] || printf '%s\n' "AUTH default $(escaped "$run/password")"
    awk '$1 == "maxclients" { limit[FILENAME] = $2 + 0 } END {
    wanted = ARGV[1] in limit ? limit[ARGV[1]] : 10000
    if (ARGV[2] in limit && wanted > limit[ARGV[2]]) print "CONFIG SET maxclients", wanted
    }' /config/live.conf "$run/state.settings"
    fi
    sleep 10
    done | valkey-cli -s "$run/valkey.sock"
    }
    follow_settings() {
    read_text "$run/state.settings"
    earlier_settings=$text
    read_text /config/live.conf
    wanted_settings=$text
    case $wanted_settings in
    *'maxclients '*) [ -e "$run/state.holding" ] || { : >"$run/state.holding" && (exec >/dev/null 2>&1 && { hold_connection & }); } ;;
    esac
    [ "$wanted_settings" != "$earlier_settings" ] && [ -e /config/live.conf ] || return 0
    ask_real CONFIG GET port </dev/null | grep -qx port || return
    changes=$(
    for file in "$run"/state.before.*; do
    [ -e "$file" ] && ! printf %s "$wanted_settings" | grep -q "^${file##*.} " && cat "$file"
    done
    screen_settings ask_real
    )
    if [ "$(printf '%s\n' "CONFIG SET $(printf %s "$changes" | tr '\n' ' ')" | ask_real)" != OK ]; then
    printf '%s\n' "$changes" | set_each ask_real >/dev/null || return
    fi
    log "took up the changed settings"
    note_settings
    }
  arrive.sh: |
    . /config/common.sh
    start_decoy() {
    [ ! -e "$run/arrived" ] || return 0
    mkdir -p "$run/decoy"
    grep '^tls-' /config/valkey.conf | grep -v '^tls-port ' >"$run/decoy/valkey.conf"
    timeout -s KILL 5 valkey-server "$run/decoy/valkey.conf" --dir "$run/decoy" --port 0 --unixsocket "$run/decoy/sock" \
    --cluster-enabled yes --cluster-port 16379 --cluster-node-timeout 60000 >/dev/null 2>&1 &
    decoy=$!
    }
    await_decoy() {
    [ ! -e "$run/arrived" ] || return 0
    wait "$decoy" 2>/dev/null
    rm -rf "$run/decoy"
    : >"$run/arrived"
    }
    client_port=port
    [ "$VALKEY_TLS" != true ] || client_port=tls-port
    close_port() {
    [ ! -s /data/nodes.conf ] && read_size || return 0
    for other in $(seq 0 "$replicas"); do
    [ "$other" != "$member" ] && ask_pod "$shard" "$other" && [ "$peer_state" = ok ] || continue
    printf '%s\n' "$client_port 0" "cluster-announce-$client_port 6379" 'cluster-port 16379' >>"$run/valkey.conf"
    : >"$run/state.closed"
    return
    done
    }
    open_port() {
    [ -e "$run/state.closed" ] || return 0
    [ "$my_uptime" -ge 10 ] || { [ "$my_state" = ok ] && [ -z "$(where 'shard < 0 && slots > 0' id)" ]; } || return 0
    order self CONFIG SET "$client_port" 6379 && rm "$run/state.closed"
    }
  common.sh: |
    . /config/server.sh
    all_slots=16384
    member=${POD_NAME##*-}
    shard=${POD_NAME%-*}
    cluster=${shard%-*}
    shard=${shard##*-}
    unsettled() { is_settled=; }
    replication_user() { echo "_replication-$1.$domain"; }
    own_user=$(replication_user "$shard")
    read_size() {
    read -r shards </config/shards
    read -r replicas </config/replicas
    [ -n "$shards" ] && [ -n "$replicas" ]
    }
    log_in_to() { order "$1" CONFIG SET primaryuser "$(replication_user "$2")"; }
    report() {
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
    look() {
    read_size && nodes=$(report self my_) && [ -n "$nodes" ] || return
    eval "${nodes%%"$newline"*}"
    nodes=${nodes#*"$newline"}
    }
    ask() {
    [ -n "$1" ] && peer_nodes=$(report "$1" peer_) && [ -n "$peer_nodes" ] || return
    eval "${peer_nodes%%"$newline"*}"
    peer_nodes=${peer_nodes#*"$newline"}
    }
    host_of() { echo "$cluster-$1-$2.$domain."; }
    ask_pod() { ask "$(host_of "$1" "$2")" && [ "$peer_shard-$peer_member" = "$1-$2" ]; }
    where() {
    echo "${3:-$nodes}" | awk -v me="$my_id" -v my_primary="$my_primary" -v my_shard="$shard" \
    -v shards="$shards" -v replicas="$replicas" '{
    id = $1 ""; ip = $2; shard = $3; member = $4; role = $5; primary = $6 ""; slots = $7; health = $9
    up = health == "up"; mate = shard == my_shard
    }
    id != me && ('"$1"') { print '"$2"' }'
    }
    promote() {
    order "$1" CLUSTER FAILOVER FORCE || return
    for _ in 1 2 3 4; do
    sleep 0.5
    ask "$1" || return
    [ "$peer_primary" = "$2" ] || return 0
    done
    order "$1" CLUSTER FAILOVER TAKEOVER
    }
  free-slots.awk: |
    $7 > 0 && !seen[$8]++ {
    count = split($8, edge, /[-,]/)
    for (i = 1; i < count; i += 2) for (slot = edge[i] + 0; slot <= edge[i + 1] + 0; slot++) owned[slot]
    }
    END {
    for (slot = 0; slot < all; slot++) if (!(slot in owned)) free[total++] = slot
    count = split(takers, taker, " ")
    start = 0
    for (i = 1; i <= count; i++) {
    end = start + int(total / count) + (i <= total % count)
    line = taker[i]
    for (at = start; at < end; at++) {
    if (at == start || free[at - 1] != free[at] - 1) line = line " " free[at]
    if (at == end - 1 || free[at + 1] != free[at] + 1) line = line " " free[at]
    }
    if (end > start) print line
    start = end
    }
    }
  leave.sh: |
    . /config/watch.sh
    cluster_remains() { [ "$(knock "$shard" "$member")" != closed ]; }
    has_waited() { [ "$VALKEY_CLAIM" = true ] && [ "$waited" -ge "$1" ]; }
    expects_mate() { [ "$replicas" != 0 ] || [ "$member" != 0 ]; }
    others_remain() {
    [ ! -e "$run/state.outlasted" ] || { cluster_remains; return; }
    for address in $(where 'up && !mate && shard >= 0 && shard < shards' ip); do
    ask "$address" && [ "$peer_leaving" = staying ] || continue
    [ "$waited" -lt 5 ] || : >"$run/state.outlasted"
    return 0
    done
    return 1
    }
    peer_reaches_all() {
    reached=$(where up id "$peer_nodes")
    for id in $(where up id); do
    case $reached in *"$id"*) ;; *) return 1 ;; esac
    done
    }
    survey_mates() {
    heir=
    heir_offset=-1
    mates=absent
    for address in $(where 'mate && health != "failed"' ip); do
    ask "$address" && [ "$peer_shard" = "$shard" ] && [ "$peer_id" != "$my_id" ] || continue
    [ "$mates" = staying ] || mates=$peer_leaving
    [ "$peer_leaving" = staying ] && [ "$peer_primary" = "$1" ] && [ "$peer_link" = up ] || continue
    [ "$VALKEY_TLS" != true ] || [ "$peer_uptime" -ge 30 ] || continue
    [ "$waited" -ge 20 ] || peer_reaches_all || continue
    [ "$peer_state" = ok ] || [ "$my_state" != ok ] || continue
    [ "$peer_offset" -gt "$heir_offset" ] || continue
    heir=$address
    heir_offset=$peer_offset
    done
    }
    hand_over() {
    sleep "0.$((shard * 3 % 10))"
    log "handing over to the replica at $heir"
    log_in_to self "$shard"
    order "$heir" CLUSTER FAILOVER || return
    for _ in $(seq 12); do
    sleep 0.5
    look && [ "$my_role" = replica ] && return
    done
    }
    primary_may_go() {
    [ "$my_migrations" = 0 ] || return
    [ "$my_slots" -gt 0 ] || return 0
    survey_mates "$my_id"
    if [ -n "$heir" ]; then
    hand_over
    elif [ "$mates" = staying ] && cluster_remains; then
    log_once "waiting for a replica to catch up"
    elif others_remain; then
    patience=5
    [ "$mates" = leaving ] || ! expects_mate || patience=30
    [ "$waited" -lt $patience ] || { find_receivers && give_slots; }
    else
    expects_mate && ! has_waited 30 && cluster_remains || return 0
    log_once "waiting for a replica to come back"
    fi
    return 1
    }
    replica_may_go() {
    [ "$my_link" = up ] || [ "$my_keys" -gt 0 ] || return 0
    if ask "$(where 'id == my_primary' ip)" && [ "$peer_id" = "$my_primary" ]; then
    [ "$peer_leaving" = leaving ] && [ "$peer_slots" -gt 0 ] || return 0
    survey_mates "$my_primary"
    [ -n "$heir" ] || ! others_remain
    else
    has_waited 120 || [ -z "$(where 'id == my_primary && slots > 0' id)" ] || ! cluster_remains
    fi
    }
    redirects() { send self INFO errorstats | grep '^errorstat_MOVED'; }
    await_clients() {
    for _ in 1 2 3 4 5 6; do
    before=$(redirects)
    sleep 2
    [ "$(redirects)" != "$before" ] || return 0
    done
    }
    leave() {
    began=$(date +%s)
    silent_rounds=0
    was_primary=
    order self CONFIG SET cluster-announce-human-nodename "$POD_NAME-leaving"
    sleep 2
    while waited=$(($(date +%s) - began)) && [ "$waited" -lt "$VALKEY_LEAVE_SECONDS" ]; do
    if look; then
    silent_rounds=0
    [ "$my_slots" = 0 ] || was_primary=yes
    if "${my_role}_may_go"; then break; fi
    follow_passwords "$own_user" switch_server
    if look; then mend_membership; fi
    else
    silent_rounds=$((silent_rounds + 1))
    [ $silent_rounds -lt 3 ] || return
    fi
    sleep 1
    done
    [ -z "$was_primary" ] || await_clients
    log "stopping as a $my_role with $my_slots slots"
    }
  membership.sh: |
    . /config/watch.sh
    meet_missing() {
    missing=$(where up 'shard, member' | awk -v shards="$shards" -v replicas="$replicas" -v own="$shard" \
    -v self="$shard $member" -v seed="$member$shard" '
    function list(shard, member) {
    for (member = 0; member <= replicas; member++) if (!((shard " " member) in known)) pods[count++] = shard "-" member
    }
    { known[$0] }
    END {
    known[self]
    for (shard = 0; shard < shards; shard++) list(shard)
    if (own >= shards) list(own)
    srand()
    first = int(rand() * count) + seed
    for (i = 0; i < count && i < 4; i++) print pods[(first + i) % count]
    }')
    for pod in $missing; do
    unsettled
    if ask_pod "${pod%-*}" "${pod#*-}"; then order self CLUSTER MEET "$peer_ip" 6379; fi
    done
    }
    is_replaced() { ask_pod "$2" "$3" && [ "$peer_id" != "$1" ] && [ "$peer_leaving" = staying ]; }
    is_lost() {
    for other in $(seq 0 "$replicas"); do
    ask_pod "$2" "$other" && [ "$peer_id" != "$1" ] && [ "$peer_primary" != "$1" ] || return
    done
    }
    is_gone() {
    if [ "$4" -gt 0 ]; then
    [ -z "$(where "up && primary == \"$1\"" id)" ] || return
    if [ "$2" -ge "$shards" ] && [ "$VALKEY_CLAIM" != true ] && [ "$5" = failed ]; then return 0; fi
    is_replaced "$1" "$2" "$3" && is_lost "$1" "$2"
    elif [ "$2" -lt 0 ]; then
    [ "$5" = failed ] && [ "$my_state" = ok ] && [ -z "$missing" ]
    elif [ "$2" -ge "$shards" ] || [ "$3" -gt "$replicas" ]; then
    { [ "$5" = failed ] && [ "$my_state" = ok ]; } || is_replaced "$1" "$2" "$3"
    else
    is_replaced "$1" "$2" "$3" || { [ "$5" = failed ] && [ "$my_state" = ok ] && [ "$(knock "$2" "$3")" = closed ]; }
    fi
    }
    forget_dead() {
    while read -r dead_id dead_shard dead_member dead_slots dead_health; do
    [ -n "$dead_id" ] || continue
    unsettled
    is_gone "$dead_id" "$dead_shard" "$dead_member" "$dead_slots" "$dead_health" || continue
    order self CLUSTER FORGET "$dead_id" && log "forgot $dead_id, which had $dead_slots slots"
    done <<NODES
    $(where '!up && id != my_primary' 'id, shard, member, slots, health')
    NODES
    }
    allow_replication() {
    [ ! -e "$run/state.replication" ] || return 0
    order self ACL SETUSER "$own_user" on && : >"$run/state.replication"
    }
    follow() { order self CLUSTER REPLICATE "$1" && log "replicating $1" && allow_replication; }
    follow_owner() {
    for owner in $(where 'mate && up && slots > 0' ip); do
    ask "$owner" && [ "$peer_shard" = "$shard" ] && [ "$peer_slots" -gt 0 ] && follow "$peer_id" && return
    done
    return 1
    }
    join_shard() {
    [ "$my_migrations" = 0 ] || return 0
    follow_owner && return
    [ "$member" != 0 ] && ask_pod "$shard" 0 || return 0
    [ "$peer_role" = replica ] || peer_primary=$peer_id
    [ -z "$(where "up && id == \"$peer_primary\"" id)" ] || follow "$peer_primary"
    }
    is_emptied() { [ "$VALKEY_CLAIM" != true ] && is_absent "$1"; }
    is_best_heir() {
    for other in $(seq 0 "$replicas"); do
    [ "$other" != "$member" ] && ! is_emptied "$other" || continue
    ask_pod "$shard" "$other" && [ "$peer_slots" = 0 ] || return
    [ "$peer_primary" = "$my_primary" ] || continue
    for lead in $((my_offset - peer_offset)) $((my_keys - peer_keys)) $((other - member)); do
    [ $lead -ge 0 ] || return
    [ $lead -eq 0 ] || break
    done
    done
    }
    succeed_dead_primary() {
    read -r dead_ip dead_member <<NODE
    $(where 'id == my_primary && mate' 'ip, member')
    NODE
    [ -n "$dead_member" ] || return 0
    if ask "$dead_ip" && [ "$peer_id" = "$my_primary" ]; then return; fi
    [ "$my_link_down" -ge 0 ] || my_link_down=$my_uptime
    is_replaced "$my_primary" "$shard" "$dead_member" || is_emptied "$dead_member" ||
    { [ "$dead_member" -gt "$replicas" ] && [ "$my_link_down" -gt 30 ]; } || return 0
    is_best_heir || return 0
    log "taking over from $my_primary, whose pod no longer has its data"
    promote self "$my_primary"
    }
    seek_link() {
    unsettled
    wanted_shard=$shard
    [ -z "$(where 'id == my_primary && health == "failed"' id)" ] || wanted_shard=none
    log_in_to self "$wanted_shard"
    }
    mend_membership() {
    meet_missing
    watch_mates
    forget_dead
    [ "$my_state" = ok ] || unsettled
    if [ "$my_role" = replica ]; then
    allow_replication
    [ "$my_link" = up ] || seek_link
    [ -z "$(where 'id == my_primary && up && mate && role == "primary"' id)" ] || return 0
    unsettled
    follow_owner || succeed_dead_primary
    elif [ "$my_slots" -gt 0 ]; then
    allow_replication
    else
    [ -z "$(where 'up && primary == me' id)" ] || allow_replication
    [ "$shard" -ge "$shards" ] && [ "$my_followers" -ge "$replicas" ] || unsettled
    join_shard
    fi
    }
  ready.sh: |
    . /config/watch.sh
    holds_up_repair() {
    other=$member
    while [ "$other" -gt 0 ]; do
    other=$((other - 1))
    is_absent "$other" && return
    ask_pod "$shard" "$other" || return
    [ "$my_link" = up ] || [ "$my_slots" -gt 0 ] && continue
    [ "$peer_slots" = 0 ] && { [ "$VALKEY_CLAIM" = true ] || [ "$peer_keys" = 0 ]; } || return
    done
    return 1
    }
    fail() {
    [ -n "$nodes" ] && holds_up_repair && exit
    echo "$*"
    exit 1
    }
    look || fail "the server is starting or loading its data"
    [ "$my_state" = ok ] || fail "not all slots are served"
    if [ ! -e "$run/state.ready" ]; then
    [ -z "$(where 'slots > 0 && health == "down"' id)" ] || fail "not all primaries have answered yet"
    fi
    if [ "$my_role" = replica ]; then
    [ "$my_link" = up ] || fail "the replica is not in sync with its primary"
    ask "$(where 'id == my_primary && mate' ip)" && [ "$peer_id" = "$my_primary" ] || fail "the primary does not answer"
    [ "$peer_slots" -gt 0 ] || [ "$shard" -ge "$shards" ] || fail "the shard has no slots yet"
    goal=$peer_offset
    if [ -e "$run/state.offset" ]; then
    read -r earlier_primary earlier_offset <"$run/state.offset"
    [ "$earlier_primary" != "$peer_id" ] || [ "$earlier_offset" -gt "$goal" ] || goal=$earlier_offset
    fi
    echo "$peer_id $peer_offset" >"$run/state.offset"
    [ "$my_offset" -ge "$goal" ] || { look && [ "$my_offset" -ge "$goal" ]; } || fail "the replica is behind its primary"
    elif [ "$my_slots" = 0 ]; then
    [ "$shard" -ge "$shards" ] && [ -z "$(where 'mate && slots > 0' id)" ] || fail "the node has no slots and no primary yet"
    fi
    : >"$run/state.ready"
  recover.sh: |
    . /config/common.sh
    . /config/disk.sh
    discard_identity() {
    log "starting as a new node: $1"
    rm -f /data/nodes.conf
    discard_data
    }
    is_forgotten() {
    read_size || return
    for other in $(seq 0 "$replicas"); do
    ask_pod 0 "$other" && [ "$peer_state" = ok ] && [ "$peer_slots" -gt 0 ] || continue
    case $peer_nodes in *"$1 "*) return 1 ;; *) return 0 ;; esac
    done
    return 1
    }
    yield_to_replica() {
    last_write=$(stat -c %Y /data/dump.rdb /data/appendonlydir/* 2>/dev/null | sort -n | tail -n 1)
    addresses=$(awk -v id="$1" '$4 == id "" { sub(/:[0-9]+@.*/, "", $2); print $2 }' /data/nodes.conf)
    heir=
    heir_offset=-1
    for address in $addresses; do
    ask "$address" || ask "$address" || continue
    [ "$peer_primary" = "$1" ] && [ "$peer_link_down" -ge 0 ] && [ "$peer_offset" -gt "$heir_offset" ] || continue
    [ $(($(date +%s) - peer_link_down + 5)) -ge "${last_write:-0}" ] || continue
    heir=$address
    heir_offset=$peer_offset
    done
    [ -n "$heir" ] || return 0
    log "the replica at $heir kept running while this primary was down, so it takes over"
    promote "$heir" "$1"
    }
    await_predecessor() {
    read -r old_id old_ip <<NODE
    $(awk '$3 ~ /myself/ { sub(/:[0-9]+@.*/, "", $2); print $1, $2 }' /data/nodes.conf)
    NODE
    while [ "$old_ip" != "$POD_IP" ] && ask "$old_ip" && [ "$peer_id" = "$old_id" ]; do
    log_once "waiting for the server at $old_ip to leave this volume"
    sleep 1
    done
    }
    recover() {
    [ -s /data/nodes.conf ] || return 0
    await_predecessor
    has_data || { discard_identity "its keys were not on disk" && return; }
    ! grep -q ',fail[ ,]' /data/nodes.conf || echo "primaryuser $(replication_user none)" >>"$run/valkey.conf"
    read -r old_id old_ranges <<NODE
    $(awk '$3 ~ /myself/ { print $1, $9 }' /data/nodes.conf)
    NODE
    if [ -n "$old_ranges" ]; then
    yield_to_replica "$old_id"
    elif is_forgotten "$old_id"; then
    discard_identity "the cluster has gone on without it"
    fi
    }
  report.awk: |
    function tell(name, value) {
    gsub(/[^0-9A-Za-z:.,-]/, "", value)
    printf "%s%s=%s ", prefix, name, value
    }
    { sub(/\r$/, "") }
    previous == "cluster-announce-human-nodename" { leaving = /-leaving$/; yielding = /-yielding$/ }
    previous == "state" && !/^(success|failed|cancelled)$/ { migrations++ }
    previous == "direction" { direction = $0 }
    previous == "node" && direction == "from" { inbound[$0] }
    { previous = $0 }
    /^slave[0-9]+:.*state=online/ { followers++ }
    /^db[0-9]+:keys=/ { split($0, part, /[=,]/); keys += part[2] }
    /^[a-z_]+:/ { split($0, part, ":"); info[part[1]] = part[2] }
    NF >= 8 && length($1) == 40 && $2 ~ /@/ && $3 !~ /handshake/ {
    split($2, address, ",")
    ip = address[1]
    sub(/:[0-9]+@.*/, "", ip)
    shard = member = -1
    dot = index(address[2], ".")
    if (dot && substr(address[2], dot + 1) == domain) {
    count = split(substr(address[2], 1, dot - 1), part, "-")
    shard = part[count - 1]
    member = part[count]
    }
    slots = 0
    ranges = ""
    for (i = 9; i <= NF; i++) {
    if ($i ~ /^\[/) continue
    if (split($i, part, "-") == 1) part[2] = part[1]
    slots += part[2] - part[1] + 1
    ranges = ranges (ranges == "" ? "" : ",") part[1] "-" part[2]
    }
    overdue = $5 > 0 && info["server_time_usec"] / 1000 - $5 > 1500
    linked = $3 ~ /myself/ || ($1 in inbound && $8 == "connected" && !overdue)
    health = $3 ~ /fail(,|$)/ ? "failed" : ($3 ~ /fail[?]|noaddr/ || !linked) ? "down" : "up"
    role = $3 ~ /slave/ ? "replica" : "primary"
    line = $1 " " (ip == "" ? "-" : ip) " " shard " " member " " role " " $4 " " slots " " (slots ? ranges : "-")
    view = view "\n" line " " health
    if ($3 ~ /myself/ && shard >= 0) split(line, own, " ")
    }
    END {
    if (!(1 in own) || info["loading"] != "0") exit
    count = split("id ip shard member role primary slots ranges", names, " ")
    for (i = 1; i <= count; i++) tell(names[i], own[i])
    is_replica = info["role"] == "slave"
    link_down = info["master_link_down_since_seconds"] + 0
    tell("link_down", link_down)
    tell("link", is_replica && info["master_link_status"] == "up" ? "up" : "down")
    tell("offset", !is_replica ? info["master_repl_offset"] : link_down < 0 ? 0 : info["slave_repl_offset"])
    tell("keys", sprintf("%.0f", keys))
    tell("leaving", leaving ? "leaving" : "staying")
    tell("yielding", yielding ? "yes" : "")
    tell("uptime", info["uptime_in_seconds"])
    tell("state", info["cluster_state"])
    tell("assigned", info["cluster_slots_assigned"])
    tell("followers", followers + 0)
    tell("migrations", migrations + 0)
    print view
    }
  slots.sh: |
    . /config/common.sh
    batch=1024
    share_of() { echo $((all_slots / shards + ($1 < all_slots % shards))); }
    least() { printf '%s\n' "$@" | sort -n | head -n 1; }
    last_slots() {
    echo "$1" | awk -F '[-,]' -v count="$2" '{
    for (i = NF; i > 1 && count > 0; i -= 2) {
    first = $i - count + 1 > $(i - 1) ? $i - count + 1 : $(i - 1)
    count -= $i - first + 1
    pairs = first " " $i " " pairs
    }
    print pairs
    }'
    }
    copy_functions() {
    send "$1" -D '' FUNCTION DUMP >"$run/state.functions" </dev/null || return
    send "$2" -D '' FUNCTION DUMP </dev/null | cmp -s - "$run/state.functions" && return
    policy=REPLACE
    [ "$3" != 0 ] || policy=FLUSH
    reply=$(send "$2" -X dump FUNCTION RESTORE dump $policy <"$run/state.functions" 2>&1)
    [ "$reply" = OK ] || { log_once "$2 did not take the function libraries of $1: $reply" && return 1; }
    }
    migrate() {
    pairs=$(last_slots "$2" "$3")
    ask "$4" && copy_functions "$1" "$4" "$peer_slots" && log_in_to "$1" "$peer_shard" || return
    order "$1" CLUSTER MIGRATESLOTS SLOTSRANGE $pairs NODE "$peer_id" && log "moving $3 slots from $1 to $peer_id"
    }
    assign_free_slots() {
    [ "$shard-$member" = 0-0 ] && [ "$my_assigned" -lt $all_slots ] || return 0
    unsettled
    views=
    takers=
    fallback=
    for each_shard in $(seq 0 $((shards - 1))); do
    taker=
    has_slots=
    for each_member in $(seq 0 "$replicas"); do
    ask_pod "$each_shard" "$each_member" && [ "$peer_leaving" = staying ] || return 0
    views="$views$peer_nodes
    "
    [ "$peer_slots" = 0 ] || has_slots=yes fallback=$peer_ip
    [ "$peer_role" = replica ] || taker=${taker:-$peer_ip}
    done
    [ -n "$has_slots" ] || takers="$takers${taker:+ }$taker"
    done
    echo "$views" | awk -v takers="${takers:-$fallback}" -v all=$all_slots -f /config/free-slots.awk |
    while read -r taker pairs; do
    [ -z "$takers" ] || [ -z "$fallback" ] || copy_functions "$fallback" "$taker" 0
    order "$taker" CLUSTER ADDSLOTSRANGE $pairs && log "gave the free slots $pairs to $taker"
    done
    }
    take_slots() {
    wanted=$(($(share_of "$shard") - my_slots))
    [ $wanted -gt 0 ] || return 0
    unsettled
    [ "$replicas" = 0 ] || [ "$my_followers" -gt 0 ] || return 0
    [ "$replicas" != 0 ] || [ "$member" = 0 ] || return 0
    allow_replication
    for donor in $(where 'up && !mate && shard >= 0 && shard < shards && slots > int(16384 / shards)' 'slots, ip' |
    sort -rn | cut -d ' ' -f 2); do
    ask "$donor" && [ "$peer_leaving" = staying ] && [ "$peer_migrations" = 0 ] || continue
    spare=$((peer_slots - $(share_of "$peer_shard")))
    [ $spare -gt 0 ] && [ ! -e "$run/state.leaving" ] || continue
    migrate "$donor" "$peer_ranges" "$(least "$wanted" "$spare" $batch)" self
    return
    done
    }
    find_receivers() {
    receivers=0
    receiver_slots=$all_slots
    for candidate in $(where 'up && !mate && role == "primary" && shard >= 0 && shard < shards' ip); do
    ask "$candidate" && [ "$peer_role" = primary ] && [ "$peer_leaving" = staying ] || continue
    [ "$peer_slots" -gt 0 ] || [ "$peer_followers" -gt 0 ] || continue
    receivers=$((receivers + 1))
    [ "$peer_slots" -le "$receiver_slots" ] || continue
    receiver=$candidate receiver_slots=$peer_slots receiver_migrations=$peer_migrations
    done
    [ $receivers -gt 0 ]
    }
    give_slots() {
    [ "$receiver_migrations" = 0 ] || return 0
    room=$(((all_slots + receivers - 1) / receivers - receiver_slots))
    migrate self "$my_ranges" "$(least "$my_slots" $room $batch)" "$receiver"
    }
    balance() {
    [ "$my_role" = primary ] && [ "$my_state" = ok ] || return 0
    [ "$my_migrations" = 0 ] || { unsettled && return; }
    rival=$(where "mate && up && slots > 0 && (member < $member || $my_slots == 0)" ip | head -n 1)
    if [ -n "$rival" ]; then
    unsettled
    [ "$my_slots" = 0 ] || migrate self "$my_ranges" "$(least "$my_slots" $batch)" "$rival"
    elif [ "$shard" -lt "$shards" ]; then
    take_slots
    elif [ "$my_slots" -gt 0 ]; then
    unsettled
    find_receivers && give_slots
    else
    log_once "this shard is drained; its StatefulSet $cluster-$shard can be deleted"
    fi
    }
  start.sh: |
    trap 'exit 0' TERM
    . /config/configure.sh
    . /config/arrive.sh
    . /config/recover.sh
    . /config/membership.sh
    . /config/slots.sh
    . /config/yield.sh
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
  watch.sh: |
    . /config/common.sh
    knock() {
    case $(send "$(host_of "$1" "$2")" PING 2>&1 </dev/null) in
    *refused* | *"not known"* | *"not resolve"*) echo closed ;;
    *NOAUTH* | *SSL*) echo locked ;;
    esac
    }
    is_out() {
    [ -z "$(where "up && mate && member == $1" id)" ] || return
    case $(knock "$shard" "$1") in
    closed)
    ask_pod "$shard" "$member" || return
    [ "$shards" != 1 ] || return 0
    witnesses=$(where up ip)
    ;;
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
    is_absent() { [ -s "$run/state.out.$1" ] && read -r since <"$run/state.out.$1" && [ $(($(date +%s) - since)) -ge 30 ]; }
  yield.sh: |
    . /config/leave.sh
    hold_role() {
    [ -n "$my_yielding" ] || return 0
    order self CONFIG SET cluster-announce-human-nodename "$POD_NAME" && [ "$my_slots" -gt 0 ] || return
    waited=0
    survey_mates "$my_id"
    if [ "$my_migrations" != 0 ]; then
    log "not handing over while slots move"
    elif [ -z "$heir" ]; then
    log "not handing over, since no replica is fit to take over"
    else
    hand_over
    fi
    return 1
    }
