build: prod
editable: [base/kustomization.yaml, prod/kustomization.yaml]
shows: Deployment
checks:
  - text: The base has no `vars`
    in: base
    builds: true
    not: {setting: vars.0}
  - text: A replacement writes the argument
    origin:
      Deployment/*/spec.template.spec.containers.[name=web].args.1: {by: replacements}
    not: {setting: vars.0}
  - text: '`prod` gives the same output as before'
    sameAs: start
hints:
  - text: In the base, the replacement runs before `prod` adds its prefix, so it copies `web`. The var waited until the end. Move the replacement to `prod`.
    wrong: in-base
    expected: {args: [--service=web]}
  - text: The whole argument was replaced, and `--service=` is gone. Cut it at `=` with `options`.
    wrong: no-delimiter
    expected: {args: [prod-web]}
  - text: The var is gone, and nothing fills in `$(SERVICE)` now. Add the replacement.
    expected: {args: [--service=$(SERVICE)]}
    not:
      - setting: replacements.0
      - {in: base, setting: replacements.0}
