build: base
editable: [base/kustomization.yaml, base/configmap.yaml]
deletes: base/configmap.yaml
checks:
  - text: There is one ConfigMap, `settings-` and a hash
    expected: {kind: ConfigMap, metadata: {name: settings-<hash>}}
    count: {ConfigMap/*: 1}
  - text: It has `LOG` and `THEME`
    present: [ConfigMap/*/data.LOG, ConfigMap/*/data.THEME]
  - text: The Deployment uses the hashed name
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, envFrom: [{configMapRef: {name: settings-<hash>}}]}]}}}
hints:
  - text: A generator that merges into a plain ConfigMap adds no hash. Drop `behavior`, and take `configmap.yaml` out of `resources`.
    wrong: merge
    problem: merge-adds-no-hash
  - text: 'Take `configmap.yaml` out of `resources`: the generator makes `settings` now.'
    any:
      - problem: generator-name-taken
      - {problem: resource-not-found, line: configmap.yaml}
  - text: A literal is one piece of text with an equals sign, such as `LOG=info`. It has no colon.
    problem: literal-is-a-mapping
  - text: There is nothing to merge into once `configmap.yaml` is out. Drop `behavior`.
    builds: false
    setting: configMapGenerator.0.behavior
  - text: That makes a Secret. For a ConfigMap, the field is `configMapGenerator`.
    present: Secret/*
  - text: 'The Deployment asks for `settings`, so the generator needs `name: settings`. kustomize adds the hash itself.'
    builds: true
    setting: configMapGenerator.0.name
    not:
      setting: {configMapGenerator.0.name: settings}
  - text: The ConfigMap is gone, but the Deployment still needs it. Now add the `configMapGenerator`.
    present: Deployment/web
    absent: ConfigMap/*
  - text: The name has no hash. Take out `disableNameSuffixHash`.
    present: ConfigMap/settings
    setting: configMapGenerator.0
  - text: 'The ConfigMap needs both keys, in capitals: `LOG=info` and `THEME=dark`, each as an item under `literals`.'
    present: ConfigMap/settings-<hash>
    not:
      present: [ConfigMap/*/data.LOG, ConfigMap/*/data.THEME]
