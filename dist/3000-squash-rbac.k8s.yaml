---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: debuggers
  namespace: squash
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: debuggers
    app.kubernetes.io/component: debugger
rules:
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - pods/ephemeralcontainers
    verbs:
      - patch
  - apiGroups:
      - ""
    resources:
      - pods/attach
      - pods/portforward
    verbs:
      - create
      - get
  - apiGroups:
      - ""
    resources:
      - configmaps
    resourceNames:
      - debuggers-debug-profiles
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: debuggers
  namespace: squash
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: debuggers
    app.kubernetes.io/component: debugger
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: debuggers
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: payments-developers
