---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: Redis
metadata:
  name: scratch
  namespace: redis
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  kubernetesConfig:
    image: quay.io/opstree/redis:v8.2.5
    resources:
      limits:
        memory: 256Mi
    redisSecret:
      name: redis-password
      key: password
    ignoreAnnotations:
      - kustomize.toolkit.fluxcd.io/substitute
  podSecurityContext:
    runAsNonRoot: true
    seccompProfile:
      type: RuntimeDefault
    runAsUser: 1000
    fsGroup: 1000
  redisConfig:
    maxMemoryPercentOfLimit: 75
  securityContext:
    allowPrivilegeEscalation: false
    capabilities:
      drop:
        - ALL
  readinessProbe:
    exec:
      command:
        - sh
        - -c
        - |-
          fail() {
            printf '%s\n' "$1"
            exit 1
          }
          cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
          for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
            case $port in
              '' | *[!0-9]*) ;;
              *) break ;;
            esac
          done
          password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
          password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
          unset VALKEYCLI_AUTH REDISCLI_AUTH
          [ -z "$password" ] || export REDISCLI_AUTH="$password"
          ask() {
            [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
            if [ -n "$VALKEY_TLS_ARGS" ]; then
              set -- $VALKEY_TLS_ARGS "$@"
            elif [ "$TLS_MODE" = true ]; then
              if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
              set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
            fi
            "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
          }
          field() {
            printf '%s\n' "$report" | sed -n "s/^$1://p"
          }
          reply=$(ask PING)
          [ "$reply" = PONG ] || fail "$reply"
          report=$(ask INFO)
          [ -n "$(field uptime_in_seconds)" ] || fail "INFO: $report"
          role=$(field role)
          if [ "$role" = slave ] && [ "$(field master_link_status)" != up ]; then
            case $(ask ROLE | sed -n 4p) in
              connect | connecting | connected) ;;
              *) fail 'still syncing with the leader' ;;
            esac
          fi
          for argument; do
            case $argument in
              giveUpAfterSeconds=*) [ "$(field uptime_in_seconds)" -lt "${argument#*=}" ] || exit 0 ;;
            esac
          done
          if [ "$#" -gt 1 ] && [ "$(field cluster_enabled)" = 1 ]; then
            if [ "$role" = master ]; then
              myself=$(ask CLUSTER NODES | grep -E '^[^ ]+ [^ ]+ myself') || fail 'CLUSTER NODES does not list this node'
              [ -n "$(printf '%s\n' "$myself" | cut -d ' ' -f 9)" ] || exit 0
            fi
            report=$(printf '%s\n' "$report" && ask CLUSTER INFO)
          fi
          for argument; do
            case $argument in
              clusterState | slots)
                [ -n "$(field cluster_state)" ] || fail 'the server reports no cluster state'
                ;;
            esac
            case $argument in
              clusterState)
                [ "$(field cluster_state)" = ok ] || fail "the cluster's state is $(field cluster_state)"
                ;;
              slots)
                [ "$(field cluster_slots_ok)" = "$(field cluster_slots_assigned)" ] ||
                  fail "$(field cluster_slots_ok) of $(field cluster_slots_assigned) assigned slots are ok"
                ;;
              leaderLink)
                [ "$role" != slave ] || [ "$(field master_link_status)" = up ] || fail 'the link to the leader is down'
                ;;
              minFollowers=*)
                online=$(field 'slave[0-9][0-9]*' | grep -c state=online)
                [ "$role" != master ] || [ "$online" -ge "${argument#*=}" ] ||
                  fail "$online of ${argument#*=} followers are online"
                ;;
            esac
          done
        - opsynth-readiness-v1
        - port=auto
    periodSeconds: 5
    timeoutSeconds: 5
    failureThreshold: 3
  livenessProbe:
    periodSeconds: 10
    timeoutSeconds: 5
    failureThreshold: 6
    tcpSocket:
      port: 6379
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisCluster
metadata:
  name: sessions
  namespace: redis
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSize: 3
  kubernetesConfig:
    image: quay.io/opstree/redis:v8.2.5
    redisSecret:
      name: redis-password
      key: password
    ignoreAnnotations:
      - kustomize.toolkit.fluxcd.io/substitute
  podSecurityContext:
    runAsNonRoot: true
    seccompProfile:
      type: RuntimeDefault
    runAsUser: 1000
    fsGroup: 1000
  redisExporter:
    enabled: true
    image: quay.io/opstree/redis-exporter:v1.44.0
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
          - ALL
      readOnlyRootFilesystem: true
  storage:
    volumeClaimTemplate:
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 1Gi
    keepAfterDelete: true
    nodeConfVolume: true
    nodeConfVolumeClaimTemplate:
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 1Gi
  persistenceEnabled: true
  redisLeader:
    pdb:
      maxUnavailable: 1
      enabled: true
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
          - ALL
    readinessProbe:
      exec:
        command:
          - sh
          - -c
          - |-
            fail() {
              printf '%s\n' "$1"
              exit 1
            }
            cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
            for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
              case $port in
                '' | *[!0-9]*) ;;
                *) break ;;
              esac
            done
            password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
            password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
            unset VALKEYCLI_AUTH REDISCLI_AUTH
            [ -z "$password" ] || export REDISCLI_AUTH="$password"
            ask() {
              [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
              if [ -n "$VALKEY_TLS_ARGS" ]; then
                set -- $VALKEY_TLS_ARGS "$@"
              elif [ "$TLS_MODE" = true ]; then
                if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
                set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
              fi
              "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
            }
            field() {
              printf '%s\n' "$report" | sed -n "s/^$1://p"
            }
            reply=$(ask PING)
            [ "$reply" = PONG ] || fail "$reply"
            report=$(ask INFO)
            [ -n "$(field uptime_in_seconds)" ] || fail "INFO: $report"
            role=$(field role)
            if [ "$role" = slave ] && [ "$(field master_link_status)" != up ]; then
              case $(ask ROLE | sed -n 4p) in
                connect | connecting | connected) ;;
                *) fail 'still syncing with the leader' ;;
              esac
            fi
            for argument; do
              case $argument in
                giveUpAfterSeconds=*) [ "$(field uptime_in_seconds)" -lt "${argument#*=}" ] || exit 0 ;;
              esac
            done
            if [ "$#" -gt 1 ] && [ "$(field cluster_enabled)" = 1 ]; then
              if [ "$role" = master ]; then
                myself=$(ask CLUSTER NODES | grep -E '^[^ ]+ [^ ]+ myself') || fail 'CLUSTER NODES does not list this node'
                [ -n "$(printf '%s\n' "$myself" | cut -d ' ' -f 9)" ] || exit 0
              fi
              report=$(printf '%s\n' "$report" && ask CLUSTER INFO)
            fi
            for argument; do
              case $argument in
                clusterState | slots)
                  [ -n "$(field cluster_state)" ] || fail 'the server reports no cluster state'
                  ;;
              esac
              case $argument in
                clusterState)
                  [ "$(field cluster_state)" = ok ] || fail "the cluster's state is $(field cluster_state)"
                  ;;
                slots)
                  [ "$(field cluster_slots_ok)" = "$(field cluster_slots_assigned)" ] ||
                    fail "$(field cluster_slots_ok) of $(field cluster_slots_assigned) assigned slots are ok"
                  ;;
                leaderLink)
                  [ "$role" != slave ] || [ "$(field master_link_status)" = up ] || fail 'the link to the leader is down'
                  ;;
                minFollowers=*)
                  online=$(field 'slave[0-9][0-9]*' | grep -c state=online)
                  [ "$role" != master ] || [ "$online" -ge "${argument#*=}" ] ||
                    fail "$online of ${argument#*=} followers are online"
                  ;;
              esac
            done
          - opsynth-readiness-v1
          - port=auto
          - clusterState
          - slots
          - leaderLink
          - giveUpAfterSeconds=30
      periodSeconds: 5
      timeoutSeconds: 5
      failureThreshold: 3
    livenessProbe:
      exec:
        command:
          - sh
          - -c
          - |-
            fail() {
              printf '%s\n' "$1"
              exit 1
            }
            cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
            for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
              case $port in
                '' | *[!0-9]*) ;;
                *) break ;;
              esac
            done
            password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
            password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
            unset VALKEYCLI_AUTH REDISCLI_AUTH
            [ -z "$password" ] || export REDISCLI_AUTH="$password"
            ask() {
              [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
              if [ -n "$VALKEY_TLS_ARGS" ]; then
                set -- $VALKEY_TLS_ARGS "$@"
              elif [ "$TLS_MODE" = true ]; then
                if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
                set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
              fi
              "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
            }
            reply=$(ask PING)
            case $reply in
              PONG | LOADING\ * | MASTERDOWN\ * | BUSY\ * | *'max number of clients'*) ;;
              *) fail "$reply" ;;
            esac
          - opsynth-liveness-v1
          - port=auto
      periodSeconds: 10
      timeoutSeconds: 5
      failureThreshold: 6
  redisFollower:
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
          - ALL
    readinessProbe:
      exec:
        command:
          - sh
          - -c
          - |-
            fail() {
              printf '%s\n' "$1"
              exit 1
            }
            cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
            for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
              case $port in
                '' | *[!0-9]*) ;;
                *) break ;;
              esac
            done
            password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
            password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
            unset VALKEYCLI_AUTH REDISCLI_AUTH
            [ -z "$password" ] || export REDISCLI_AUTH="$password"
            ask() {
              [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
              if [ -n "$VALKEY_TLS_ARGS" ]; then
                set -- $VALKEY_TLS_ARGS "$@"
              elif [ "$TLS_MODE" = true ]; then
                if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
                set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
              fi
              "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
            }
            field() {
              printf '%s\n' "$report" | sed -n "s/^$1://p"
            }
            reply=$(ask PING)
            [ "$reply" = PONG ] || fail "$reply"
            report=$(ask INFO)
            [ -n "$(field uptime_in_seconds)" ] || fail "INFO: $report"
            role=$(field role)
            if [ "$role" = slave ] && [ "$(field master_link_status)" != up ]; then
              case $(ask ROLE | sed -n 4p) in
                connect | connecting | connected) ;;
                *) fail 'still syncing with the leader' ;;
              esac
            fi
            for argument; do
              case $argument in
                giveUpAfterSeconds=*) [ "$(field uptime_in_seconds)" -lt "${argument#*=}" ] || exit 0 ;;
              esac
            done
            if [ "$#" -gt 1 ] && [ "$(field cluster_enabled)" = 1 ]; then
              if [ "$role" = master ]; then
                myself=$(ask CLUSTER NODES | grep -E '^[^ ]+ [^ ]+ myself') || fail 'CLUSTER NODES does not list this node'
                [ -n "$(printf '%s\n' "$myself" | cut -d ' ' -f 9)" ] || exit 0
              fi
              report=$(printf '%s\n' "$report" && ask CLUSTER INFO)
            fi
            for argument; do
              case $argument in
                clusterState | slots)
                  [ -n "$(field cluster_state)" ] || fail 'the server reports no cluster state'
                  ;;
              esac
              case $argument in
                clusterState)
                  [ "$(field cluster_state)" = ok ] || fail "the cluster's state is $(field cluster_state)"
                  ;;
                slots)
                  [ "$(field cluster_slots_ok)" = "$(field cluster_slots_assigned)" ] ||
                    fail "$(field cluster_slots_ok) of $(field cluster_slots_assigned) assigned slots are ok"
                  ;;
                leaderLink)
                  [ "$role" != slave ] || [ "$(field master_link_status)" = up ] || fail 'the link to the leader is down'
                  ;;
                minFollowers=*)
                  online=$(field 'slave[0-9][0-9]*' | grep -c state=online)
                  [ "$role" != master ] || [ "$online" -ge "${argument#*=}" ] ||
                    fail "$online of ${argument#*=} followers are online"
                  ;;
              esac
            done
          - opsynth-readiness-v1
          - port=auto
          - clusterState
          - slots
          - leaderLink
          - giveUpAfterSeconds=30
      periodSeconds: 2
      timeoutSeconds: 5
      failureThreshold: 3
    livenessProbe:
      exec:
        command:
          - sh
          - -c
          - |-
            fail() {
              printf '%s\n' "$1"
              exit 1
            }
            cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
            for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
              case $port in
                '' | *[!0-9]*) ;;
                *) break ;;
              esac
            done
            password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
            password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
            unset VALKEYCLI_AUTH REDISCLI_AUTH
            [ -z "$password" ] || export REDISCLI_AUTH="$password"
            ask() {
              [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
              if [ -n "$VALKEY_TLS_ARGS" ]; then
                set -- $VALKEY_TLS_ARGS "$@"
              elif [ "$TLS_MODE" = true ]; then
                if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
                set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
              fi
              "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
            }
            reply=$(ask PING)
            case $reply in
              PONG | LOADING\ * | MASTERDOWN\ * | BUSY\ * | *'max number of clients'*) ;;
              *) fail "$reply" ;;
            esac
          - opsynth-liveness-v1
          - port=auto
      periodSeconds: 10
      timeoutSeconds: 5
      failureThreshold: 6
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisReplication
metadata:
  name: queue
  namespace: redis
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSize: 3
  kubernetesConfig:
    image: quay.io/opstree/redis:v8.2.5
    redisSecret:
      name: redis-password
      key: password
    ignoreAnnotations:
      - kustomize.toolkit.fluxcd.io/substitute
  podSecurityContext:
    runAsNonRoot: true
    seccompProfile:
      type: RuntimeDefault
    runAsUser: 1000
    fsGroup: 1000
  storage:
    volumeClaimTemplate:
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 1Gi
    keepAfterDelete: true
  securityContext:
    allowPrivilegeEscalation: false
    capabilities:
      drop:
        - ALL
  readinessProbe:
    exec:
      command:
        - sh
        - -c
        - |-
          fail() {
            printf '%s\n' "$1"
            exit 1
          }
          cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
          for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
            case $port in
              '' | *[!0-9]*) ;;
              *) break ;;
            esac
          done
          password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
          password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
          unset VALKEYCLI_AUTH REDISCLI_AUTH
          [ -z "$password" ] || export REDISCLI_AUTH="$password"
          ask() {
            [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
            if [ -n "$VALKEY_TLS_ARGS" ]; then
              set -- $VALKEY_TLS_ARGS "$@"
            elif [ "$TLS_MODE" = true ]; then
              if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
              set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
            fi
            "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
          }
          field() {
            printf '%s\n' "$report" | sed -n "s/^$1://p"
          }
          reply=$(ask PING)
          [ "$reply" = PONG ] || fail "$reply"
          report=$(ask INFO)
          [ -n "$(field uptime_in_seconds)" ] || fail "INFO: $report"
          role=$(field role)
          if [ "$role" = slave ] && [ "$(field master_link_status)" != up ]; then
            case $(ask ROLE | sed -n 4p) in
              connect | connecting | connected) ;;
              *) fail 'still syncing with the leader' ;;
            esac
          fi
          for argument; do
            case $argument in
              giveUpAfterSeconds=*) [ "$(field uptime_in_seconds)" -lt "${argument#*=}" ] || exit 0 ;;
            esac
          done
          if [ "$#" -gt 1 ] && [ "$(field cluster_enabled)" = 1 ]; then
            if [ "$role" = master ]; then
              myself=$(ask CLUSTER NODES | grep -E '^[^ ]+ [^ ]+ myself') || fail 'CLUSTER NODES does not list this node'
              [ -n "$(printf '%s\n' "$myself" | cut -d ' ' -f 9)" ] || exit 0
            fi
            report=$(printf '%s\n' "$report" && ask CLUSTER INFO)
          fi
          for argument; do
            case $argument in
              clusterState | slots)
                [ -n "$(field cluster_state)" ] || fail 'the server reports no cluster state'
                ;;
            esac
            case $argument in
              clusterState)
                [ "$(field cluster_state)" = ok ] || fail "the cluster's state is $(field cluster_state)"
                ;;
              slots)
                [ "$(field cluster_slots_ok)" = "$(field cluster_slots_assigned)" ] ||
                  fail "$(field cluster_slots_ok) of $(field cluster_slots_assigned) assigned slots are ok"
                ;;
              leaderLink)
                [ "$role" != slave ] || [ "$(field master_link_status)" = up ] || fail 'the link to the leader is down'
                ;;
              minFollowers=*)
                online=$(field 'slave[0-9][0-9]*' | grep -c state=online)
                [ "$role" != master ] || [ "$online" -ge "${argument#*=}" ] ||
                  fail "$online of ${argument#*=} followers are online"
                ;;
            esac
          done
        - opsynth-readiness-v1
        - port=auto
    periodSeconds: 5
    timeoutSeconds: 5
    failureThreshold: 3
  livenessProbe:
    exec:
      command:
        - sh
        - -c
        - |-
          fail() {
            printf '%s\n' "$1"
            exit 1
          }
          cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
          for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
            case $port in
              '' | *[!0-9]*) ;;
              *) break ;;
            esac
          done
          password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
          password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
          unset VALKEYCLI_AUTH REDISCLI_AUTH
          [ -z "$password" ] || export REDISCLI_AUTH="$password"
          ask() {
            [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
            if [ -n "$VALKEY_TLS_ARGS" ]; then
              set -- $VALKEY_TLS_ARGS "$@"
            elif [ "$TLS_MODE" = true ]; then
              if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
              set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
            fi
            "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
          }
          reply=$(ask PING)
          case $reply in
            PONG | LOADING\ * | MASTERDOWN\ * | BUSY\ * | *'max number of clients'*) ;;
            *) fail "$reply" ;;
          esac
        - opsynth-liveness-v1
        - port=auto
    periodSeconds: 10
    timeoutSeconds: 5
    failureThreshold: 6
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisSentinel
metadata:
  name: queue-watch
  namespace: redis
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
spec:
  clusterSize: 3
  redisSentinelConfig:
    redisReplicationName: queue
    redisReplicationPassword:
      secretKeyRef:
        name: redis-password
        key: password
    quorum: "2"
  kubernetesConfig:
    image: quay.io/opstree/redis-sentinel:v8.2.5
    redisSecret:
      name: redis-password
      key: password
    ignoreAnnotations:
      - kustomize.toolkit.fluxcd.io/substitute
  podSecurityContext:
    runAsNonRoot: true
    seccompProfile:
      type: RuntimeDefault
    runAsUser: 1000
    fsGroup: 1000
  securityContext:
    allowPrivilegeEscalation: false
    capabilities:
      drop:
        - ALL
  readinessProbe:
    exec:
      command:
        - sh
        - -c
        - |-
          fail() {
            printf '%s\n' "$1"
            exit 1
          }
          cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
          for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
            case $port in
              '' | *[!0-9]*) ;;
              *) break ;;
            esac
          done
          password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
          password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
          unset VALKEYCLI_AUTH REDISCLI_AUTH
          [ -z "$password" ] || export REDISCLI_AUTH="$password"
          ask() {
            [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
            if [ -n "$VALKEY_TLS_ARGS" ]; then
              set -- $VALKEY_TLS_ARGS "$@"
            elif [ "$TLS_MODE" = true ]; then
              if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
              set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
            fi
            "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
          }
          field() {
            printf '%s\n' "$report" | sed -n "s/^$1://p"
          }
          reply=$(ask PING)
          [ "$reply" = PONG ] || fail "$reply"
          report=$(ask INFO)
          [ -n "$(field uptime_in_seconds)" ] || fail "INFO: $report"
          role=$(field role)
          if [ "$role" = slave ] && [ "$(field master_link_status)" != up ]; then
            case $(ask ROLE | sed -n 4p) in
              connect | connecting | connected) ;;
              *) fail 'still syncing with the leader' ;;
            esac
          fi
          for argument; do
            case $argument in
              giveUpAfterSeconds=*) [ "$(field uptime_in_seconds)" -lt "${argument#*=}" ] || exit 0 ;;
            esac
          done
          if [ "$#" -gt 1 ] && [ "$(field cluster_enabled)" = 1 ]; then
            if [ "$role" = master ]; then
              myself=$(ask CLUSTER NODES | grep -E '^[^ ]+ [^ ]+ myself') || fail 'CLUSTER NODES does not list this node'
              [ -n "$(printf '%s\n' "$myself" | cut -d ' ' -f 9)" ] || exit 0
            fi
            report=$(printf '%s\n' "$report" && ask CLUSTER INFO)
          fi
          for argument; do
            case $argument in
              clusterState | slots)
                [ -n "$(field cluster_state)" ] || fail 'the server reports no cluster state'
                ;;
            esac
            case $argument in
              clusterState)
                [ "$(field cluster_state)" = ok ] || fail "the cluster's state is $(field cluster_state)"
                ;;
              slots)
                [ "$(field cluster_slots_ok)" = "$(field cluster_slots_assigned)" ] ||
                  fail "$(field cluster_slots_ok) of $(field cluster_slots_assigned) assigned slots are ok"
                ;;
              leaderLink)
                [ "$role" != slave ] || [ "$(field master_link_status)" = up ] || fail 'the link to the leader is down'
                ;;
              minFollowers=*)
                online=$(field 'slave[0-9][0-9]*' | grep -c state=online)
                [ "$role" != master ] || [ "$online" -ge "${argument#*=}" ] ||
                  fail "$online of ${argument#*=} followers are online"
                ;;
            esac
          done
        - opsynth-readiness-v1
        - port=auto
    periodSeconds: 5
    timeoutSeconds: 5
    failureThreshold: 3
  livenessProbe:
    exec:
      command:
        - sh
        - -c
        - |-
          fail() {
            printf '%s\n' "$1"
            exit 1
          }
          cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'
          for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
            case $port in
              '' | *[!0-9]*) ;;
              *) break ;;
            esac
          done
          password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
          password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
          unset VALKEYCLI_AUTH REDISCLI_AUTH
          [ -z "$password" ] || export REDISCLI_AUTH="$password"
          ask() {
            [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
            if [ -n "$VALKEY_TLS_ARGS" ]; then
              set -- $VALKEY_TLS_ARGS "$@"
            elif [ "$TLS_MODE" = true ]; then
              if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
              set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
            fi
            "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
          }
          reply=$(ask PING)
          case $reply in
            PONG | LOADING\ * | MASTERDOWN\ * | BUSY\ * | *'max number of clients'*) ;;
            *) fail "$reply" ;;
          esac
        - opsynth-liveness-v1
        - port=auto
    periodSeconds: 10
    timeoutSeconds: 5
    failureThreshold: 6
