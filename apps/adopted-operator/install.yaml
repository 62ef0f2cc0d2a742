# The install file of a made-up operator, as its project would publish it.
apiVersion: v1
kind: Namespace
metadata:
  name: greeter-system
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greetings.greeter.example.com
spec:
  group: greeter.example.com
  scope: Namespaced
  names: { kind: Greeting, plural: greetings }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [text]
              properties:
                text: { type: string, maxLength: 80 }
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: greeter
  namespace: greeter-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: greeter
rules:
  - apiGroups: [greeter.example.com]
    resources: [greetings]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: greeter
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: greeter }
subjects:
  - { kind: ServiceAccount, name: greeter, namespace: greeter-system }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: greeter
  namespace: greeter-system
spec:
  selector:
    matchLabels: { app: greeter }
  template:
    metadata:
      labels: { app: greeter }
    spec:
      serviceAccountName: greeter
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: manager
          image: registry.example.com/greeter/operator:1.0.0
          args: [--leader-election-namespace=greeter-system]
          ports:
            - { name: health, containerPort: 8081 }
          readinessProbe:
            httpGet: { path: /readyz, port: health }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
