namespace: dev

resources:
  - ../base
