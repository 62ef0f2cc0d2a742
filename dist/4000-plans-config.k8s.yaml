---
apiVersion: v1
kind: ConfigMap
metadata:
  name: site
  namespace: plans
data:
  index.html: Hello
