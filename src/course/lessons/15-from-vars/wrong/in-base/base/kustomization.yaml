resources:
  - deployment.yaml
  - service.yaml
  - ingress.yaml
replacements:
  - source:
      kind: Service
      name: web
      fieldPath: metadata.name
    targets:
      - select:
          kind: Deployment
        fieldPaths:
          - spec.template.spec.containers.[name=web].args.1
        options:
          delimiter: '='
          index: 1
