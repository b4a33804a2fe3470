build: prod
editable: prod/kustomization.yaml
checks:
  - text: '`LOG` is `warn`'
    expected: &warns {kind: ConfigMap, metadata: {name: settings-<hash>}, data: {LOG: warn}}
  - text: '`THEME` still comes from the base'
    origin: {ConfigMap/settings-<hash>/data.THEME: base}
  - text: The hash differs from the base’s
    expected: *warns
    count: {ConfigMap/*: 1}
  - text: The Deployment uses the new name
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, envFrom: [{configMapRef: {name: settings-<hash>}}]}]}}}
hints:
  - text: '`THEME` is gone: `replace` throws away the keys of the base. `merge` keeps them.'
    wrong: replace
    count: {ConfigMap/*: 1}
    absent: ConfigMap/*/data.THEME
  - text: A copy of `THEME` would not follow the base when that changes. Leave it out, and let `merge` bring it in.
    origin: {ConfigMap/*/data.THEME: prod}
  - text: 'The field has the American spelling: `behavior`.'
    problem: unknown-field
    line: behaviour
  - text: Check the indent. `behavior` belongs to the generator, so it starts in the same column as `name`.
    any:
      - problem: yaml-syntax
      - {problem: [unknown-field, literal-is-a-mapping], line: 'behavior:'}
  - text: '`create` is the default, so it changes nothing. You need the behavior that combines your keys with those of the base.'
    setting: {configMapGenerator.0.behavior: create}
  - text: kustomize knows `create`, `merge` and `replace`, in lower case. It treats any other word as `create`.
    problem: generator-name-taken
    setting: configMapGenerator.0.behavior
  - text: 'With another name, this is a second ConfigMap, and the Deployment does not read it. Keep `name: settings`, and add a `behavior`.'
    count: {ConfigMap/*: 2}
  - text: It builds, but `LOG` is not `warn`. Keep the generator in `prod`, with `LOG=warn` under `literals`.
    present: Deployment/web
    not: {expected: *warns}
