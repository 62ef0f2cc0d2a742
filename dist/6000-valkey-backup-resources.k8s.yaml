---
apiVersion: v1
kind: Service
metadata:
  name: orders-headless
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
    app.kubernetes.io/component: server
    opsynth.dev/service: headless
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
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
  name: orders
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
    app.kubernetes.io/component: server
spec:
  selector:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
    app.kubernetes.io/component: server
  ports:
    - name: client
      port: 6379
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: orders
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
    app.kubernetes.io/component: server
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey
      app.kubernetes.io/instance: orders
      app.kubernetes.io/component: server
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-0
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
    app.kubernetes.io/component: server
    opsynth.dev/shard: "0"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  replicas: 2
  serviceName: orders-headless
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey
      app.kubernetes.io/instance: orders
      app.kubernetes.io/component: server
      opsynth.dev/shard: "0"
  template:
    metadata:
      labels:
        app.kubernetes.io/name: valkey
        app.kubernetes.io/instance: orders
        app.kubernetes.io/component: server
        opsynth.dev/shard: "0"
      annotations:
        opsynth.dev/scripts: "9d5fe52aa2"
        opsynth.dev/valkey.conf: |
          cluster-node-timeout 10000
          cluster-slot-migration-log-max-len 10
          repl-diskless-sync-delay 0
          appendonly yes
          dir /data
          unixsocket /run/valkey/valkey.sock
          protected-mode no
          cluster-enabled yes
          cluster-allow-replica-migration no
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
                    app.kubernetes.io/instance: orders
                    opsynth.dev/shard: "0"
                topologyKey: kubernetes.io/hostname
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: orders
                    opsynth.dev/shard: "0"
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
                  name: orders-password
                  key: password
            - name: VALKEY_LEAVE_SECONDS
              value: "280"
          ports:
            - name: client
              containerPort: 6379
            - name: cluster-bus
              containerPort: 16379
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
        - name: metrics-exporter
          image: oliver006/redis_exporter:v1.80.0
          env:
            - name: REDIS_ADDR
              value: redis://localhost:6379
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: orders-password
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
                  name: orders-scripts-9d5fe52aa2
              - downwardAPI:
                  items:
                    - path: valkey.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/valkey.conf']
                    - path: users.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/users.conf']
              - configMap:
                  name: orders-config
                  items:
                    - key: shards
                      path: shards
                    - key: replicas
                      path: replicas
              - configMap:
                  name: orders-config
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
                  name: orders-password
                  items:
                    - key: password
                      path: password
              - secret:
                  name: orders-password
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
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-1
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
    app.kubernetes.io/component: server
    opsynth.dev/shard: "1"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  replicas: 2
  serviceName: orders-headless
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey
      app.kubernetes.io/instance: orders
      app.kubernetes.io/component: server
      opsynth.dev/shard: "1"
  template:
    metadata:
      labels:
        app.kubernetes.io/name: valkey
        app.kubernetes.io/instance: orders
        app.kubernetes.io/component: server
        opsynth.dev/shard: "1"
      annotations:
        opsynth.dev/scripts: "9d5fe52aa2"
        opsynth.dev/valkey.conf: |
          cluster-node-timeout 10000
          cluster-slot-migration-log-max-len 10
          repl-diskless-sync-delay 0
          appendonly yes
          dir /data
          unixsocket /run/valkey/valkey.sock
          protected-mode no
          cluster-enabled yes
          cluster-allow-replica-migration no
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
                    app.kubernetes.io/instance: orders
                    opsynth.dev/shard: "1"
                topologyKey: kubernetes.io/hostname
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: orders
                    opsynth.dev/shard: "1"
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
                  name: orders-password
                  key: password
            - name: VALKEY_LEAVE_SECONDS
              value: "280"
          ports:
            - name: client
              containerPort: 6379
            - name: cluster-bus
              containerPort: 16379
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
        - name: metrics-exporter
          image: oliver006/redis_exporter:v1.80.0
          env:
            - name: REDIS_ADDR
              value: redis://localhost:6379
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: orders-password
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
                  name: orders-scripts-9d5fe52aa2
              - downwardAPI:
                  items:
                    - path: valkey.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/valkey.conf']
                    - path: users.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/users.conf']
              - configMap:
                  name: orders-config
                  items:
                    - key: shards
                      path: shards
                    - key: replicas
                      path: replicas
              - configMap:
                  name: orders-config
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
                  name: orders-password
                  items:
                    - key: password
                      path: password
              - secret:
                  name: orders-password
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
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-2
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey
    app.kubernetes.io/instance: orders
    app.kubernetes.io/component: server
    opsynth.dev/shard: "2"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  replicas: 2
  serviceName: orders-headless
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey
      app.kubernetes.io/instance: orders
      app.kubernetes.io/component: server
      opsynth.dev/shard: "2"
  template:
    metadata:
      labels:
        app.kubernetes.io/name: valkey
        app.kubernetes.io/instance: orders
        app.kubernetes.io/component: server
        opsynth.dev/shard: "2"
      annotations:
        opsynth.dev/scripts: "9d5fe52aa2"
        opsynth.dev/valkey.conf: |
          cluster-node-timeout 10000
          cluster-slot-migration-log-max-len 10
          repl-diskless-sync-delay 0
          appendonly yes
          dir /data
          unixsocket /run/valkey/valkey.sock
          protected-mode no
          cluster-enabled yes
          cluster-allow-replica-migration no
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
                    app.kubernetes.io/instance: orders
                    opsynth.dev/shard: "2"
                topologyKey: kubernetes.io/hostname
            - weight: 100
              podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/instance: orders
                    opsynth.dev/shard: "2"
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
                  name: orders-password
                  key: password
            - name: VALKEY_LEAVE_SECONDS
              value: "280"
          ports:
            - name: client
              containerPort: 6379
            - name: cluster-bus
              containerPort: 16379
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
        - name: metrics-exporter
          image: oliver006/redis_exporter:v1.80.0
          env:
            - name: REDIS_ADDR
              value: redis://localhost:6379
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: orders-password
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
                  name: orders-scripts-9d5fe52aa2
              - downwardAPI:
                  items:
                    - path: valkey.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/valkey.conf']
                    - path: users.conf
                      fieldRef:
                        fieldPath: metadata.annotations['opsynth.dev/users.conf']
              - configMap:
                  name: orders-config
                  items:
                    - key: shards
                      path: shards
                    - key: replicas
                      path: replicas
              - configMap:
                  name: orders-config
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
                  name: orders-password
                  items:
                    - key: password
                      path: password
              - secret:
                  name: orders-password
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
apiVersion: batch/v1
kind: CronJob
metadata:
  name: orders-backup
  namespace: valkey-backup
  labels:
    app.kubernetes.io/name: valkey-backup
    app.kubernetes.io/part-of: orders
