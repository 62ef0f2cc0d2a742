---
apiVersion: v1
kind: Namespace
metadata:
  name: valkey-operator
  labels:
    pod-security.kubernetes.io/enforce: restricted
