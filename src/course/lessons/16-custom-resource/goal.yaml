build: prod
editable: [prod/monitor.yaml, prod/kustomization.yaml]
shows: Monitor
checks:
  - text: '`interval` is `10s`'
    expected: {kind: Monitor, metadata: {name: web}, spec: {interval: 10s}}
  - text: '`search` has its `path`, and a `timeout` of `20s`'
    expected:
      kind: Monitor
      metadata: {name: web}
      spec: {checks: [{name: search, path: /search, timeout: 20s}]}
  - text: '`home` still comes from the base'
    expected:
      kind: Monitor
      metadata: {name: web}
      spec: {checks: [{name: home, path: /, timeout: 5s}]}
    origin:
      Monitor/web/spec.checks.[name=home]: base
hints:
  - text: A copy of the list gives the right output today, but would hide later changes to the base. Take `checks` out of the merge patch, and use a JSON patch.
    wrong: copied-list
    origin:
      Monitor/web/spec.checks.[name=home].path: prod
  - text: That changed `home`. The first item of a list is number 0, so `search` is number 1.
    wrong: first-item
    expected: {checks: [{name: home, timeout: 20s}]}
  - text: The merge patch still has `checks`, so it replaces the list before the JSON patch runs. Take that list out.
    setting: patches.1
    problem: [json-path-missing, json-operation-failed]
    line: checks/1
