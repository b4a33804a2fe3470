build: prod
editable: prod/kustomization.yaml
shows: Deployment
checks:
  - text: 'All three have the label `env: prod`'
    expected: &labelled
      - {kind: Deployment, metadata: {name: web, labels: {env: prod}}}
      - {kind: Service, metadata: {name: web, labels: {env: prod}}}
      - {kind: Ingress, metadata: {name: web, labels: {env: prod}}}
  - text: So does the Pod template
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {metadata: {labels: {env: prod}}}}
  - text: 'Both selectors are still just `app: web`'
    expected:
      - {kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}}}
      - {kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
    count:
      Deployment/web/spec.selector.matchLabels: 1
      Service/web/spec.selector: 1
hints:
  - text: 'The label has reached the selectors: `commonLabels` and `includeSelectors` both do that. Use `labels` with `includeTemplates`.'
    wrong: common-labels
    present: Service/web/spec.selector.env
  - text: '`includeTemplates` belongs to the entry, so it starts in the same column as `pairs`.'
    any:
      - {problem: [yaml-syntax, value-not-a-string], line: includeTemplates}
      - {problem: unknown-field, line: 'includeTemplates:'}
      - present: Service/web/metadata.labels.includeTemplates
  - text: 'The resources have the label, but the Pod template does not. Add `includeTemplates: true` to the entry.'
    expected: *labelled
    absent: Deployment/web/spec.template.metadata.labels.env
