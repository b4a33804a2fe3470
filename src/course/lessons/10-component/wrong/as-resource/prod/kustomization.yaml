namespace: prod

resources:
  - ../base
  - ../components/cache
