build: base
editable: base/kustomization.yaml
checks:
  - text: The output has the Deployment
    expected: {kind: Deployment, metadata: {name: web}}
  - text: It has the Service
    expected: {kind: Service, metadata: {name: web}}
  - text: It has the Ingress, and nothing more
    expected: {kind: Ingress, metadata: {name: web}}
    any:
      - count: {'*/*': 1}
      - count: {'*/*': 2}
      - count: {'*/*': 3}
hints:
  - text: kustomize has no wildcards. List each file by name, so that nothing gets into a build by accident.
    wrong: wildcard
    any:
      - problem: wildcard-path
      - {problem: yaml-syntax, line: '*'}
  - text: A path starts from the folder of the kustomization, so leave out `base/`.
    problem: resource-not-found
    line: ['- base/', '[base/', ', base/', './base/']
