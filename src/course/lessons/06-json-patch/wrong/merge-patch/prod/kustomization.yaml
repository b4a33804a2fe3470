resources:
  - ../base

patches:
  - path: tls.yaml
    target:
      kind: Deployment
      name: web
