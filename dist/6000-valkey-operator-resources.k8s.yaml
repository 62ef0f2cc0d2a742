---
apiVersion: valkey.io/v1alpha1
kind: ValkeyCluster
metadata:
  name: sessions
  namespace: valkey-operator
spec:
  shards: 3
  replicas: 1
  resources:
    requests:
      cpu: 100m
      memory: 256Mi
    limits:
      memory: 256Mi
  config:
    maxmemory: "180mb"
    maxmemory-policy: allkeys-lru
  users:
    - name: default
      permissions: "+@all ~* &*"
      passwordSecret:
        name: sessions-password
        keys:
          - password
  exporter:
    enabled: true
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
          - ALL
      readOnlyRootFilesystem: true
  scheduling:
    node:
      spread:
        shard:
          mode: Preferred
    zone:
      spread:
        shard:
          mode: Preferred
  podSecurityContext:
    runAsNonRoot: true
    seccompProfile:
      type: RuntimeDefault
    runAsUser: 999
    runAsGroup: 999
    fsGroup: 999
  containers:
    - name: server
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
            - ALL
        readOnlyRootFilesystem: true
      env:
        - name: TZ
          value: UTC
      readinessProbe:
        periodSeconds: 2
