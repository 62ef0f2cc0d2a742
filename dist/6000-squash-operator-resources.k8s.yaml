---
apiVersion: app.example.com/v1alpha1
kind: Squash
metadata:
  name: squash
  namespace: squash-operator
spec:
  server:
    image: soloio/squash-server:v0.2.1
  client:
    image: soloio/squash-client:v0.2.1
  criSocket: /run/containerd/containerd.sock
