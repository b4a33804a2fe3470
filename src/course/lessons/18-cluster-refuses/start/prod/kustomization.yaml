resources:
  - ../base

configMapGenerator:
  - name: settings
    literals:
      - mode=live

patches:
  - path: env.yaml
