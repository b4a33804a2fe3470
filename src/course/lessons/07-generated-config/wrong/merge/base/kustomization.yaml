resources:
  - deployment.yaml
  - service.yaml
  - ingress.yaml
  - configmap.yaml

configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - LOG=info
      - THEME=dark
