resources:
  - '*.yaml'
