build: prod
editable: prod/env.yaml
shows: Deployment
checks:
  - text: '`MODE` comes from the ConfigMap'
    expected:
      kind: Deployment
      metadata: {name: web}
      spec:
        template:
          spec:
            containers:
              - name: web
                env: [{name: MODE, valueFrom: {configMapKeyRef: {name: settings-<hash>, key: mode}}}]
  - text: '`MODE` has no `value` beside it'
    present: Deployment/web/spec.template.spec.containers.[name=web].env.[name=MODE].valueFrom
    absent: Deployment/web/spec.template.spec.containers.[name=web].env.[name=MODE].value
hints:
  - text: '`MODE` is gone. `$patch: delete` removes the whole item, and you need to remove only one of its fields.'
    wrong: deleted-variable
    present: Deployment/web
    absent: Deployment/web/spec.template.spec.containers.[name=web].env.[name=MODE]
  - text: A cluster accepts this, but `MODE` no longer comes from the ConfigMap. Keep `valueFrom`, and remove `value`.
    wrong: plain-value
    present: Deployment/web
    absent: Deployment/web/spec.template.spec.containers.[name=web].env.[name=MODE].valueFrom
  - text: '`MODE` still has a `value`. Write `value: null` in the same column as `valueFrom`.'
    present: Deployment/web/spec.template.spec.containers.[name=web].env.[name=MODE].value
