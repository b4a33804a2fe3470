build: prod
editable: prod/kustomization.yaml
release: 5.8.1
checks:
  - text: '`HOST` is `db.prod`'
    expected: &host {kind: ConfigMap, metadata: {name: db-<hash>}, data: {HOST: db.prod}}
  - text: '`PORT` still comes from the component'
    origin: &port {ConfigMap/*/data.PORT: components/db}
  - text: The Deployment uses `db-` and a hash
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, envFrom: [{configMapRef: {name: db-<hash>}}]}]}}}
    count: {ConfigMap/*: 1}
hints:
  - text: 'No `behavior` can help: this generator runs before the component has made `db`. Remove it, and use a patch.'
    wrong: other-behavior
    builds: false
    setting: configMapGenerator.0
    not:
      setting: {configMapGenerator.0.behavior: merge}
  - text: The patch is there, but the generator still runs first, and fails. Remove all of `configMapGenerator`.
    problem: merge-before-component
    setting: patches.0
  - text: 'All that follows `patch: |` is the text of the patch, so indent it further than the word `patch`.'
    problem: [unknown-field, yaml-syntax]
    line: ['apiVersion:', 'kind:', 'data:']
  - text: The patch is text inside the kustomization, so it needs a `|` after `patch:`.
    problem: inline-patch-not-text
  - text: A patch finds its resource by `apiVersion`, `kind` and `name`. These are `v1`, `ConfigMap` and `db`, with no hash.
    problem: patch-target-missing
  - text: 'In a patch, `data` is a mapping: write `HOST: db.prod`, with a colon and a space.'
    problem: wrong-shape
    line: data
  - text: 'Keep the component under `components`: it brings `PORT`, and makes the Deployment read `db`.'
    builds: true
    not: {setting: components.0}
  - text: It builds, but nothing changes `HOST` now. Add the patch from the text.
    expected: {kind: ConfigMap, data: {HOST: localhost}}
    not: {setting: patches.0}
  - text: '`HOST` is not `db.prod` yet. In the patch, `data` starts in the same column as `metadata`, and has `HOST: db.prod` under it.'
    not: {expected: *host}
  - text: Leave `PORT` out of your change, so that it still comes from the component.
    not: {origin: *port}
