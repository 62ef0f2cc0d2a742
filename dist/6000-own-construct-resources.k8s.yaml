---
apiVersion: sites.example.com/v1
kind: Website
metadata:
  name: docs
  namespace: own-construct
spec:
  image: nginxinc/nginx-unprivileged:1.27
  replicas: 2
  resources:
    limits:
      memory: 64Mi
