---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: websites.sites.example.com-admin
  labels:
    app.kubernetes.io/name: websites
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups:
      - sites.example.com
    resources:
      - websites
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
  name: websites.sites.example.com-edit
  labels:
    app.kubernetes.io/name: websites
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups:
      - sites.example.com
    resources:
      - websites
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
  name: websites.sites.example.com-view
  labels:
    app.kubernetes.io/name: websites
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups:
      - sites.example.com
    resources:
      - websites
    verbs:
      - get
      - list
      - watch
