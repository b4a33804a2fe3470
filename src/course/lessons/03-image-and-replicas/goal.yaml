build: prod
editable: [prod/kustomization.yaml, base/deployment.yaml]
shows: Deployment
checks:
  - text: '`prod` runs `web:2.0`'
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, image: 'web:2.0'}]}}}
  - text: '`prod` has 3 replicas'
    expected: {kind: Deployment, metadata: {name: web}, spec: {replicas: 3}}
  - text: '`base` keeps `web:1.0` and 1 replica'
    in: base
    sameAs: start
hints:
  - text: "To YAML, a bare `2.0` is a number, and a tag must be text. Put it in quotes: `'2.0'`."
    wrong: bare-number
    problem: value-not-a-string
    line: newTag
  - text: That changes the base, and so every overlay that uses it. Undo it, and make the change in `prod`.
    in: base
    not: {sameAs: start}
