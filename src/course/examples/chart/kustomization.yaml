apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

helmCharts:
  - name: shop
    releaseName: eu
    valuesInline:
      replicaCount: 3
      image:
        tag: "2.1"

# The chart has no value for this field, so a patch sets it.
patches:
  - target:
      kind: Deployment
    patch: |
      - op: add
        path: /spec/revisionHistoryLimit
        value: 2
