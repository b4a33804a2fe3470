resources:
  - ../base

commonLabels:
  env: prod
