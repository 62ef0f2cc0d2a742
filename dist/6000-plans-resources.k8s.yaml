---
apiVersion: v1
kind: Service
metadata:
  name: site
  namespace: plans
spec:
  selector:
    app.kubernetes.io/name: site
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: site
  namespace: plans
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: site
  template:
    metadata:
      labels:
        app.kubernetes.io/name: site
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 1
      containers:
        - name: main
          image: busybox:1.35
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
          command:
            - httpd
            - -f
            - -p
            - "8080"
            - -h
            - /pages
          readinessProbe:
            httpGet:
              path: /
              port: 8080
            periodSeconds: 2
          volumeMounts:
            - name: pages
              mountPath: /pages
      volumes:
        - name: pages
          configMap:
            name: site
