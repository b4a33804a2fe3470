resources:
  - ../base

components:
  - ../components/ha
