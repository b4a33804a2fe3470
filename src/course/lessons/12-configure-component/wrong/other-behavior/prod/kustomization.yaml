resources:
  - ../base

components:
  - ../components/db

configMapGenerator:
  - name: db
    literals:
      - HOST=db.prod
