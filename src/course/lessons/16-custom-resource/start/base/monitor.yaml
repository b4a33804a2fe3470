apiVersion: example.com/v1
kind: Monitor
metadata:
  name: web
spec:
  interval: 60s
  checks:
    - name: home
      path: /
      timeout: 5s
    - name: search
      path: /search
      timeout: 5s
