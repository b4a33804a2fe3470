build: prod
editable:
  - components/cache/kustomization.yaml
  - prod/kustomization.yaml
  - staging/kustomization.yaml
  - dev/kustomization.yaml
checks:
  - text: '`prod` has the Service `cache` and the variable `CACHE`'
    expected: &cache
      - {kind: Service, metadata: {name: cache}}
      - kind: Deployment
        metadata: {name: web}
        spec: {template: {spec: {containers: [{name: web, env: [{name: CACHE}]}]}}}
  - text: So does `staging`
    in: staging
    expected: *cache
  - text: '`dev` has neither'
    in: dev
    present: Deployment/web
    absent:
      - Service/cache
      - &variable Deployment/web/spec.template.spec.containers.[name=web].env.[name=CACHE]
hints:
  - text: A component cannot go under `resources`, where each folder is built on its own. List it under `components`.
    wrong: as-resource
    any:
      - {in: prod, problem: component-misplaced, setting: {resources: ../components/cache}}
      - {in: staging, problem: component-misplaced, setting: {resources: ../components/cache}}
  - text: The Service is there, but not the variable. List `env.yaml` under `patches` in the component.
    any:
      - {in: prod, present: Service/cache, absent: *variable}
      - {in: staging, present: Service/cache, absent: *variable}
