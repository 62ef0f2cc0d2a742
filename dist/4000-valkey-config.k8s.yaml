---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: queue
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: valkey
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: server
  policyTypes:
    - Ingress
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/instance: queue
        - podSelector: {}
      ports:
        - port: 6379
    - from:
        - namespaceSelector: {}
      ports:
        - port: 9121
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: queue-sentinel
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: valkey-sentinel
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: sentinel
  policyTypes:
    - Ingress
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/instance: queue
        - podSelector: {}
      ports:
        - port: 26379
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: queue-proxy
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-proxy
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: proxy
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: valkey-proxy
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: proxy
  policyTypes:
    - Ingress
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/instance: queue
        - podSelector: {}
      ports:
        - port: 6379
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/instance: queue
        - podSelector: {}
      ports:
        - port: 6380
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: queue-scripts-c8411502e4
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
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
  await.lua: |
    -- Holds a new connection for up to ten seconds, until its backend has from one to `most` servers. Refusing it would
    -- give a client one error for each attempt during a failover.
    core.register_action('await', { 'tcp-req' }, function(txn, backend, most)
    for _ = 1, 200 do
    local count = txn.f:nbsrv(backend)
    if count >= 1 and count <= tonumber(most) then return end
    core.msleep(50)
    end
    end, 2)
    -- The proxies notice a change up to one check apart. So each holds new connections at once, but closes the open ones a
    -- check later. A client that reconnects is then held by any proxy, and is not closed a second time.
    core.event_sub({ 'SERVER_DOWN' }, function(_, event)
    if event.proxy_name ~= 'primary' then return end
    core.msleep(350)
    if not event.reference:get_stats().status:find('^UP') then event.reference:shut_sess() end
    end)
  leave.sh: |
    . /config/replica.sh
    store_remains() { [ "$(ask_server "$POD_NAME.$domain")" != absent ]; }
    is_well_timed() {
    call "$(sentinel_host "$1")" $sentinel_port "SENTINEL REPLICAS $VALKEY_NAME" |
    awk -v prefix="$VALKEY_NAME-" -v waited="$waited" -v heirs=",$(echo "$heirs" | tr '\n' ,)" '
    previous == "name" { number = substr($0, length(prefix) + 1); sub(/\..*/, "", number) }
    previous == "flags" { is_up = $0 == "slave" }
    previous == "info-refresh" { age = $0 }
    previous == "slave-priority" && is_up && $0 > 0 {
    if (index(heirs, "," number ",") && (age < 250 || waited > 7)) found = 1; else spoilt = 1
    }
    { previous = $0 }
    END { exit !found || spoilt }'
    }
    await_demotion() {
    for _ in 1 2 3 4 5 6 7 8 9 10; do
    sleep 0.5
    look && [ "$my_role" = replica ] && return
    done
    }
    without_clients() {
    order self ACL SETUSER "$own_user" -role && sleep 0.6
    "$@" && sleep 0.7
    set -- $?
    order self ACL SETUSER "$own_user" +role
    return "$1"
    }
    request_failover() {
    [ "$(call "$(sentinel_host "$1")" $sentinel_port "SENTINEL FAILOVER $VALKEY_NAME COORDINATED" | tail -n 1)" = OK ]
    }
    hand_over() {
    poll_sentinels
    if [ "$named" = "$member" ]; then
    for number in 0 1 2; do
    is_well_timed $number && without_clients request_failover $number || continue
    log "handing over through Sentinel $number"
    await_demotion
    return
    done
    elif [ -z "$named" ] && [ "$rivals" = ",$heirs," ] && [ $((unwatched_rounds += 1)) -ge 2 ]; then
    log "handing over to $VALKEY_NAME-$heirs, without Sentinels"
    without_clients order self FAILOVER TO "$(server_host "$heirs")" 6379 TIMEOUT 3000 && await_demotion
    fi
    }
    primary_may_go() {
    survey
    [ "$last_member" != 0 ] || return 0
    heirs=$(where 'standing == "warm" && stay == "staying" && link == "up" && upstream == me' number)
    if [ -n "$heirs" ] && [ "$standing" = serving ]; then
    [ "$waited" -lt 2 ] || hand_over
    [ "$waited" -lt 30 ] || log_once "waiting for the Sentinels to agree to a handover"
    return 1
    fi
    store_remains || return 0
    log_once "waiting for a replica to hand over to"
    [ -z "$(where 'stay == "staying"' number)" ] || return
    [ "$waited" -ge 30 ] && [ "$VALKEY_CLAIM $member" = 'true 0' ]
    }
    replica_may_go() {
    [ "$standing" != cold ] || return 0
    survey
    poll_sentinels
    if ! find_leader || [ "$named" = "$member" ] || [ "$named $named_health" = "$leader down" ]; then
    { [ "$VALKEY_CLAIM" = true ] && [ "$waited" -ge 60 ]; } || ! store_remains
    return
    fi
    look && [ "$my_role" = replica ] || return
    become cold
    publish 0 hidden "REPLICAOF $nowhere" && sleep 2
    ! look || [ "$my_role" = replica ]
    }
    may_go() {
    if [ "$stay" = staying ]; then
    stay=leaving leaving_since=$now unwatched_rounds=0
    set_word
    order self CONFIG SET cluster-announce-human-nodename "$word"
    fi
    waited=$((now - leaving_since))
    [ "$waited" -ge "$VALKEY_LEAVE_SECONDS" ] || "${my_role}_may_go"
    }
  login.lua: |
    -- Gives the checks of the servers each new password, without a reload. proxy.sh writes the file.
    local path = '/run/valkey/login.map'
    core.register_task(function()
    local taken
    while true do
    local file = io.open(path)
    local login = file and file:read('a'):match('^login (%x+)')
    if file then file:close() end
    if login and login ~= taken then
    core.set_map(path, 'login', login)
    taken = login
    end
    core.sleep(3)
    end
    end)
  member.sh: |
    . /config/store.sh
    . /config/disk.sh
    member=${POD_NAME##*-}
    note=/data/opsynth-member
    nowhere='127.0.0.1 0'
    hidden='-ping -replicaof -slaveof'
    look() {
    read -r my_role my_link my_upstream my_offset my_followers my_standing _ _ my_stay <<REPORT
    $(printf '%s\n' 'INFO persistence replication' 'CONFIG GET cluster-announce-human-nodename' | send self 2>&1 | server_report)
    REPORT
    [ -n "$my_standing" ]
    }
    read_note() {
    standing=cold stay=staying term=0 led=0 noted_offset=0
    has_data || { discard_data && return; }
    term=1
    [ -s $note ] && read -r _ _ term led noted_offset last_member <$note || return 0
    has_log || led=0 noted_offset=0
    }
    write_note() {
    case $standing in cold) return ;; warm) line="$term 0 $my_offset" ;; serving) line="$term 1 $my_offset" ;; esac
    line="$line $last_member"
    [ "$line" != "${noted_line:-}" ] || return 0
    echo "opsynth-member 1 $line" >$note.new && mv $note.new $note && noted_line=$line
    }
    set_word() { word=$standing-$term-$led-$noted_offset-$stay; }
    publish() {
    if [ "$2" = seen ]; then rights='+ping +replicaof +slaveof'; else rights=$hidden; fi
    if [ "$standing" = serving ]; then rights="$rights +role"; else rights="$rights -role"; fi
    set_word
    announcement="CONFIG SET replica-priority $1 cluster-announce-human-nodename $word
    ACL SETUSER $own_user $rights"
    shift 2
    [ $# != 0 ] || [ "$announcement" != "${announced:-}" ] || return 0
    reply=$(printf '%s\n' "$@" "$announcement" | send self 2>&1 | grep -v -e '^OK' -e '^[0-9]*$')
    announced=
    [ -z "$reply" ] && announced=$announcement || { log_once "the server answers: $reply" && return 1; }
    }
    become() {
    standing=$1 led=0 noted_offset=0
    write_note
    }
    refuse_writes='CONFIG SET min-replicas-to-write 100000 min-replicas-max-lag 10'
    allow_writes="CONFIG SET $(awk '
    BEGIN { count = 0; lag = 10 }
    /^min-(replicas|slaves)-to-write / { count = $2 }
    /^min-(replicas|slaves)-max-lag / { lag = $2 }
    END { print "min-replicas-to-write", count, "min-replicas-max-lag", lag }' /config/valkey.conf)"
    drop_clients='CLIENT KILL TYPE normal
    CLIENT KILL TYPE pubsub'
  peers.sh: |
    . /config/member.sh
    poll_sentinels() {
    read -r named named_health named_epoch <<VERDICT
    $(
    { for number in 0 1 2; do ask_sentinel $number & done; } 2>/dev/null | {
    views=
    while read -r _ choice health epoch; do
    case $views in
    *" $choice:down "*) echo "$choice $health $epoch" && break ;;
    *" $choice:up "*) echo "$choice up $epoch" && break ;;
    esac
    [ "$choice" = "$member" ] || other=$choice
    [ -z "$views" ] || [ $# = 0 ] || { echo "$other up $epoch" && break; }
    views="$views $choice:$health "
    done
    }
    )
    VERDICT
    }
    read_size() {
    read -r replicas </config/replicas
    [ "${last_member:=0}" -ge "${replicas:=0}" ] || set_last_member "$replicas"
    }
    set_last_member() { last_member=$1 && write_note; }
    address_of() {
    if [ "$(ask_server "$(server_host "$1")")" = absent ]; then echo "$VALKEY_NAME-$1.$domain"; else server_host "$1"; fi
    }
    ask_member() {
    answer=$(ask_server "$(server_host "$1")")
    case $answer in silent | absent) answer=$(ask_server "$VALKEY_NAME-$1.$domain") ;; esac
    echo "$1 $answer"
    }
    survey() {
    read_size
    peers=$(
    for number in $(seq 0 $((last_member + 1))); do [ "$number" = "$member" ] || ask_member "$number" & done
    wait
    )
    if [ -n "$(where "answers && number > $last_member" number)" ]; then
    set_last_member $((last_member + 1))
    survey
    elif [ "$last_member" -gt "$replicas" ] && [ -n "$(where "role == \"absent\" && number == $last_member" number)" ]; then
    set_last_member $((last_member - 1))
    fi
    }
    where() {
    echo "$peers" | awk -v me="$member" -v replicas="$replicas" -v last="$last_member" 'NF {
    number = $1; role = $2; link = $3; upstream = $4; offset = $5; standing = $7; term = $8; led = $9; stay = $10
    answers = NF > 2; is_serving = role == "primary" && standing == "serving"
    is_missing = !answers && number <= (role == "absent" ? replicas : last)
    if ('"$1"') print '"$2"'
    }'
    }
    find_leader() {
    read -r leader_term leader <<LEADER
    $(where is_serving 'term, number' | sort -n | tail -n 1)
    LEADER
    [ -n "$leader" ] && { [ "$leader" = "$named" ] || [ "$named_health" != up ] || [ "$named" = "$member" ]; }
    }
  primary.sh: |
    . /config/peers.sh
    lease_seconds=5
    is_in() { case $2 in *",$1,"*) ;; *) return 1 ;; esac }
    count_rivals() {
    read_size
    strays='' words=$IFS IFS=,
    for number in ${my_followers#,}; do
    is_in "$number" "$rivals" || rivals=$rivals$number,
    [ "$number" -le "$last_member" ] || set_last_member "$number"
    done
    for number in ${rivals#,}; do
    is_in "$number" "$my_followers" || strays="$strays $number"
    done
    IFS=$words
    }
    dismiss_rivals() {
    for number in $(where 'role == "absent" || role == "replica" && standing == "cold"' number); do
    ! is_in "$number" "$rivals" || rivals=${rivals%%",$number,"*},${rivals#*",$number,"}
    done
    count_rivals
    }
    serve() {
    confirmed=$now adrift_since=$now
    [ "$standing" != serving ] || return 0
    clock=$(date +%s)
    term=$((clock > term ? clock : term + 1))
    become serving
    : >"$run/served"
    stood='' was_fenced=''
    publish 1 seen "$allow_writes" && log "serving as the primary" || standing=warm
    }
    fence_if_overdue() {
    read_clock
    [ "$standing" = serving ] && [ $((now - confirmed)) -ge $lease_seconds ] || return 0
    log "refusing writes: the Sentinels do not confirm this primary, and member$strays may have been promoted"
    standing=warm adrift_since=$now was_fenced=yes
    publish 100 seen "$refuse_writes" "$drop_clients" || standing=serving
    }
    follow() {
    log "following $VALKEY_NAME-$1"
    stood='' rivals='' followed=$2
    if [ "$standing" = cold ]; then set -- 0 hidden; else set -- 100 seen; fi
    publish "$1" "$2" "REPLICAOF $followed 6379" "$allow_writes" "$drop_clients"
    }
    is_superseded() {
    [ "$standing" != serving ] || return
    [ -z "$(where "answers && term > $term" number)" ] || return 0
    [ "${was_fenced:-} $VALKEY_CLAIM" = 'yes true' ] && [ -n "$named" ] && [ "$named_epoch" != 0 ] &&
    [ -n "$(where "is_missing && role == \"absent\" && number == $named" number)" ]
    }
    tend_primary() {
    joined=
    if [ -z "$rivals" ]; then
    read_size
    promoted=$now rivals=,$(seq 0 "$last_member" | grep -vx "$member" | tr '\n' ,)
    fi
    count_rivals
    if [ "$standing" = serving ] && [ -z "$strays" ]; then
    serve
    return
    fi
    if [ "$standing" = serving ] || [ -n "$stood" ] || [ $((now - promoted)) -ge 4 ]; then is_new=; else is_new=yes; fi
    poll_sentinels $is_new
    if [ "$named" = "$member" ]; then
    was=$standing
    serve
    [ "$was" = serving ] || return 0
    [ "$strays" != "${surveyed_strays:-}" ] || [ $((round % 10)) = 0 ] || return 0
    elif [ -n "$named" ] && [ -n "$is_new" ]; then
    is_woken=yes
    sleep 0.1
    return 1
    elif [ "$named_health" = up ] && [ "$named_epoch" != 0 ]; then
    confirmed=$((now - lease_seconds))
    fi
    fence_if_overdue
    survey
    surveyed_strays=$strays
    dismiss_rivals
    if [ "$named" = "$member" ]; then
    return
    elif find_leader && { [ "$leader" = "$named" ] && [ "$named_health" = up ] || [ "$leader_term" -gt "$term" ]; }; then
    become cold
    follow "$leader" "$(address_of "$leader")"
    elif [ -n "$stood" ] && [ -n "$named" ]; then
    publish 1 seen "REPLICAOF $nowhere"
    return 1
    elif is_superseded; then
    log "stepping down, since another member may have newer keys"
    stood=
    become cold
    publish 0 hidden "REPLICAOF $nowhere"
    return 1
    elif [ -z "$strays" ] && { [ "$standing" = serving ] || [ -z "$named" ] || [ $((now - adrift_since)) -ge 15 ]; }; then
    serve
    else
    fence_if_overdue
    return 1
    fi
    }
  proxy.sh: |
    trap 'exit 0' TERM USR1
    . /config/store.sh
    conf=$run/haproxy.cfg
    print_servers() {
    for number in $(seq 0 "$VALKEY_REPLICAS"); do echo "server $1$number $(server_host "$number"):6379"; done
    }
    print_login() {
    echo "tcp-check send-binary-lf %[str(login),map($run/login.map)]"
    echo 'tcp-check expect string repl_backlog_histlen'
    }
    print_configuration() {
    case $POD_IP in *:*) address=:: family=ipv6 ;; *) address=0.0.0.0 family=ipv4 ;; esac
    tls=
    [ "$VALKEY_TLS" != true ] || tls="check-ssl verify required ca-file /tls/ca.crt crt $run/client.pem"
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
    write_login() {
    write_logins
    echo "login $({ cat "$run/logins" && echo 'INFO replication'; } | od -An -v -tx1 | tr -d ' \n')" >"$run/login.new"
    mv "$run/login.new" "$run/login.map"
    }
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
    sleep 5
    kill $proxy
    wait $proxy
    exit 0
  ready.sh: |
    [ ! -e /run/valkey/state.blocked ] || exit 0
    . /config/login.sh
    use_password
    reply=$(printf '%s\n' 'INFO replication' 'CONFIG GET cluster-announce-human-nodename' |
    timeout 10 valkey-cli -s /run/valkey/valkey.sock --user default 2>&1)
    case $reply in
    *role:master*serving-* | *master_link_status:up*warm-*) exit 0 ;;
    *role:master*) echo 'the Sentinels do not confirm this primary' ;;
    *role:slave*) echo 'the replica is not in sync with a primary' ;;
    *) echo 'the server is starting' ;;
    esac
    exit 1
  replica.sh: |
    . /config/primary.sh
    election_seconds=15
    publish_replica() {
    if [ -n "$stood" ]; then
    publish 1 seen
    elif [ "$standing" = cold ]; then
    publish 0 hidden
    elif [ "$named" = "$member" ]; then
    publish 100 hidden
    else
    publish 100 seen
    fi
    }
    join_term() {
    [ "$my_link" = up ] && { [ "$my_upstream" != "${mute:-}" ] || [ "$now" -ge "$mute_until" ]; } || return
    read -r _ role _ _ _ _ upstream_standing upstream_term _ <<REPORT
    $(ask_member "$my_upstream")
    REPORT
    [ "$role" != silent ] || mute=$my_upstream mute_until=$((now + 10))
    [ "$role $upstream_standing" = 'primary serving' ] || return
    [ "$standing" = warm ] && [ "$term" = "$upstream_term" ] || log "in sync with $VALKEY_NAME-$my_upstream"
    term=$upstream_term joined=$my_upstream
    become warm
    }
    is_outranked() {
    weight=1
    [ "$standing" = cold ] && [ -z "$(where 'answers && standing != "cold"' number)" ] || weight=0
    [ "$(
    {
    echo "$term $((led * weight)) $my_offset $member"
    where answers "term, led * $weight, offset, number"
    } | sort -k1,1nr -k2,2nr -k3,3nr -k4,4n | awk 'NR == 1 { print $4 }'
    )" != "$member" ]
    }
    can_do_without_the_missing() {
    if [ "$standing" = warm ]; then
    [ "$named_health" = down ] || [ -z "$(where 'is_missing && role != "absent"' number)" ]
    else
    [ "$led" = 1 ] && [ "$named" = "$member" ] && [ "$adrift" -ge 30 ] && { [ "$named_epoch" != 0 ] || [ -e "$run/served" ]; }
    fi
    }
    may_stand() {
    [ -z "$(where 'role == "primary"' number)" ] || return
    if [ "$standing" = warm ] || [ -n "$(where 'standing == "warm"' number)" ]; then
    [ "$adrift" -ge $election_seconds ] || return
    fi
    missing=$(where is_missing "\"$VALKEY_NAME-\" number" | sort | tr '\n' ' ')
    if [ -n "$missing" ] && ! can_do_without_the_missing; then
    [ "$adrift" -lt 5 ] || log_once "there is no primary; waiting for ${missing% }, which may have newer keys"
    [ "$standing" = warm ] || [ "$named_health" != down ] || [ "$adrift" -lt 10 ] || is_blocked=yes
    return 1
    fi
    ! is_outranked
    }
    stand() {
    [ -n "$stood" ] || log "no member has newer keys, so this one stands for primary"
    if [ -z "$named" ] || [ "$named" = "$member" ]; then
    publish 1 seen "$refuse_writes" 'REPLICAOF NO ONE' && stood=yes adrift_since=$now
    elif [ -z "$stood" ]; then
    publish 1 seen "$refuse_writes" 'REPLICAOF NO ONE' "REPLICAOF $nowhere" && stood=yes urged=$now
    elif [ "$named_health" = down ] && [ $((now - ${urged:-0})) -ge 2 ]; then
    urged=$now
    call "$(sentinel_host $((round % 3)))" $sentinel_port "SENTINEL FAILOVER $VALKEY_NAME" >/dev/null
    fi
    }
    tend_replica() {
    rivals='' was_fenced=''
    [ "$standing" != serving ] || become warm
    if [ "$my_link" = up ] && [ "$joined" = "$my_upstream" ] && [ $((round % 10)) != 0 ]; then
    adrift_since=$now
    return
    fi
    joined=
    if join_term; then
    adrift_since=$now named='' stood='' followed=''
    publish_replica
    return
    fi
    adrift=$((now - adrift_since))
    poll_sentinels
    [ "$named" != "$member" ] || { look && [ "$my_role" = replica ]; } || return
    publish_replica
    if [ "$named" = "$my_upstream" ] && [ $adrift -lt $election_seconds ]; then
    [ "$standing" = cold ] && [ "$named_health" = down ] || return
    fi
    survey
    look && [ "$my_role" = replica ] || return
    if find_leader; then
    address=$(address_of "$leader")
    [ "$my_upstream $address" = "$leader ${followed:-$(server_host "$leader")}" ] || follow "$leader" "$address"
    elif may_stand; then
    stand
    else
    stood=
    fi
    return 1
    }
  sentinel.awk: |
    $0 == "OK" { is_ours = 1 }
    member == "" && index($0, prefix) == 1 && /\./ { member = substr($0, length(prefix) + 1); sub(/\..*/, "", member) }
    previous == "flags" { health = /_down/ ? "down" : "up" }
    previous == "config-epoch" { epoch = $0 }
    { previous = $0 }
    END { if (is_ours && member ~ /^[0-9]+$/ && epoch != "") print number, member, health, epoch }
  sentinel.sh: |
    trap 'exit 0' TERM
    . /config/store.sh
    conf=$run/sentinel.conf
    members=$(seq 0 "$VALKEY_REPLICAS")
    find_serving() {
    for number in $members; do
    ask_server "$(server_host "$number")" | awk -v number="$number" '$6 == "serving" { print $7, number }' &
    done
    wait
    }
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
    LOCALDOMAIN='' valkey-server "$conf" --sentinel &
    sentinel=$!
    until send self SENTINEL DEBUG info-period 3000 tilt-period 5000 >/dev/null 2>&1; do
    kill -0 $sentinel 2>/dev/null || exit
    sleep 0.2
    done
    }
    stop() {
    send self ACL SETUSER "$own_user" '-sentinel|replicas' >/dev/null && sleep 1.5
    send self ACL SETUSER "$own_user" '-sentinel|failover' >/dev/null
    for _ in $(seq 20); do
    send self SENTINEL PRIMARY "$VALKEY_NAME" | grep -q failover_in_progress || break
    sleep 0.5
    done
    send self ACL SETUSER "$own_user" '+sentinel|failover' '+sentinel|replicas' >/dev/null
    order self SENTINEL FLUSHCONFIG && grep '^user ' "$conf" >"$run/users"
    kill "$sentinel"
    wait "$sentinel"
    }
    is_new_password_refused() {
    {
    for number in $members; do login_with "$run/password.new" | dial "$(server_host "$number")" 6379; done
    for number in 0 1 2; do login_with "$run/password.new" | dial "$(sentinel_host "$number")" "$sentinel_port"; done
    } | grep -q WRONGPASS
    }
    switch_sentinel() {
    ! is_new_password_refused || return
    secret=$(escaped "$run/password.new")
    reply=$(printf '%s\n' "SENTINEL SET $VALKEY_NAME auth-pass $secret" "SENTINEL CONFIG SET sentinel-pass $secret" | send self 2>&1)
    case $reply in
    OK?OK) ;;
    *'control characters'*) stop; print_passwords "$run/password.new" >>"$conf"; start ;;
    *) log_once "Sentinel did not take the new password" && return 1 ;;
    esac
    }
    follow_certificate() {
    [ "$VALKEY_TLS" != true ] || cat /tls/ca.crt /tls/tls.crt | cmp -s - "$run/certificate" || { stop; start; }
    }
    follow_primary() {
    case $(send self SENTINEL PRIMARY "$VALKEY_NAME" 2>&1) in *_down*) ;; *) down_rounds=0 && return ;; esac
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
  server.awk: |
    function member_at(host) {
    if (index(host, prefix) != 1) return "-"
    host = substr(host, length(prefix) + 1)
    return sub(/\..*/, "", host) && host ~ /^[0-9]+$/ ? host : "-"
    }
    BEGIN { link = "-"; upstream = "-"; followers = "," }
    { sub(/\r$/, ""); value = substr($0, index($0, ":") + 1) }
    /Name or service not known|Name does not resolve/ { is_absent = 1 }
    /^loading:1/ { is_loading = 1 }
    /^role:/ { role = value == "master" ? "primary" : "replica" }
    /^master_host:/ { upstream = member_at(value) }
    /^master_link_status:/ { link = value }
    /^slave_repl_offset:/ || /^master_repl_offset:/ && role == "primary" { offset = value }
    /^slave[0-9]+:/ {
    split(value, parts, /[=,]/)
    if (member_at(parts[2]) != "-" && parts[6] == "online" && parts[10] <= 2) followers = followers member_at(parts[2]) ","
    }
    previous == "cluster-announce-human-nodename" { words = split($0, word, "-") }
    { previous = $0 }
    END {
    if (role == "" || words != 5 || is_loading) print (is_absent ? "absent" : "silent")
    else print role, link, upstream, (word[4] + 0 > offset + 0 ? word[4] : offset), followers, word[1], word[2], word[3], word[5]
    }
  start.sh: |
    trap 'exit 0' TERM
    . /config/yield.sh
    chores() {
    follow_passwords "$own_user" switch_server write_logins
    follow_settings
    reload_certificate
    finish_conversion
    read_size
    write_note
    }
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
  store.sh: |
    . /config/configure.sh
    suffix=${domain#*.}
    sentinel_port=26379
    own_user=_member.$VALKEY_NAME.$suffix
    server_host() { echo "$VALKEY_NAME-$1.$suffix"; }
    sentinel_host() { echo "$VALKEY_NAME-sentinel-$1.$suffix"; }
    read_clock() {
    read -r now _ </proc/uptime
    now=${now%.*}
    }
    login_with() { printf '%s\n' "AUTH $own_user $(escaped "$1")"; }
    write_logins() (
    umask 077
    {
    [ -e "$offered" ] && is_listed password || cat "$run/logins" 2>/dev/null
    for file in "$run/password" /secrets/password*; do [ ! -s "$file" ] || login_with "$file"; done
    } | awk -v open="AUTH $own_user none" '!seen[$0]++; END { if (!NR) print open }' >"$run/logins.new" &&
    mv "$run/logins.new" "$run/logins"
    )
    dial() (
    unset VALKEYCLI_AUTH
    set -- -t 1 -h "$1." -p "$2"
    [ "$VALKEY_TLS" != true ] || set -- --tls --cacert /tls/ca.crt --cert /tls/tls.crt --key /tls/tls.key "$@"
    exec timeout 2 valkey-cli "$@" 2>&1
    )
    call() (
    host=$1 port=$2
    shift 2
    printf '%s\n' "$@" | cat "$run/logins" - | dial "$host" "$port"
    ) 2>/dev/null
    server_report() { awk -v prefix="$VALKEY_NAME-" -f /config/server.awk; }
    ask_server() {
    call "$1" 6379 'INFO persistence replication' 'CONFIG GET cluster-announce-human-nodename' | server_report
    }
    ask_sentinel() {
    call "$(sentinel_host "$1")" $sentinel_port \
    "SENTINEL GET-PRIMARY-ADDR-BY-NAME $VALKEY_NAME" "SENTINEL PRIMARY $VALKEY_NAME" |
    awk -v number="$1" -v prefix="$VALKEY_NAME-" -f /config/sentinel.awk
    }
  yield.sh: |
    . /config/leave.sh
    yield() {
    if [ "$my_stay" = yielding ]; then
    yielding_since=$now unwatched_rounds=0
    order self CONFIG SET cluster-announce-human-nodename "$word"
    fi
    [ -n "${yielding_since:-}" ] || return 0
    waited=$((now - yielding_since))
    if [ "$my_role $standing" != 'primary serving' ] || [ "$waited" -ge 30 ]; then
    yielding_since=
    return 0
    fi
    survey
    heirs=$(where 'standing == "warm" && stay == "staying" && link == "up" && upstream == me' number)
    [ -z "$heirs" ] || hand_over
    is_woken=yes
    sleep 0.2
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: queue-config
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
data:
  replicas: "1"
  live.conf: ""
