---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: squash
  namespace: squash-operator
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/component: operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: squash
  namespace: squash-operator
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/component: operator
rules:
  - apiGroups:
      - app.example.com
    resources:
      - squashes
    verbs:
      - get
      - list
      - watch
      - update
  - apiGroups:
      - app.example.com
    resources:
      - squashes/status
      - squashes/finalizers
    verbs:
      - update
  - apiGroups:
      - ""
    resources:
      - serviceaccounts
      - services
    verbs:
      - get
      - list
      - watch
      - create
      - patch
      - delete
  - apiGroups:
      - rbac.authorization.k8s.io
    resources:
      - rolebindings
      - roles
    verbs:
      - get
      - list
      - watch
      - create
      - patch
      - delete
  - apiGroups:
      - apps
    resources:
      - daemonsets
      - deployments
    verbs:
      - get
      - list
      - watch
      - create
      - patch
      - delete
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: squash-leader-election
  namespace: squash-operator
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/component: operator
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - get
      - create
      - update
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: squash
  namespace: squash-operator
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/component: operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: squash
subjects:
  - kind: ServiceAccount
    name: squash
    namespace: squash-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: squash-leader-election
  namespace: squash-operator
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/component: operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: squash-leader-election
subjects:
  - kind: ServiceAccount
    name: squash
    namespace: squash-operator
