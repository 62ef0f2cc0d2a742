---
apiVersion: v1
kind: Service
metadata:
  name: queue-headless
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
    opsynth.dev/service: headless
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
  ports:
    - name: client
      port: 6379
    - name: metrics
      port: 9121
---
apiVersion: v1
kind: Service
metadata:
  name: queue-0
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
spec:
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
    statefulset.kubernetes.io/pod-name: queue-0
  ports:
    - name: client
      port: 6379
---
apiVersion: v1
kind: Service
metadata:
  name: queue-1
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
spec:
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
    statefulset.kubernetes.io/pod-name: queue-1
  ports:
    - name: client
      port: 6379
---
apiVersion: v1
kind: Service
metadata:
  name: queue
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
spec:
  selector:
    app.kubernetes.io/name: valkey-proxy
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: proxy
  ports:
    - name: client
      port: 6379
---
apiVersion: v1
kind: Service
metadata:
  name: queue-read
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
spec:
  selector:
    app.kubernetes.io/name: valkey-proxy
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: proxy
  ports:
    - name: client
      port: 6379
      targetPort: 6380
---
apiVersion: v1
kind: Service
metadata:
  name: queue-sentinel
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
spec:
  selector:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
  ports:
    - name: sentinel
      port: 26379
---
apiVersion: v1
kind: Service
metadata:
  name: queue-sentinel-0
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
spec:
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
    statefulset.kubernetes.io/pod-name: queue-sentinel-0
  ports:
    - name: sentinel
      port: 26379
---
apiVersion: v1
kind: Service
metadata:
  name: queue-sentinel-1
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
spec:
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
    statefulset.kubernetes.io/pod-name: queue-sentinel-1
  ports:
    - name: sentinel
      port: 26379
