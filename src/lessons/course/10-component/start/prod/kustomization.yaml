namespace: prod

resources:
  - ../base
