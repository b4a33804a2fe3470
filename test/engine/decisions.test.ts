// What a step records where it does not act, and what it says of a field when asked.
import { expect, test } from 'vitest';
import { allSteps } from '../../src/analysis/steps/steps.ts';
import { traceOf } from '../../src/engine/resource/trace.ts';
import { build } from '../../src/index.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  note: $(A)
  template:
    spec:
      containers:
      - {name: app, image: 'web:1', args: [$(A)]}
      - {name: side, image: 'side:1'}
`;
const BINDING = `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: grant}
subjects: [{kind: ServiceAccount, name: default}, {kind: ServiceAccount, name: bot}]
`;

function stepOf(kind, fields, resource = WEB, release?: string) {
  const files = { 'kustomization.yaml': `resources: [all.yaml]\n${fields}`, 'all.yaml': resource };
  const { layer, failure } = traceOf(build({ files, dir: '.', release }));
  expect(failure).toBeUndefined();
  const steps = allSteps(layer);
  return { step: steps.find((step) => step.kind === kind), loaded: steps[0].changes[0].after };
}

const POD = 'spec.template.spec';
const VARS = 'vars: [{name: A, objref: {apiVersion: apps/v1, kind: Deployment, name: web}}]';
const IMAGES = 'images: [{name: web, newTag: "2"}]';
const UNSET_ONLY = `transformers: ['{apiVersion: builtin, kind: NamespaceTransformer, metadata: {name: t, namespace: b}, unsetOnly: true}']`;
const copy = (path, options = '{}') =>
  `replacements: [{source: {name: web}, targets: [{select: {name: web}, fieldPaths: [${path}], options: ${options}}]}]`;

test.each([
  ['labels', 'labels: [{pairs: {a: b}}]', 'metadata.labels.a', undefined],
  ['labels', 'labels: [{pairs: {a: b}}]', 'spec.template.metadata.labels.a', 'outside-field-specs'],
  ['labels', 'labels: [{pairs: {a: b}, includeTemplates: true}]', 'spec.template.metadata.labels.a', undefined],
  ['labels', 'labels: [{pairs: {a: b}, fields: [{path: spec/tags}]}]', 'spec.tags.a', 'not-created'],
  ['images', IMAGES, `${POD}.containers.0.image`, undefined],
  ['images', IMAGES, `${POD}.containers.1.image`, 'other-image'],
  ['images', IMAGES, 'spec.note', 'outside-field-specs'],
  ['namePrefix', 'namePrefix: a-', 'metadata.name', undefined],
  ['namePrefix', 'namePrefix: a-', `${POD}.containers.0.name`, 'outside-field-specs'],
  ['replicas', 'replicas: [{name: web, count: 2}]', 'spec.replicas', undefined],
  ['replicas', 'replicas: [{name: web, count: 2}]', 'spec.minReplicas', 'outside-field-specs'],
  ['namespace', 'namespace: a', 'metadata.namespace', undefined],
  ['namespace', 'namespace: a', 'metadata.namespace', 'cluster-scoped', BINDING],
  ['namespace', 'namespace: a', 'subjects.0.namespace', undefined, BINDING],
  ['namespace', 'namespace: a', 'subjects.1.namespace', 'other-subject', BINDING],
  ['namespace', UNSET_ONLY, 'metadata.namespace', 'already-set', WEB.replace('web}', 'web, namespace: a}')],
  ['vars', VARS, `${POD}.containers.0.args.0`, undefined],
  ['vars', VARS, 'spec.note', 'outside-field-specs'],
  ['nameReferences', '', `${POD}.serviceAccountName`, 'not-created'],
  ['nameReferences', '', 'spec.note', 'outside-field-specs'],
  ['replacements', copy('spec.note'), 'spec.note', undefined],
  ['replacements', copy('spec.note'), 'spec.replicas', 'outside-field-paths'],
])('%s with `%s` says of %s: %s', (kind, fields, dotted, because, resource = WEB) => {
  const { step, loaded } = stepOf(kind, fields, resource);
  const path = dotted.split('.').map((key) => (/^\d/.test(key) ? Number(key) : key));
  expect(step.fields.test(loaded, path)?.because).toBe(because);
});

const patch = (body, metadata = '{name: web}') =>
  `patches: [{target: {name: web}, patch: '{apiVersion: apps/v1, kind: Deployment, metadata: ${metadata}, spec: ${body}}'}]`;
const containers = (item) => patch(`{template: {spec: {containers: [${item}]}}}`);

test.each([
  ['patches', patch('{replicas: 2, note: null}'), []],
  ['patches', containers('{name: side, $patch: delete}'), []],
  ['patches', patch('{}', '{name: web, namespace: a}'), ['header-ignored']],
  ['patches', patch('{paused: null}'), ['nothing-to-delete']],
  ['patches', containers('{name: other, $patch: delete}'), ['nothing-to-delete']],
  ['patches', containers('{name: app, env: [{name: A, $patch: delete}]}'), ['nothing-to-delete']],
  ['patches', containers('{name: other}'), ['item-added']],
  ['patches', containers('{name: app, args: [a]}'), ['no-merge-key']],
  ['images', 'images: [{name: web, newTag: "2", tagSuffix: -a}]', ['option-ignored']],
  ['labels', 'labels: [{pairs: {a: b}, includeSelectors: true, includeTemplates: false}]', ['option-ignored']],
  ['replacements', copy('spec.note'), []],
  ['replacements', copy('spec.note', '{index: 1}'), ['option-ignored']],
  ['replacements', copy('spec.note', '{delimiter: ":", index: 1}'), ['index-outside']],
  ['replacements', copy('spec.note').replace('web}', 'web, fieldPath: spec.replicas}'), ['type-changed']],
  ['replacements', copy('spec.other'), ['field-not-found'], '4.5.7'],
])('%s with `%s` records %j', (kind, fields, kinds, release?: string) => {
  const { events } = stepOf(kind, fields, WEB, release).step;
  expect(
    events.map((event) => event.kind).filter((each) => !['merged', 'copied', 'nothing-changed'].includes(each)),
  ).toEqual(kinds);
});
