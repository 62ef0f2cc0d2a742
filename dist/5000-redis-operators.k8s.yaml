---
apiVersion: v1
kind: Service
metadata:
  name: redis-operator-metrics
  namespace: redis
  labels:
    app.kubernetes.io/name: redis-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.26.0"
spec:
  selector:
    app.kubernetes.io/name: redis-operator
    app.kubernetes.io/component: operator
  ports:
    - name: metrics
      port: 8080
      targetPort: metrics
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: redis-operator
  namespace: redis
  labels:
    app.kubernetes.io/name: redis-operator
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.26.0"
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: redis-operator
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: redis-operator
        app.kubernetes.io/component: operator
        app.kubernetes.io/version: "0.26.0"
    spec:
      serviceAccountName: redis-operator
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 10
      containers:
        - name: manager
          image: quay.io/opstree/redis-operator:v0.26.0
          command:
            - /operator
            - manager
          args:
            - --leader-elect
            - --metrics-bind-address=:8080
          env:
            - name: ENABLE_WEBHOOKS
              value: "false"
            - name: WATCH_NAMESPACE
              value: redis
          ports:
            - name: health
              containerPort: 8081
            - name: metrics
              containerPort: 8080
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
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
            limits:
              memory: 512Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
