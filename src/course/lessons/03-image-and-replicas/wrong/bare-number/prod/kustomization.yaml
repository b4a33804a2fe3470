resources:
  - ../base

images:
  - name: web
    newTag: 2.0

replicas:
  - name: web
    count: 3
