resources:
  - ../base

namePrefix: b-
