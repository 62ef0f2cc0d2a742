---
apiVersion: v1
kind: Namespace
metadata:
  name: squash-direct
  labels:
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/warn: privileged
