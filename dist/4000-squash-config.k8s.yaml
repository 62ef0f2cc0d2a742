---
apiVersion: v1
kind: ConfigMap
metadata:
  name: debuggers-debug-profiles
  namespace: squash
  labels:
    app.kubernetes.io/name: squash
    app.kubernetes.io/instance: debuggers
    app.kubernetes.io/component: debug-profiles
data:
  profiles.json: |
    {
      "version": 1,
      "profiles": {
        "dlv": {
          "debugger": "dlv",
          "port": 2345,
          "image": "registry.example.com/tools/delve:1.25",
          "sourceRoot": "/src"
        },
        "gdb": {
          "debugger": "gdb",
          "port": 2159
        },
        "node": {
          "debugger": "node",
          "port": 9229,
          "sourceRoot": "/app"
        },
        "java": {
          "debugger": "java",
          "port": 5005
        },
        "debugpy": {
          "debugger": "debugpy",
          "port": 5678
        }
      }
    }
