---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: squash-server
  namespace: squash-direct
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: squash
    app.kubernetes.io/component: server
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: squash-client
  namespace: squash-direct
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: squash
    app.kubernetes.io/component: client
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: squash-server
  namespace: squash-direct
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: squash
    app.kubernetes.io/component: server
rules:
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: squash-server
  namespace: squash-direct
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: squash
    app.kubernetes.io/component: server
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: squash-server
subjects:
  - kind: ServiceAccount
    name: squash-server
    namespace: squash-direct
