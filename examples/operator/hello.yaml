apiVersion: example.cairn.test/v1
kind: Greeting
metadata:
  name: hello
spec:
  name: world
