resources:
  - ../base
patches:
  - path: queue.yaml
helmCharts:
  - name: queue
    releaseName: jobs
    valuesInline:
      members: 3
      priorityClassName: high
