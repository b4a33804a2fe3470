# The production overlay.
resources:
  - ../base

namespace: prod
namePrefix: prod-
