build: prod
editable: prod/kustomization.yaml
shows: Deployment
checks:
  - text: '`web` calls `http://prod-web/api`'
    expected: &web
      kind: Deployment
      metadata: {name: prod-web}
      spec: {template: {spec: {containers: [{name: web, env: [{name: API, value: 'http://prod-web/api'}]}]}}}
  - text: '`worker` calls `http://prod-web/jobs`'
    expected:
      kind: Deployment
      metadata: {name: prod-web}
      spec: {template: {spec: {containers: [{name: worker, env: [{name: API, value: 'http://prod-web/jobs'}]}]}}}
  - text: Replacements write both
    origin:
      Deployment/*/spec.template.spec.containers.[name=web].env.[name=API].value: {by: replacements}
      Deployment/*/spec.template.spec.containers.[name=worker].env.[name=API].value: {by: replacements}
hints:
  - text: There is an empty piece between the two slashes of `//`, and it counts. The pieces are `http:`, nothing, `web` and `api`.
    wrong: index-1
    expected: {env: [{name: API, value: 'http:/prod-web/web/api'}]}
  - text: Without an `index`, the first piece is replaced. The name of the Service comes later in the URL.
    expected: {env: [{name: API, value: prod-web//web/api}]}
  - text: '`web` is right. The path still picks that one container: use `*` there.'
    wrong: one-container
    expected:
      - *web
      - {env: [{name: API, value: 'http://web/jobs'}]}
