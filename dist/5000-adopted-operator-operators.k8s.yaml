---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: greeter
  namespace: adopted-operator
spec:
  selector:
    matchLabels:
      app: greeter
  template:
    metadata:
      labels:
        app: greeter
    spec:
      serviceAccountName: greeter
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: manager
          image: mirror.example.com/greeter/operator:1.0.0
          args:
            - --leader-election-namespace=adopted-operator
          ports:
            - name: health
              containerPort: 8081
          readinessProbe:
            httpGet:
              path: /readyz
              port: health
            periodSeconds: 2
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
          env:
            - name: TZ
              value: UTC