---
apiVersion: v1
kind: Service
metadata:
  name: queue-sentinel-2
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
spec:
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
    statefulset.kubernetes.io/pod-name: queue-sentinel-2
  ports:
    - name: sentinel
      port: 26379
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: queue
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: server
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: queue
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: server
spec:
  replicas: 2
  serviceName: queue-headless
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: server
  template:
    metadata:
      labels:
        app.kubernetes.io/name: valkey
        app.kubernetes.io/instance: queue
        app.kubernetes.io/component: server
      annotations:
        opsynth.dev/scripts: c8411502e4
        opsynth.dev/valkey.conf: |
          repl-diskless-sync-delay 0
          appendonly yes
          maxmemory 201326592
          dir /data
          unixsocket /run/valkey/valkey.sock
          protected-mode no
        opsynth.dev/users.conf: ""
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
      terminationGracePeriodSeconds: 300
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: queue
                    app.kubernetes.io/component: server
                topologyKey: kubernetes.io/hostname
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: queue
                    app.kubernetes.io/component: server
                topologyKey: topology.kubernetes.io/zone
      containers:
        - name: server
          image: valkey/valkey:9.1.2
          command:
            - sh
            - /config/start.sh
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: VALKEY_TLS
              value: "false"
            - name: VALKEY_CLAIM
              value: "true"
            - name: VALKEYCLI_AUTH
              valueFrom:
                secretKeyRef:
                  name: queue-password
                  key: password
            - name: VALKEY_NAME
              value: queue
            - name: VALKEY_LEAVE_SECONDS
              value: "280"
          ports:
            - name: client
              containerPort: 6379
          startupProbe:
            tcpSocket:
              port: 6379
            periodSeconds: 2
            failureThreshold: 150
            terminationGracePeriodSeconds: 60
          livenessProbe:
            exec:
              command:
                - sh
                - /config/live.sh
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
            terminationGracePeriodSeconds: 60
          readinessProbe:
            exec:
              command:
                - sh
                - /config/ready.sh
            periodSeconds: 5
            timeoutSeconds: 10
            failureThreshold: 2
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - name: data
              mountPath: /data
            - name: config
              mountPath: /config
              readOnly: true
            - name: run
              mountPath: /run/valkey
            - name: secrets
              mountPath: /secrets
              readOnly: true
          resources:
            requests:
              cpu: 100m
              memory: 256Mi
            limits:
              memory: 256Mi
        - name: metrics-exporter
          image: oliver006/redis_exporter:v1.80.0
          env:
            - name: REDIS_ADDR
              value: redis://localhost:6379
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: queue-password
                  key: password
            - name: REDIS_PASSWORD_FILE
              value: /run/valkey/exporter.json
          volumeMounts:
            - name: run
              mountPath: /run/valkey
              readOnly: true
          ports:
            - name: metrics
              containerPort: 9121
          livenessProbe:
            httpGet:
              path: /-/reload
              port: 9121
            periodSeconds: 20
            timeoutSeconds: 5
            terminationGracePeriodSeconds: 10
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
      volumes:
        - name: config
          projected:
            sources:
              - configMap:
                  name: queue-scripts-c8411502e4
              - downwardAPI:
                  items:
                    - path: valkey.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/valkey.conf']
                    - path: users.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/users.conf']
              - configMap:
                  name: queue-config
                  items:
                    - key: replicas
                      path: replicas
              - configMap:
                  name: queue-config
                  optional: true
                  items:
                    - key: live.conf
                      path: live.conf
        - name: run
          emptyDir:
            medium: Memory
        - name: secrets
          projected:
            sources:
              - secret:
                  name: queue-password
                  items:
                    - key: password
                      path: password
              - secret:
                  name: queue-password
                  items:
                    - key: password.spare
                      path: password-spare
                  optional: true
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 1Gi
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: queue-sentinel
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey-sentinel
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: sentinel
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: queue-sentinel
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-sentinel
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: sentinel
spec:
  replicas: 3
  serviceName: queue-sentinel
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey-sentinel
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: sentinel
  template:
    metadata:
      labels:
        app.kubernetes.io/name: valkey-sentinel
        app.kubernetes.io/instance: queue
        app.kubernetes.io/component: sentinel
      annotations:
        opsynth.dev/scripts: c8411502e4
        opsynth.dev/valkey.conf: |
          port 26379
          dir /run/valkey
          unixsocket /run/valkey/valkey.sock
          protected-mode no
          sentinel resolve-hostnames yes
          sentinel announce-hostnames yes
          sentinel down-after-milliseconds queue 3000
          sentinel failover-timeout queue 4000
          sentinel parallel-syncs queue 1
        opsynth.dev/users.conf: ""
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: queue
                    app.kubernetes.io/name: valkey-sentinel
                    app.kubernetes.io/component: sentinel
                topologyKey: kubernetes.io/hostname
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: queue
                    app.kubernetes.io/name: valkey-sentinel
                    app.kubernetes.io/component: sentinel
                topologyKey: topology.kubernetes.io/zone
      dnsConfig:
        options:
          - name: ndots
            value: "4"
          - name: timeout
            value: "1"
          - name: attempts
            value: "1"
      containers:
        - name: sentinel
          command:
            - sh
            - /config/sentinel.sh
          image: valkey/valkey:9.1.2
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: VALKEY_TLS
              value: "false"
            - name: VALKEY_NAME
              value: queue
            - name: VALKEY_REPLICAS
              value: "1"
            - name: VALKEYCLI_AUTH
              valueFrom:
                secretKeyRef:
                  name: queue-password
                  key: password
          ports:
            - name: sentinel
              containerPort: 26379
          livenessProbe:
            exec:
              command:
                - sh
                - /config/live.sh
            periodSeconds: 30
            timeoutSeconds: 10
            failureThreshold: 4
          startupProbe:
            exec:
              command:
                - sh
                - /config/live.sh
            initialDelaySeconds: 4
            periodSeconds: 2
            timeoutSeconds: 10
            failureThreshold: 60
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - name: config
              mountPath: /config
              readOnly: true
            - name: run
              mountPath: /run/valkey
            - name: secrets
              mountPath: /secrets
              readOnly: true
      volumes:
        - name: config
          projected:
            sources:
              - configMap:
                  name: queue-scripts-c8411502e4
              - downwardAPI:
                  items:
                    - path: valkey.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/valkey.conf']
                    - path: users.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/users.conf']
        - name: run
          emptyDir:
            medium: Memory
        - name: secrets
          projected:
            sources:
              - secret:
                  name: queue-password
                  items:
                    - key: password
                      path: password
              - secret:
                  name: queue-password
                  items:
                    - key: password.spare
                      path: password-spare
                  optional: true
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: queue-proxy
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-proxy
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: proxy
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey-proxy
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: proxy
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: queue-proxy
  namespace: valkey
  labels:
    app.kubernetes.io/name: valkey-proxy
    app.kubernetes.io/instance: queue
    app.kubernetes.io/component: proxy
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxSurge: "100%"
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey-proxy
      app.kubernetes.io/instance: queue
      app.kubernetes.io/component: proxy
  template:
    metadata:
      labels:
        app.kubernetes.io/name: valkey-proxy
        app.kubernetes.io/instance: queue
        app.kubernetes.io/component: proxy
      annotations:
        opsynth.dev/scripts: c8411502e4
        opsynth.dev/haproxy.cfg: |
          global
          nbthread 2
          maxconn 10000
          no strict-limits
          hard-stop-after 1s
          tune.lua.bool-sample-conversion normal
          lua-load /config/await.lua
          lua-load /config/login.lua
          defaults
          mode tcp
          timeout connect 2s
          timeout check 667ms
          default-server fall 6
          timeout client 24d
          timeout server 24d
          timeout client-fin 30s
          timeout server-fin 30s
          option clitcpka
          clitcpka-idle 60s
          resolvers cluster
          parse-resolv-conf
          timeout resolve 5s
          hold nx 24d
          hold refused 24d
          hold timeout 24d
          hold other 24d
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: queue
                    app.kubernetes.io/name: valkey-proxy
                    app.kubernetes.io/component: proxy
                topologyKey: kubernetes.io/hostname
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: queue
                    app.kubernetes.io/name: valkey-proxy
                    app.kubernetes.io/component: proxy
                topologyKey: topology.kubernetes.io/zone
      subdomain: queue-proxy
      containers:
        - name: proxy
          command:
            - sh
            - /config/proxy.sh
          image: haproxy:3.2.26
          ports:
            - name: client
              containerPort: 6379
            - name: read
              containerPort: 6380
            - name: health
              containerPort: 8404
          startupProbe:
            httpGet:
              path: /started
              port: 8404
            periodSeconds: 1
            failureThreshold: 3600
          livenessProbe:
            httpGet:
              path: /live
              port: 8404
            periodSeconds: 10
            timeoutSeconds: 5
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: VALKEY_TLS
              value: "false"
            - name: VALKEY_NAME
              value: queue
            - name: VALKEY_REPLICAS
              value: "1"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          volumeMounts:
            - name: config
              mountPath: /config
              readOnly: true
            - name: run
              mountPath: /run/valkey
            - name: secrets
              mountPath: /secrets
              readOnly: true
      volumes:
        - name: config
          projected:
            sources:
              - configMap:
                  name: queue-scripts-c8411502e4
              - downwardAPI:
                  items:
                    - path: haproxy.cfg
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/haproxy.cfg']
        - name: run
          emptyDir:
            medium: Memory
        - name: secrets
          projected:
            sources:
              - secret:
                  name: queue-password
                  items:
                    - key: password
                      path: password
              - secret:
                  name: queue-password
                  items:
                    - key: password.spare
                      path: password-spare
                  optional: true
