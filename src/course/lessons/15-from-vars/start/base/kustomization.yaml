resources:
  - deployment.yaml
  - service.yaml
  - ingress.yaml
vars:
  - name: SERVICE
    objref:
      apiVersion: v1
      kind: Service
      name: web
