build: prod
editable: [prod/kustomization.yaml, base/kustomization.yaml]
checks:
  - text: All three are in the namespace `prod`
    expected:
      - {kind: Deployment, metadata: {namespace: prod}}
      - {kind: Service, metadata: {namespace: prod}}
      - {kind: Ingress, metadata: {namespace: prod}}
  - text: All three are named `prod-web`
    expected:
      - {kind: Deployment, metadata: {name: prod-web}}
      - {kind: Service, metadata: {name: prod-web}}
      - {kind: Ingress, metadata: {name: prod-web}}
  - text: The Ingress points at `prod-web`
    expected:
      kind: Ingress
      spec: {defaultBackend: {service: {name: prod-web}}}
  - text: '`base` still gives plain `web`'
    in: base
    sameAs: start
hints:
  - text: 'A kustomization may read files only in or below its own folder. Outside that folder, it can list only whole folders: list `../base`.'
    wrong: outside-file
    problem: file-outside-root
  - text: That changes the base, and so every overlay that uses it. Make the change in `prod`.
    in: base
    not: {sameAs: start}
  - text: 'The prefix is used just as you write it, so it needs its own dash: `prod-`.'
    present: Deployment/prodweb
