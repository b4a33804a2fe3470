build: prod
editable: prod/kustomization.yaml
shows: Deployment
checks:
  - text: The app has both `SMALL` and `HA`
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, env: [{name: SMALL}, {name: HA}]}]}}}
  - text: It has 5 replicas, set by `ha`
    expected: &five {kind: Deployment, metadata: {name: web}, spec: {replicas: 5}}
    origin: {Deployment/web/spec.replicas: components/ha}
hints:
  - text: Removing a component removes everything that it does, including its variable. Keep both, and change their order.
    wrong: one-component
    present: Deployment/web
    not:
      expected: {env: [{name: SMALL}, {name: HA}]}
  - text: That works, since an overlay’s own fields run after its components. But now the number is in two places. Let `ha` set it.
    expected: *five
    origin: {Deployment/web/spec.replicas: prod}
