apiVersion: example.com/v1
kind: Monitor
metadata:
  name: web
spec:
  interval: 10s