spec:
  schedule: "0 3 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/name: valkey-backup
        app.kubernetes.io/part-of: orders
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: 3600
      template:
        metadata:
          labels:
            app.kubernetes.io/name: valkey-backup
            app.kubernetes.io/part-of: orders
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            fsGroupChangePolicy: OnRootMismatch
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
            runAsUser: 999
            runAsGroup: 999
            fsGroup: 999
          initContainers:
            - name: client
              image: rclone/rclone:1.73.3
              command:
                - sh
                - /scripts/copy-client.sh
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
                - name: scripts
                  mountPath: /scripts
                  readOnly: true
                - name: client
                  mountPath: /client
          containers:
            - name: backup
              image: valkey/valkey:9.1.2
              command:
                - sh
                - /scripts/backup.sh
              env:
                - name: POD_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
                - name: CLUSTER
                  value: valkey-backup/orders
                - name: VALKEY_HOST
                  value: orders.valkey-backup.svc
                - name: VALKEY_PORT
                  value: "6379"
                - name: REASON
                  value: schedule
                - name: KEEP
                  value: "14"
                - name: VALKEY_USER
                  value: default
                - name: VALKEYCLI_AUTH
                  valueFrom:
                    secretKeyRef:
                      name: orders-password
                      key: password
                - name: STORE
                  value: store:backups/production
                - name: SSL_CERT_FILE
                  value: /client/authorities.crt
                - name: RCLONE_CONFIG_STORE_TYPE
                  value: s3
                - name: RCLONE_CONFIG_STORE_PROVIDER
                  value: Other
                - name: RCLONE_CONFIG_STORE_ENDPOINT
                  value: https://s3.example.com
                - name: RCLONE_CONFIG_STORE_REGION
                  value: us-east-1
                - name: RCLONE_CONFIG_STORE_NO_CHECK_BUCKET
                  value: "true"
                - name: RCLONE_CONFIG_STORE_ACCESS_KEY_ID
                  valueFrom:
                    secretKeyRef:
                      name: backup-credentials
                      key: AWS_ACCESS_KEY_ID
                - name: RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY
                  valueFrom:
                    secretKeyRef:
                      name: backup-credentials
                      key: AWS_SECRET_ACCESS_KEY
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
                - name: scripts
                  mountPath: /scripts
                  readOnly: true
                - name: work
                  mountPath: /work
                - name: client
                  mountPath: /client
                  readOnly: true
          volumes:
            - name: scripts
              configMap:
                name: orders-backup
            - name: work
              emptyDir: {}
            - name: client
              emptyDir: {}
