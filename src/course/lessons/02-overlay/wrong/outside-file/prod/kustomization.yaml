namespace: prod

resources:
  - ../base/deployment.yaml
