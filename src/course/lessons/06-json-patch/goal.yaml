build: prod
editable: [prod/kustomization.yaml, prod/tls.yaml]
shows: Deployment
checks:
  - text: '`args` is `--port=8080`, then `--tls`'
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, args: [--port=8080, --tls]}]}}}
    count:
      Deployment/web/spec.template.spec.containers.[name=web].args: 2
hints:
  - text: '`--port=8080` is gone: the list was replaced whole, as a merge patch does. Use the JSON patch, with a path that ends in `/-`.'
    wrong: merge-patch
    expected: {args: [--tls]}
    count:
      Deployment/web/spec.template.spec.containers.[name=web].args: 1
  - text: 'The target must stay, and must match only the Deployment: the Service and the Ingress have no containers.'
    any:
      - problem: json-patch-needs-target
      - problem: json-path-missing
        not: {setting: patches.0.target.kind}
