---
apiVersion: v1
kind: ConfigMap
metadata:
  name: orders-config
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
    app.kubernetes.io/component: server
data:
  shards: "3"
  replicas: "1"
  live.conf: ""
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
  name: orders-scripts-9d5fe52aa2
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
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
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: orders-backup
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey-backup
    app.kubernetes.io/part-of: orders
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
data:
  backup.sh: |
    scripts=${0%/*}
    . "$scripts/common.sh"
    . "$scripts/cluster.sh"
    . "$scripts/store.sh"
    . "$scripts/lock.sh"
    . "$scripts/manifest.sh"
    . "$scripts/private-server.sh"
    attempts=3
    unfinished=
    remove_backup() { store_remove "$CLUSTER/$1/manifest" && store_remove_folder "$CLUSTER/$1"; }
    discard_unfinished() {
    [ -z "$unfinished" ] || store_remove_folder "$CLUSTER/$unfinished"
    unfinished=
    }
    is_among() { echo "$2" | grep -qx "$1"; }
    save_shard() {
    snapshot=$work/snapshot.rdb
    fetch_snapshot "$3" "$4" || return
    trouble="the snapshot of $3:$4 is damaged"
    output=$("$work/valkey-check-rdb" "$snapshot" 2>&1) || return
    counts=$(echo "$output" | awk '/^\[info\] [0-9]+ keys read/ { keys = $2 } /^\[info\] [0-9]+ expires/ { expiring = $2 }
    END { print keys, expiring; exit keys == "" || expiring == "" }') || return
    checksum=$(sha256 <"$snapshot")
    store_write "$snapshot" "$CLUSTER/$name/$1" || fail "Could not write $1 to $STORE/$CLUSTER; is it full?"
    [ "$(store_read "$CLUSTER/$name/$1" | sha256)" = "$checksum" ] || fail "$1 reads back changed from $STORE/$CLUSTER"
    echo "$1 $checksum $counts $2" >>"$work/shards"
    log "Saved $1: $(counted "${counts% *}" key) from $3:$4"
    }
    save_shards() {
    await survey "$work/primaries"
    while name=$(date -u +%Y%m%dT%H%M%SZ) && is_among "$name" "$started"; do sleep 1; done
    unfinished=$name index=0
    : >"$work/shards"
    while read -r slots host port _; do
    save_shard "shard-$index.rdb" "$slots" "$host" "$port" || return
    index=$((index + 1))
    done <"$work/primaries"
    is_unchanged && return
    trouble='slots moved or a primary changed meanwhile'
    return 1
    }
    prune() {
    kept=0 has_keys='' has_upgrade=''
    for each in "$name" $backups; do
    if ! read_manifest "$CLUSTER" "$each"; then
    [ "$each" != "$name" ] || fail "The backup $name is not usable: $trouble"
    log "Left $each alone: $trouble"
    continue
    fi
    [ "$owner" = "$CLUSTER" ] || continue
    is_spared=
    [ -n "$has_keys" ] || [ "$(total '$3' "$work/shards")" = 0 ] || has_keys=1 is_spared=1
    [ -n "$has_upgrade" ] || [ "$reason" != upgrade ] || has_upgrade=1 is_spared=1
    kept=$((kept + 1))
    [ "$kept" -gt "$KEEP" ] && [ -z "$is_spared" ] || continue
    need_lock
    remove_backup "$each" && log "Removed $each" || log "Could not remove $each"
    done
    }
    trap 'stop_private; discard_unfinished; unlock' EXIT
    aftermath='No backup was made, and the earlier ones are unchanged.'
    ln -sf "$(command -v valkey-server)" "$work/valkey-check-rdb" || fail 'The image has no valkey-server'
    lock
    list_backups "$CLUSTER"
    for each in $started; do
    is_among "$each" "$backups" || { store_remove_folder "$CLUSTER/$each" && log "Removed the unfinished $each"; }
    done
    until save_shards; do
    discard_unfinished
    attempts=$((attempts - 1))
    [ $attempts -gt 0 ] || fail "Gave up: $trouble"
    log "Starting again: $trouble"
    done
    need_lock
    write_manifest "$name" || fail "Could not write the manifest to $STORE/$CLUSTER"
    unfinished='' aftermath=''
    summary="Backup $name holds $(counted "$(total '$3' "$work/shards")" key) of $(counted "$index" shard)."
    prune
    conclude "$summary"
  cluster.sh: |
    connect() (
    host=$1 port=$2
    shift 2
    [ -z "${VALKEY_USER:-}" ] || set -- --user "$VALKEY_USER" "$@"
    tls=${VALKEY_TLS_DIR:-}
    [ -z "$tls" ] || set -- --tls --cacert "$tls/ca.crt" --cert "$tls/tls.crt" --key "$tls/tls.key" "$@"
    exec valkey-cli -t 10 -h "$host" -p "$port" "$@"
    )
    ask() (
    host=$1 port=$2
    shift 2
    connect "$host" "$port" -e --raw "$@" </dev/null
    )
    is_sharded() { [ "${SHARDED:-true}" = true ]; }
    survey_one() {
    reply=$(ask "$VALKEY_HOST" "$VALKEY_PORT" INFO 2>&1)
    trouble="$VALKEY_HOST answers: $(echo "$reply" | head -n 1)"
    run_id=$(echo "$reply" | field run_id)
    [ -n "$run_id" ] || return
    trouble="$VALKEY_HOST does not lead to a primary that has loaded its keys"
    [ "$(echo "$reply" | field role) $(echo "$reply" | field loading)" = 'master 0' ] &&
    echo "0-16383 $VALKEY_HOST $VALKEY_PORT $run_id" >"$1"
    }
    survey() {
    is_sharded || { survey_one "$1"; return; }
    if ! nodes=$(ask "$VALKEY_HOST" "$VALKEY_PORT" CLUSTER NODES 2>&1); then
    trouble="$VALKEY_HOST answers: $(echo "$nodes" | head -n 1)"
    return 1
    fi
    echo "$nodes" | awk -v service="$VALKEY_HOST" '$3 ~ /master/ && NF > 8 {
    sub(/@.*/, "", $2); host = port = $2
    sub(/:[0-9]+$/, "", host); sub(/.*:/, "", port)
    print (host == "" ? service : host), port
    }' >"$work/addresses"
    : >"$work/surveyed"
    while read -r host port; do
    if ! line=$(printf '%s\n' 'CLUSTER NODES' 'CLUSTER INFO' 'INFO server' 'INFO commandstats' "${SLOT_MOVES_QUERY:-CLUSTER GETSLOTMIGRATIONS}" |
    connect "$host" "$port" 2>&1 | awk -v host="$host" -v port="$port" -f "$scripts/member.awk"); then
    trouble=$line
    return 1
    fi
    echo "$line" >>"$work/surveyed"
    done <"$work/addresses"
    sort -n "$work/surveyed" >"$1"
    trouble='the primaries do not hold each slot exactly once'
    cut -d ' ' -f 1 "$1" | covers_all_slots
    }
    await() {
    deadline=$(($(now) + ${PATIENCE_SECONDS:-300})) said=
    until "$@"; do
    case $trouble in *NOAUTH* | *WRONGPASS* | *NOPERM* | *'AUTH failed'*) fail "The login is refused: $trouble" ;; esac
    [ "$(now)" -lt "$deadline" ] || fail "Gave up waiting: $trouble"
    [ "$trouble" = "$said" ] || log "Waiting: $trouble"
    said=$trouble
    sleep "${POLL_SECONDS:-2}"
    done
    }
    is_unchanged() { survey "$work/primaries.now" && [ "$(cat "$work/primaries")" = "$(cat "$work/primaries.now")" ]; }
    count_keys() {
    : >"$work/counts"
    while read -r _ host port _; do
    reply=$(ask "$host" "$port" INFO keyspace 2>&1) || fail "$host:$port answers: $reply"
    echo "$reply" | awk -F '[=,]' '/^db/ { print $2, $4 }' >>"$work/counts"
    done <"$work/primaries"
    }
  common.sh: |
    set -u
    export LC_ALL=C
    work=${WORK_DIR:-/work}
    aftermath=
    log() { printf '%s\n' "$*"; }
    conclude() {
    log "$*"
    log "$*" >"${RESULT_FILE:-/dev/termination-log}"
    }
    fail() {
    case $* in *\?) stop= ;; *) stop=. ;; esac
    conclude "$*$stop${aftermath:+ $aftermath}" >&2
    exit 1
    }
    counted() { if [ "$1" = 1 ]; then log "1 $2"; else log "$1 ${3:-$2s}"; fi; }
    now() { date +%s; }
    sha256() { sha256sum | cut -d ' ' -f 1; }
    field() { tr -d '\r' | sed -n "s/^$1://p"; }
    total() { awk '{ sum += '"$1"' } END { printf "%.0f\n", sum }' "$2"; }
    covers_all_slots() {
    tr ',' '\n' | sort -n | awk -F - '
    $0 !~ /^[0-9]+(-[0-9]+)?$/ || $1 != expected + 0 || $NF < $1 { broken = 1 }
    { expected = $NF + 1 }
    END { exit broken || expected != 16384 }'
    }
    trap 'fail "The Job was stopped"' TERM INT
  copy-client.sh: |
    set -eu
    cp "$(command -v rclone)" /client/rclone
    for file in /etc/ssl/certs/ca-certificates.crt /s3-ca/ca.crt; do
    [ ! -f "$file" ] || { cat "$file" && echo; }
    done >/client/authorities.crt
  keys.lua: |
    local call, spare = server.call, ARGV[1]
    local batch_bytes = 8 * 1024 * 1024
    local function sort(own_slots, primaries_slots, measures_dumps)
    local slot_of, is_own, primary_of = slot_function(), owners_of(own_slots), owners_of(primaries_slots)
    local queues, lines = {}, {}
    for database in string.gmatch(call('INFO', 'keyspace'), 'db(%d+):') do
    local cursor = '0'
    repeat
    call('SELECT', database)
    local page = call('SCAN', cursor, 'COUNT', 1000)
    cursor = page[1]
    for _, key in ipairs(page[2]) do
    local slot = slot_of(key)
    if is_own[slot] then
    local name = primary_of[slot] .. ' ' .. database
    local queue = queues[name] or { keys = 0, memory = 0, largest = 0 }
    queues[name] = queue
    call('SELECT', database)
    queue.memory = queue.memory + (call('MEMORY', 'USAGE', key, 'SAMPLES', 0) or 0)
    if measures_dumps == 'yes' then queue.largest = math.max(queue.largest, #(call('DUMP', key) or '')) end
    call('SELECT', spare)
    queue.keys = queue.keys + call('SADD', name, key)
    end
    end
    until cursor == '0'
    end
    for name, queue in pairs(queues) do
    table.insert(lines, table.concat({ name, whole(queue.keys), whole(queue.memory), whole(queue.largest) }, ' ') .. '\n')
    end
    return table.concat(lines)
    end
    local function bulk(text)
    return '$' .. #text .. '\r\n' .. text .. '\r\n'
    end
    local function take(primary, database)
    local commands, bytes = {}, 0
    local head, tail = '*6\r\n' .. bulk('RESTORE'), bulk('ABSTTL') .. bulk('REPLACE')
    while bytes < batch_bytes do
    call('SELECT', spare)
    local key = call('SPOP', primary .. ' ' .. database)
    if not key then break end
    call('SELECT', database)
    local dump = call('DUMP', key)
    if dump then
    local expiry = math.min(math.max(call('PEXPIRETIME', key), 0), end_of_time)
    table.insert(commands, head .. bulk(key) .. bulk(whole(expiry)) .. bulk(dump) .. tail)
    bytes = bytes + #commands[#commands]
    end
    end
    call('SELECT', spare)
    call('INCRBY', 'taken', #commands)
    return table.concat(commands)
    end
    return ({ sort = sort, take = take })[ARGV[2]](unpack(ARGV, 3))
  list.sh: |
    scripts=${0%/*}
    . "$scripts/common.sh"
    . "$scripts/store.sh"
    . "$scripts/manifest.sh"
    most_shown=30
    choose_source
    list_backups "$source"
    : >"$work/list"
    for each in $backups; do
    if read_manifest "$source" "$each"; then
    echo "$each  $(counted "$(total '$3' "$work/shards")" key)  $(counted "$(total 1 "$work/shards")" shard)  $reason"
    else
    echo "$each  not usable: $trouble"
    fi >>"$work/list"
    done
    count=$(total 1 "$work/list")
    summary="Backups of $source: $count"
    if [ "$count" -gt $most_shown ]; then
    cat "$work/list"
    summary="$summary, of which these are the newest; the Job's log has all"
    fi
    conclude "$(echo "$summary" && head -n $most_shown "$work/list")"
  loading.sh: |
    dump_version() { tail -c 10 | od -A n -N 2 -t u1 | awk '{ print $1 + 256 * $2 }'; }
    setting() { echo "$settings" | awk -v name="$1" 'previous == name { print } { previous = $0 }'; }
    read_limits() {
    if is_sharded; then databases=cluster-databases; else databases=databases; fi
    : >"$work/limits"
    while read -r _ host port _; do
    settings=$(ask "$host" "$port" CONFIG GET maxmemory $databases proto-max-bulk-len client-query-buffer-limit 2>&1) ||
    fail "$host:$port answers: $settings"
    ask "$host" "$port" -D '' FUNCTION DUMP >"$work/dump" || fail "$host:$port does not take FUNCTION DUMP"
    largest=$(printf '%s\n' "$(setting proto-max-bulk-len)" "$(setting client-query-buffer-limit)" | sort -n | head -n 1)
    echo "$host:$port $(setting maxmemory) $(setting $databases) $largest $(dump_version <"$work/dump")" >>"$work/limits"
    done <"$work/primaries"
    }
    sum_of() {
    while read -r _ host port _; do ask "$host" "$port" INFO "$1" | field "$2"; done <"$work/primaries" >"$work/numbers"
    total '$1' "$work/numbers"
    }
    is_memory_free() {
    trouble='the deleted keys still take up memory'
    [ "$(sum_of memory lazyfree_pending_objects)" = 0 ]
    }
    flush() {
    while read -r _ host port _; do
    reply=$(ask "$host" "$port" FLUSHALL ASYNC 2>&1) || fail "$host:$port did not flush: $reply"
    done <"$work/primaries"
    await is_memory_free
    }
    have_replicas_caught_up() {
    while read -r host port offset; do
    trouble="a replica of $host:$port is behind"
    ask "$host" "$port" INFO replication | awk -F '[=,]' -v goal="$offset" '
    /^role:master/ { is_primary = 1 }
    /^slave[0-9]+:/ && ($6 != "online" || $8 < goal + 0) { is_behind = 1 }
    END { exit is_behind || !is_primary }' || return
    done <"$work/offsets"
    }
    await_replicas() {
    while read -r _ host port _; do
    echo "$host $port $(ask "$host" "$port" INFO replication | field master_repl_offset)"
    done <"$work/primaries" >"$work/offsets"
    await have_replicas_caught_up
    }
  lock.sh: |
    locks=$CLUSTER/locks
    lapse_seconds=120
    renewer=
    renew_lock() {
    now >"$work/lock.new" && store_write "$work/lock.new" "$locks/$POD_NAME" && mv "$work/lock.new" "$work/lock"
    }
    has_lock() { [ $(($(now) - $(cat "$work/lock"))) -lt $((lapse_seconds - 30)) ]; }
    need_lock() { has_lock || fail "The lock in $STORE/$locks could not be renewed in time"; }
    is_alone() {
    trouble="could not list $STORE/$locks"
    holders=$(store_list "$locks") || return
    for holder in $holders; do
    case $holder in "$POD_NAME" | *.part) continue ;; esac
    renewed=$(store_read "$locks/$holder" 2>/dev/null) || renewed=$(now)
    case $renewed in '' | *[!0-9]*) renewed=0 ;; esac
    if [ $(($(now) - renewed)) -gt $lapse_seconds ]; then
    store_remove "$locks/$holder"
    else
    store_remove "$locks/$POD_NAME"
    sleep "0.$(od -A n -N 1 -t u1 /dev/urandom | tr -d ' ' | tail -c 2)"
    trouble="the pod $holder is using the backups of $CLUSTER"
    return 1
    fi
    done
    }
    try_lock() {
    renew_lock || { is_alone 2>/dev/null; renew_lock; } ||
    fail "Could not write to $STORE/$CLUSTER; check that the store exists, has room and lets the Job write"
    is_alone
    }
    lock() {
    await try_lock
    : >"$work/lock.wanted"
    while [ -e "$work/lock.wanted" ] && has_lock; do
    [ $(($(now) - $(cat "$work/lock"))) -lt 20 ] || renew_lock
    sleep 1
    done >/dev/null 2>&1 &
    renewer=$!
    }
    unlock() {
    [ -n "$renewer" ] || return 0
    rm "$work/lock.wanted"
    wait "$renewer"
    store_remove "$locks/$POD_NAME"
    }
  manifest.sh: |
    format='opsynth-valkey-backup 1'
    write_manifest() {
    body=$(printf '%s\n' "$format" "cluster $CLUSTER" "reason $REASON" && sed 's/^/shard /' "$work/shards") &&
    printf '%s\n' "$body" "checksum $(echo "$body" | sha256)" >"$work/manifest" &&
    store_write "$work/manifest" "$CLUSTER/$1/manifest"
    }
    read_manifest() {
    trouble='its manifest cannot be read'
    store_read "$1/$2/manifest" >"$work/manifest" || return
    heading=$(head -n 1 "$work/manifest")
    case $heading in
    "$format") ;;
    "${format% *} "*) trouble="it has format ${heading##* }, which needs another version of opsynth" && return 1 ;;
    *) return 1 ;;
    esac
    trouble='its manifest does not match its checksum'
    [ "$(tail -n 1 "$work/manifest")" = "checksum $(sed '$d' "$work/manifest" | sha256)" ] || return
    owner=$(sed -n 's/^cluster //p' "$work/manifest")
    reason=$(sed -n 's/^reason //p' "$work/manifest")
    sed -n 's/^shard \(shard-[0-9]*\.rdb \)/\1/p' "$work/manifest" >"$work/shards"
    trouble='its shards do not hold each slot exactly once'
    cut -d ' ' -f 5 "$work/shards" | covers_all_slots
    }
  member.awk: |
    { sub(/\r$/, "") }
    /^(NOPERM|NOAUTH|WRONGPASS|LOADING|ERR|Could not connect)/ && trouble == "" { trouble = "answers: " $0 }
    $3 ~ /^myself,/ {
    is_primary = $3 ~ /master/
    mark = mark "," $1 "," $7
    for (i = 9; i <= NF; i++) {
    if ($i ~ /^\[/) is_moving = 1
    else slots = slots (slots == "" ? "" : ",") $i
    }
    }
    /^cluster_state:ok/ { is_up = 1 }
    /^(run_id:|cmdstat_(cluster\|setslot|restore-asking):)/ { split($0, parts, ","); mark = mark "," parts[1] }
    previous == "name" { mark = mark "," $0 }
    previous == "state" && $0 !~ /^(success|failed|cancelled)$/ { is_moving = 1 }
    { previous = $0 }
    END {
    if (trouble == "") {
    if (mark == "") trouble = "does not answer"
    else if (is_moving) trouble = "is moving slots"
    else if (!is_primary || slots == "") trouble = "is no longer a primary with slots"
    else if (!is_up) trouble = "says that the cluster is down"
    }
    if (trouble == "") print slots, host, port, mark
    else print host ":" port, trouble
    exit trouble != ""
    }
  private-server.sh: |
    server=
    spare_database=16384
    private() (
    unset VALKEYCLI_AUTH
    exec valkey-cli -s "$work/private.sock" -e --raw -D '' "$@"
    )
    stop_private() {
    [ -n "$server" ] || return 0
    kill -KILL "$server" 2>/dev/null
    wait "$server" 2>/dev/null
    server=
    }
    start_private() {
    stop_private
    loaded=$1
    shift
    valkey-server --port 0 --unixsocket "$work/private.sock" --dir "$work" --dbfilename "$loaded" --save '' \
    --databases $((spare_database + 1)) --proto-max-bulk-len 64gb "$@" >"$work/private.log" 2>&1 </dev/null &
    server=$!
    until [ "$(private PING 2>&1)" = PONG ]; do
    kill -0 "$server" 2>/dev/null ||
    fail "Valkey cannot load $loaded, or ran out of memory: $(grep ' # ' "$work/private.log" | tail -n 2 | tr '\n' ' ')"
    sleep 0.1
    done
    }
    fetch_snapshot() {
    host=$1 port=$2 tls=${VALKEY_TLS_DIR:-}
    set -- --key-load-delay 1000000 --repl-diskless-load disabled --loglevel warning --logfile "$work/replica.log"
    [ -z "$tls" ] || set -- "$@" --tls-replication yes \
    --tls-ca-cert-file "$tls/ca.crt" --tls-cert-file "$tls/tls.crt" --tls-key-file "$tls/tls.key"
    rm -f "$work/snapshot.rdb" "$work"/temp-*.rdb
    start_private snapshot.rdb "$@"
    : >"$work/replica.log"
    {
    printf %s "${VALKEY_USER:-}" | private -x CONFIG SET primaryuser &&
    printf %s "${VALKEYCLI_AUTH:-}" | private -x CONFIG SET primaryauth && private REPLICAOF "$host" "$port" </dev/null
    } >/dev/null || fail "The Job's own server could not become a replica"
    until [ -f "$work/snapshot.rdb" ] || [ -s "$work/replica.log" ] || ! kill -0 "$server" 2>/dev/null; do sleep 0.1; done
    stop_private
    trouble="$host:$port gave no snapshot: $(sed -n '1s/^[^#]*# //p' "$work/replica.log")"
    [ -f "$work/snapshot.rdb" ]
    }
    keys() { private EVAL "$(cat "$scripts/slots.lua" "$scripts/keys.lua")" 0 "$spare_database" "$@"; }
  restore-checks.sh: |
    choose_backup() {
    choose_source
    list_backups "$source"
    [ -n "$backups" ] || fail "There is no backup of $source in $STORE"
    name=$BACKUP
    [ "$name" != latest ] || name=$(echo "$backups" | head -n 1)
    choices=$(echo "$backups" | head -n 20 | tr '\n' ' ')
    for each in $backups ''; do [ "$each" != "$name" ] || break; done
    [ -n "$each" ] || fail "There is no backup '$name' of $source; the newest are: ${choices% }"
    read_manifest "$source" "$name" || fail "Backup $name is refused: $trouble"
    }
    fetch_snapshots() {
    while read -r file checksum _; do
    store_read "$source/$name/$file" >"$work/$file" || fail "Backup $name is refused: $file could not be copied"
    [ "$(sha256 <"$work/$file")" = "$checksum" ] || fail "Backup $name is refused: $file does not match its checksum"
    done <"$work/shards"
    }
    check_existing_keys() {
    count_keys
    existing=$(total '$1' "$work/counts")
    [ "$existing" = 0 ] || [ "$EXISTING" != refuse ] ||
    fail "The cluster holds $(counted "$existing" key); pass --param existing=flush to delete them first, or --param existing=merge to keep those that the backup lacks"
    }
    load_shard() {
    start_private "$1"
    measures=$(awk -v bytes="$(wc -c <"$work/$1")" '$4 < bytes + 1024 { print "yes"; exit }' "$work/limits")
    keys sort "$2" "$(cut -d ' ' -f 1 "$work/primaries")" "$measures" >"$work/queues" || fail "Could not read the keys of $1"
    }
    rehearse() {
    : >"$work/needs"
    while read -r file _ _ _ slots; do
    load_shard "$file" "$slots"
    cat "$work/queues" >>"$work/needs"
    private FUNCTION DUMP >"$work/$file.functions" || fail "Could not read the functions of $file"
    done <"$work/shards"
    start_private none
    while read -r file _; do
    reply=$(private -X dump FUNCTION RESTORE dump REPLACE <"$work/$file.functions" 2>&1) ||
    fail "The functions of $file clash with those of another shard: $reply"
    done <"$work/shards"
    private FUNCTION DUMP >"$work/functions" || fail 'Could not join the functions'
    }
    check_fit() {
    misfit=$(awk -v setting="$databases" -v version="$(dump_version <"$work/functions")" '
    function refuse(why) { if (!refused++) print why }
    NR == FNR {
    address[NR] = $1; memory[NR] = $2; databases[NR] = $3; largest[NR] = $4
    if ($5 < version) refuse($1 " runs an older Valkey than this Job; deploy first, so that both have one image")
    next
    }
    $2 >= databases[$1] { refuse("it has keys in database " $2 "; raise " setting) }
    $5 > largest[$1] { refuse("it has a value of " $5 " bytes; raise proto-max-bulk-len and client-query-buffer-limit") }
    memory[$1] > 0 && (needed[$1] += $4) > memory[$1] {
    refuse("its keys for " address[$1] " need more than the " memory[$1] " bytes of maxmemory; add memory or shards")
    }' "$work/limits" "$work/needs") || fail 'Could not compare the backup with the cluster'
    [ -z "$misfit" ] || fail "Backup $name does not fit: $misfit"
    }
  restore.sh: |
    scripts=${0%/*}
    . "$scripts/common.sh"
    . "$scripts/cluster.sh"
    . "$scripts/loading.sh"
    . "$scripts/store.sh"
    . "$scripts/lock.sh"
    . "$scripts/manifest.sh"
    . "$scripts/private-server.sh"
    . "$scripts/restore-checks.sh"
    send_functions() {
    while read -r _ host port _; do
    reply=$(connect "$host" "$port" -e -X dump FUNCTION RESTORE dump "$1" <"$work/functions" 2>&1) ||
    fail "$host:$port did not take the functions: $reply"
    done <"$work/primaries"
    }
    send_queue() {
    read -r _ host port _ <<PRIMARY
    $(sed -n "$1p" "$work/primaries")
    PRIMARY
    while keys take "$1" "$2" >"$work/batch" || fail "Could not read the keys of $file"; [ -s "$work/batch" ]; do
    need_lock
    taken=$(private -n "$spare_database" GETDEL taken)
    connect "$host" "$port" -n "$2" --pipe --pipe-timeout 300 <"$work/batch" >"$work/replies" 2>&1
    grep -qx "errors: 0, replies: $taken" "$work/replies" ||
    fail "$host:$port did not take all keys: $(grep -v -e '^All data' -e '^Last reply' "$work/replies" | head -n 1)"
    restored=$((restored + taken))
    done
    }
    trap 'stop_private; unlock' EXIT
    aftermath='The cluster is untouched.'
    case $EXISTING in refuse | flush | merge) ;; *) fail "--param existing is '$EXISTING'; use refuse, flush or merge" ;; esac
    lock
    choose_backup
    fetch_snapshots
    await survey "$work/primaries"
    check_existing_keys
    read_limits
    rehearse
    check_fit
    is_unchanged || fail 'Slots moved or a primary changed while the backup was checked; run the plan again'
    check_existing_keys
    need_lock
    log "Backup $name of $source is sound."
    again=flush
    [ "$EXISTING" != merge ] || again=merge
    aftermath="The cluster is partly restored; run the plan again with ${FROM:+--param from=$FROM }--param backup=$name --param existing=$again."
    evicted=$(sum_of stats evicted_keys)
    if [ "$EXISTING" = flush ]; then
    flush
    send_functions FLUSH
    else
    send_functions REPLACE
    fi
    restored=0
    while read -r file _ _ _ slots; do
    load_shard "$file" "$slots"
    while read -r primary database _; do send_queue "$primary" "$database"; done <"$work/queues"
    log "Restored $file"
    done <"$work/shards"
    await_replicas
    is_unchanged || fail 'Slots moved or a primary changed during the restore'
    [ "$(sum_of stats evicted_keys)" = "$evicted" ] || fail 'The cluster evicted keys to make room; add memory or shards'
    summary="Restored $(counted "$restored" key) from backup $name of $source into $(counted "$(total 1 "$work/primaries")" shard)."
    skipped=$(($(total '$3' "$work/shards") - restored))
    [ "$skipped" = 0 ] || summary="$summary Left out $skipped that have expired or lay outside their shard's slots."
    case $existing-$EXISTING in
    0-*) ;;
    *-flush) summary="$summary The $existing keys that were there are deleted." ;;
    *) summary="$summary Of the $existing keys that were there, those that the backup lacks are kept." ;;
    esac
    conclude "$summary"
  slots.lua: |
    local end_of_time = 2 ^ 63 - 1024
    local function whole(number)
    return string.format('%.0f', number)
    end
    local function remainder_tables()
    local tables = { {}, {}, {}, {}, {}, {}, {}, {} }
    for byte = 0, 255 do
    local crc = byte * 256
    for _ = 1, 8 do
    crc = crc >= 0x8000 and bit.bxor(crc * 2, 0x11021) or crc * 2
    end
    tables[1][byte] = crc
    end
    for index = 2, 8 do
    for byte, crc in pairs(tables[index - 1]) do
    tables[index][byte] = bit.bxor(crc % 256 * 256, tables[1][bit.rshift(crc, 8)])
    end
    end
    return unpack(tables)
    end
    local function slot_function()
    local t0, t1, t2, t3, t4, t5, t6, t7 = remainder_tables()
    local find, bytes, xor, zeros = string.find, string.byte, bit.bxor, {}
    for length = 0, 7 do zeros[length] = string.rep('\0', -length % 8) end
    return function(key)
    local open = find(key, '{', 1, true)
    local close = open and find(key, '}', open + 1, true)
    if close and close > open + 1 then key = string.sub(key, open + 1, close - 1) end
    key = zeros[#key % 8] .. key
    local crc = 0
    for index = 1, #key, 8 do
    local low, a, b, c, d, e, f, g, h = crc % 256, bytes(key, index, index + 7)
    crc = xor(t7[(crc - low) / 256], t6[low], t7[a], t6[b], t5[c], t4[d], t3[e], t2[f], t1[g], t0[h])
    end
    return crc % 16384
    end
    end
    local function owners_of(lines)
    local owners, number = {}, 0
    for line in string.gmatch(lines, '[^\n]+') do
    number = number + 1
    for first, last in string.gmatch(line, '(%d+)-?(%d*)') do
    for slot = tonumber(first), tonumber(last) or tonumber(first) do owners[slot] = number end
    end
    end
    return owners
    end
  store.sh: |
    case $STORE in
    store:*)
    s3() { "${RCLONE:-/client/rclone}" --config /dev/null --low-level-retries 5 "$@" </dev/null; }
    store_list() { s3 lsf --recursive --files-only "$STORE/$1/"; }
    store_read() { s3 cat "$STORE/$1"; }
    store_write() { s3 copyto --no-check-dest --ignore-checksum --s3-use-multipart-etag=false "$1" "$STORE/$2"; }
    store_remove() { s3 deletefile "$STORE/$1"; }
    store_remove_folder() { s3 delete "$STORE/$1/"; }
    ;;
    *)
    store_list() (
    [ -d "$STORE/$1" ] || exit 0
    cd "$STORE/$1" && [ -r . ] || exit
    for path in * */*; do [ ! -f "$path" ] || echo "$path"; done
    )
    store_read() { cat "$STORE/$1"; }
    store_write() {
    mkdir -p "$STORE/${2%/*}" && cp "$1" "$STORE/$2.part" && sync "$STORE/$2.part" &&
    mv "$STORE/$2.part" "$STORE/$2" && sync "$STORE/${2%/*}"
    }
    store_remove() { rm "$STORE/$1"; }
    store_remove_folder() { rm -rf "${STORE:?}/$1"; }
    ;;
    esac
    choose_source() {
    source=${FROM:-$CLUSTER}
    case $source in
    *[!a-z0-9./-]* | */*/*) ;;
    [a-z0-9]*/[a-z0-9]*) return ;;
    esac
    fail "--param from is '$source'; use NAMESPACE/CLUSTER, such as $CLUSTER"
    }
    name_pattern='[0-9]\{8\}T[0-9]\{6\}Z'
    list_backups() {
    files=$(store_list "$1") || fail "Could not list $STORE/$1"
    backups=$(echo "$files" | sed -n "s|^\($name_pattern\)/manifest\$|\1|p" | sort -r) \
    started=$(echo "$files" | sed -n "s|^\($name_pattern\)/.*|\1|p" | sort -u)
    }
  verify.sh: |
    scripts=${0%/*}
    . "$scripts/common.sh"
    . "$scripts/cluster.sh"
    . "$scripts/store.sh"
    . "$scripts/manifest.sh"
    is_whole() {
    survey "$work/primaries" || return
    shards=$(total 1 "$work/primaries")
    trouble="$shards shards have slots, and there should be $SHARDS"
    [ "$shards" = "$SHARDS" ] || return
    while read -r _ host port _; do
    online=$(ask "$host" "$port" INFO replication | grep -c '^slave[0-9]*:.*state=online')
    trouble="$host:$port has $online of $REPLICAS replicas"
    [ "$online" -ge "$REPLICAS" ] || return
    done <"$work/primaries"
    }
    list_backups "$CLUSTER"
    for name in $backups ''; do
    [ -n "$name" ] || fail "There is no backup from before the upgrade in $STORE/$CLUSTER"
    read_manifest "$CLUSTER" "$name" || fail "Backup $name may be the one from before the upgrade, and $trouble"
    [ "$reason" != upgrade ] || break
    done
    aftermath="To go back, deploy the earlier version and run the plan restore with --param backup=$name --param existing=flush."
    await is_whole
    count_keys
    before=$(total '$3 - $4' "$work/shards")
    after=$(total '$1 - $2' "$work/counts")
    [ $((after * 100)) -ge $((before * MIN_KEYS_PERCENT)) ] ||
    fail "The cluster has $after keys without expiry, less than $MIN_KEYS_PERCENT% of the $before in backup $name"
    conclude "All $SHARDS shards serve, with $after keys without expiry; backup $name has $before."
