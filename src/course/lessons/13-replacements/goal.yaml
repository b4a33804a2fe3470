build: prod
editable: [prod/kustomization.yaml, base/kustomization.yaml]
shows: Deployment
checks:
  - text: '`SERVICE` is `prod-web`'
    expected: &named
      kind: Deployment
      metadata: {name: prod-web}
      spec: {template: {spec: {containers: [{name: web, env: [{name: SERVICE, value: prod-web}]}]}}}
  - text: A replacement in `prod` writes it
    origin:
      &value Deployment/*/spec.template.spec.containers.[name=web].env.[name=SERVICE].value: {from: prod, by: replacements}
  - text: '`base` still gives plain `web`'
    in: base
    sameAs: start
hints:
  - text: A replacement in the base runs before `prod` adds its prefix, so it copies the old name. Move it to `prod`.
    wrong: in-base
    origin:
      *value : {from: base, by: replacements}
  - text: That path ends at the whole list item. Go one step further, to its `value`.
    wrong: whole-item
  - text: The value is right, but the name is now written in two places. Let a replacement copy it from the Service.
    expected: *named
    not: {setting: replacements.0}
