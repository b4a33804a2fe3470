resources:
  - ../base

namePrefix: a-
