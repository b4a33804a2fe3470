resources:
  - ../team-a
  - ../team-b

namePrefix: a-
