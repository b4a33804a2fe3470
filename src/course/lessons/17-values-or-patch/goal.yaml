build: prod
helm: 4.2.0
editable: [prod/kustomization.yaml, prod/queue.yaml]
shows: StatefulSet
checks:
  - text: The queue has 3 Pods, and each knows it
    expected:
      kind: StatefulSet
      metadata: {name: jobs-queue}
      spec:
        replicas: 3
        template: {spec: {containers: [{name: queue, env: [{name: CLUSTER_SIZE, value: '3'}]}]}}
  - text: Its Pods have the priority class `high`
    expected:
      kind: StatefulSet
      metadata: {name: jobs-queue}
      spec: {template: {spec: {priorityClassName: high}}}
  - text: A value sets the number
    any:
      - setting: helmCharts.0.valuesInline.members
      - setting: helmCharts.0.valuesFile
      - setting: helmCharts.0.additionalValuesFiles
hints:
  - text: That set `replicas` after the chart had run, so the chart still counts one Pod. It has a value for the number, which also sets `CLUSTER_SIZE`.
    wrong: patched-replicas
    expected: {kind: StatefulSet, metadata: {name: jobs-queue}, spec: {replicas: 3}}
    not:
      any:
        - setting: helmCharts.0.valuesInline.members
        - setting: helmCharts.0.valuesFile
        - setting: helmCharts.0.additionalValuesFiles
  - text: Each chart chooses the names of its values, and this one has another name for the number. Click `replicas` in the output, or look in `values.yaml`.
    wrong: guessed-key
    any:
      - setting: helmCharts.0.valuesInline.replicas
      - setting: helmCharts.0.valuesInline.replicaCount
  - text: No template reads a value `priorityClassName`, so Helm ignores it. Take it out, and set the field in `prod/queue.yaml`.
    wrong: made-up-value
    setting: helmCharts.0.valuesInline.priorityClassName
