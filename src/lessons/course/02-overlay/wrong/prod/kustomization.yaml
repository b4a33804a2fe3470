resources:
  - ../base/deployment.yaml

namespace: prod
namePrefix: prod-
