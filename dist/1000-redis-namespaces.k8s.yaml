---
apiVersion: v1
kind: Namespace
metadata:
  name: redis
  labels:
    pod-security.kubernetes.io/enforce: restricted
