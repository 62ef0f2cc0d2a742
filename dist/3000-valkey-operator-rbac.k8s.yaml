---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: valkey-operator
  namespace: valkey-operator
  labels:
    app.kubernetes.io/name: valkey-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.5.0"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: valkeyclusters.valkey.io-admin
  labels:
    app.kubernetes.io/name: valkey-operator
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups:
      - valkey.io
    resources:
      - valkeyclusters
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
      - deletecollection
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: valkeyclusters.valkey.io-edit
  labels:
    app.kubernetes.io/name: valkey-operator
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups:
      - valkey.io
    resources:
      - valkeyclusters
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: valkeyclusters.valkey.io-view
  labels:
    app.kubernetes.io/name: valkey-operator
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups:
      - valkey.io
    resources:
      - valkeyclusters
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: valkey-operator
  namespace: valkey-operator
  labels:
    app.kubernetes.io/name: valkey-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.5.0"
rules:
  - apiGroups:
      - valkey.io
    resources:
      - valkeyclusters
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - valkey.io
    resources:
      - valkeynodes
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - valkey.io
    resources:
      - valkeyclusters/status
      - valkeynodes/status
    verbs:
      - patch
  - apiGroups:
      - valkey.io
    resources:
      - valkeyclusters/finalizers
      - valkeynodes/finalizers
    verbs:
      - update
  - apiGroups:
      - ""
    resources:
      - configmaps
      - secrets
      - services
    verbs:
      - get
      - list
      - watch
      - create
      - update
  - apiGroups:
      - ""
    resources:
      - persistentvolumeclaims
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - apps
    resources:
      - deployments
      - statefulsets
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - policy
    resources:
      - poddisruptionbudgets
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - events.k8s.io
    resources:
      - events
    verbs:
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: valkey-operator-leader-election
  namespace: valkey-operator
  labels:
    app.kubernetes.io/name: valkey-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.5.0"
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
  name: valkey-operator
  namespace: valkey-operator
  labels:
    app.kubernetes.io/name: valkey-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.5.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: valkey-operator
subjects:
  - kind: ServiceAccount
    name: valkey-operator
    namespace: valkey-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: valkey-operator-leader-election
  namespace: valkey-operator
  labels:
    app.kubernetes.io/name: valkey-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.5.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: valkey-operator-leader-election
subjects:
  - kind: ServiceAccount
    name: valkey-operator
    namespace: valkey-operator
