resources:
  - ../base
patches:
  - path: queue.yaml
helmCharts:
  - name: queue
    releaseName: jobs
