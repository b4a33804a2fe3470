build: prod
editable: [prod/kustomization.yaml, team-a/kustomization.yaml, team-b/kustomization.yaml]
checks:
  - text: There are Deployments `a-web` and `b-web`
    expected:
      - {kind: Deployment, metadata: {name: a-web}}
      - {kind: Deployment, metadata: {name: b-web}}
  - text: Each Ingress points at its own Service
    present: [Service/a-web, Service/b-web]
    expected:
      - {kind: Ingress, metadata: {name: a-web}, spec: {defaultBackend: {service: {name: a-web}}}}
      - {kind: Ingress, metadata: {name: b-web}, spec: {defaultBackend: {service: {name: b-web}}}}
hints:
  - text: 'A prefix in `prod` comes too late: the copies collide as they are gathered. Put one in `team-a`, and one in `team-b`.'
    wrong: late-prefix
    problem: duplicate-resource
    setting: namePrefix
  - text: It builds, but the prefix in `prod` goes in front of the teams’ own. Take that one out.
    builds: true
    setting: namePrefix
  - text: It builds, since copies in different namespaces do not collide. But both are still named `web`. For the goal, give each team a `namePrefix`.
    count: {Deployment/web: 2}
  - text: It builds, since the names now differ. Give the other team its prefix too.
    count: {Deployment/*: 2, Deployment/web: 1}
    any:
      - present: Deployment/a-web
      - present: Deployment/b-web
  - text: Both copies build. For the names in the goal, the prefixes are `a-` and `b-`.
    count: {Deployment/*: 2}
  - text: It builds, but with one copy. `prod` needs to list both `team-a` and `team-b`.
    count: {Deployment/*: 1}
