build: prod
editable: prod/env.yaml
shows: Deployment
checks:
  - text: '`REGION` is `eu`'
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, env: [{name: REGION, value: eu}]}]}}}
  - text: '`DEBUG` is gone'
    present: Deployment/web/spec.template.spec.containers.[name=web]
    absent: Deployment/web/spec.template.spec.containers.[name=web].env.[name=DEBUG]
  - text: '`MODE` is still `live`, in the one container'
    expected:
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, env: [{name: MODE, value: live}]}]}}}
    count:
      Deployment/web/spec.template.spec.containers: 1
hints:
  - text: There is a second container now. Any name but `web` in the list of containers adds one. Check that name, and that your variables are indented under `env`.
    wrong: second-container
    present: Deployment/web/spec.template.spec.containers.1
  - text: 'In YAML, the indent says where a line belongs. Each `-` must sit right under that of `- name: MODE`.'
    problem: patch-unreadable
    line: '- '
  - text: 'The whole container is gone. `$patch: delete` removes the list item that contains it, so put it right under `- name: DEBUG`.'
    present: Deployment/web
    absent: Deployment/web/spec.template.spec.containers.0
  - text: '`MODE` is gone. `$patch: delete` must stand right under `- name: DEBUG`, lined up with `name`, and have no dash of its own.'
    present: Deployment/web
    absent: Deployment/web/spec.template.spec.containers.[name=web].env.[name=MODE]
  - text: '`MODE` is no longer `live`. Keep its two lines in the patch, and add the new items after them.'
    present: Deployment/web
    not:
      expected: {env: [{name: MODE, value: live}]}
  - text: '`DEBUG` got a new field, and is still there. The directive starts with a dollar sign: `$patch: delete`.'
    count:
      Deployment/web/spec.template.spec.containers.[name=web].env.[name=DEBUG]: 3
  - text: '`DEBUG` lost its value, but is still in the list. To remove the whole item, write `$patch: delete` in place of `value`.'
    any:
      - count:
          Deployment/web/spec.template.spec.containers.[name=web].env.[name=DEBUG]: 1
      - expected: {env: [{name: DEBUG, value: ''}]}
  - text: '`REGION` is there. Under its name it needs `value: eu`.'
    present: Deployment/web/spec.template.spec.containers.[name=web].env.[name=REGION]
    not:
      expected: {env: [{name: REGION, value: eu}]}
  - text: '`DEBUG` comes from the base, so leaving it out of the patch keeps it. Add `- name: DEBUG` with `$patch: delete`.'
    expected: {env: [{name: REGION}, {name: DEBUG}]}
