---
apiVersion: v1
kind: Service
metadata:
  name: squash-server
  namespace: squash-direct
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: squash
    app.kubernetes.io/component: server
spec:
  selector:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: squash
    app.kubernetes.io/component: server
  ports:
    - name: http-squash-api
      port: 80
      targetPort: http-squash-api
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: squash-server
  namespace: squash-direct
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: squash
    app.kubernetes.io/component: server
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: squash
      app.kubernetes.io/instance: squash
      app.kubernetes.io/component: server
  template:
    metadata:
      labels:
        app.kubernetes.io/name: squash
        app.kubernetes.io/instance: squash
        app.kubernetes.io/component: server
    spec:
      serviceAccountName: squash-server
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
        runAsUser: 65534
        runAsGroup: 65534
      nodeSelector:
        kubernetes.io/os: linux
      containers:
        - name: server
          image: soloio/squash-server:v0.2.1
          ports:
            - name: http-squash-api
              containerPort: 8080
          readinessProbe:
            tcpSocket:
              port: http-squash-api
            periodSeconds: 5
          livenessProbe:
            tcpSocket:
              port: http-squash-api
            periodSeconds: 10
            failureThreshold: 6
          resources:
            requests:
              cpu: 10m
              memory: 32Mi
            limits:
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: squash-client
  namespace: squash-direct
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: squash
    app.kubernetes.io/component: client
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: squash
      app.kubernetes.io/instance: squash
      app.kubernetes.io/component: client
  template:
    metadata:
      labels:
        app.kubernetes.io/name: squash
        app.kubernetes.io/instance: squash
        app.kubernetes.io/component: client
    spec:
      serviceAccountName: squash-client
      automountServiceAccountToken: false
      hostPID: true
      nodeSelector:
        kubernetes.io/os: linux
        example.com/debugging: allowed
      containers:
        - name: client
          image: soloio/squash-client:v0.2.1
          env:
            - name: SERVERURL
              value: http://squash-server.squash-direct.svc
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: HOST_ADDR
              value: $(POD_NAME).$(POD_NAMESPACE)
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          resources:
            requests:
              cpu: 10m
              memory: 64Mi
          securityContext:
            privileged: true
          volumeMounts:
            - name: cri-socket
              mountPath: /var/run/cri.sock
      volumes:
        - name: cri-socket
          hostPath:
            path: /var/run/crio/crio.sock
            type: Socket
