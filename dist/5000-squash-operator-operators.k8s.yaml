---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: squash
  namespace: squash-operator
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/component: operator
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: squash
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: squash
        app.kubernetes.io/component: operator
    spec:
      serviceAccountName: squash
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      volumes:
        - name: tmp
          emptyDir: {}
        - name: ansible-home
          emptyDir: {}
      containers:
        - name: manager
          args:
            - --leader-elect
            - --leader-election-id=squash
            - --health-probe-bind-address=:6789
            - --metrics-bind-address=0
            - --max-concurrent-reconciles=2
          env:
            - name: WATCH_NAMESPACE
              value: squash-operator
            - name: ANSIBLE_GATHERING
              value: explicit
          ports:
            - name: health
              containerPort: 6789
          livenessProbe:
            httpGet:
              path: /healthz
              port: health
            periodSeconds: 20
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet:
              path: /readyz
              port: health
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 50m
              memory: 256Mi
            limits:
              memory: 768Mi
          volumeMounts:
            - name: tmp
              mountPath: /tmp
            - name: ansible-home
              mountPath: /opt/ansible/.ansible
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          image: registry.example.com/platform/squash-operator:0.1.0
