resources:
  - ../base

configMapGenerator:
  - name: settings
    behavior: replace
    literals:
      - LOG=warn
