---
apiVersion: v1
kind: Service
metadata:
  name: valkey-operator-metrics
  namespace: valkey-operator
  labels:
    app.kubernetes.io/name: valkey-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.5.0"
spec:
  selector:
    app.kubernetes.io/name: valkey-operator
    app.kubernetes.io/component: operator
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: valkey-operator
  namespace: valkey-operator
  labels:
    app.kubernetes.io/name: valkey-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.5.0"
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: valkey-operator
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: valkey-operator
        app.kubernetes.io/component: operator
        app.kubernetes.io/version: "0.5.0"
    spec:
      serviceAccountName: valkey-operator
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
        runAsUser: 65532
      terminationGracePeriodSeconds: 10
      containers:
        - name: manager
          image: ghcr.io/valkey-io/valkey-operator:v0.5.0
          command:
            - /manager
            - --leader-elect
            - --health-probe-bind-address=:8081
            - --metrics-bind-address=:8080
            - --metrics-secure=false
            - --watch-namespace=valkey-operator
          ports:
            - name: health
              containerPort: 8081
            - name: metrics
              containerPort: 8080
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
            limits:
              memory: 256Mi
          livenessProbe:
            httpGet:
              path: /healthz
              port: health
            initialDelaySeconds: 15
            periodSeconds: 20
          readinessProbe:
            httpGet:
              path: /readyz
              port: health
            periodSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
