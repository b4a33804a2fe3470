namePrefix: prod-
resources:
  - ../base
replacements:
  - source:
      kind: Service
      name: web
      fieldPath: metadata.name
    targets:
      - select:
          kind: Deployment
        fieldPaths:
          - spec.template.spec.containers.*.env.[name=API].value
        options:
          delimiter: /
          index: 2
