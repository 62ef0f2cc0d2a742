---
apiVersion: greeter.example.com/v1
kind: Greeting
metadata:
  name: hello
  namespace: adopted-operator
spec:
  text: Hello
