resources:
  - ../base
patches:
  - path: monitor.yaml
