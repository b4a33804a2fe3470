namespace: staging

resources:
  - ../base
