---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: redis-operator
  namespace: redis
  labels:
    app.kubernetes.io/name: redis-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.26.0"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: redis.redis.redis.opstreelabs.in-admin
  labels:
    app.kubernetes.io/name: redis-operator
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redis
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
      - deletecollection
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redisclusters
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
      - deletecollection
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redisreplications
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
      - deletecollection
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redissentinels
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
  name: redis.redis.redis.opstreelabs.in-edit
  labels:
    app.kubernetes.io/name: redis-operator
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redis
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redisclusters
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redisreplications
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
      - delete
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redissentinels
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
  name: redis.redis.redis.opstreelabs.in-view
  labels:
    app.kubernetes.io/name: redis-operator
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redis
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redisclusters
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redisreplications
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redissentinels
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: redis-operator
  namespace: redis
  labels:
    app.kubernetes.io/name: redis-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.26.0"
rules:
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redis
      - redisclusters
      - redisreplications
      - redissentinels
    verbs:
      - get
      - list
      - watch
      - update
  - apiGroups:
      - redis.redis.opstreelabs.in
    resources:
      - redis/status
      - redis/finalizers
      - redisclusters/status
      - redisclusters/finalizers
      - redisreplications/status
      - redisreplications/finalizers
      - redissentinels/status
      - redissentinels/finalizers
    verbs:
      - update
  - apiGroups:
      - apps
    resources:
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
      - create
      - update
      - delete
  - apiGroups:
      - ""
    resources:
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
      - pods
    verbs:
      - get
      - list
      - patch
  - apiGroups:
      - ""
    resources:
      - pods/exec
    verbs:
      - create
  - apiGroups:
      - ""
    resources:
      - persistentvolumeclaims
    verbs:
      - list
      - update
      - delete
  - apiGroups:
      - ""
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: redis-operator-leader-election
  namespace: redis
  labels:
    app.kubernetes.io/name: redis-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.26.0"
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
  name: redis-operator
  namespace: redis
  labels:
    app.kubernetes.io/name: redis-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.26.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: redis-operator
subjects:
  - kind: ServiceAccount
    name: redis-operator
    namespace: redis
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: redis-operator-leader-election
  namespace: redis
  labels:
    app.kubernetes.io/name: redis-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.26.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: redis-operator-leader-election
subjects:
  - kind: ServiceAccount
    name: redis-operator
    namespace: redis
