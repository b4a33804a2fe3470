resources:
  - ../base
patches:
  - path: monitor.yaml
  - target:
      kind: Monitor
    patch: |
      - op: replace
        path: /spec/checks/1/timeout
        value: 20s
