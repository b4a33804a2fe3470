import { describe, expect, test } from 'vitest';
import { build, explain } from '../../src/index.ts';
import { SHOP } from './shop.ts';

const [K, BASE, WEB] = ['prod/kustomization.yaml', 'base/kustomization.yaml', 'base/web.yaml'];
const [MERGE, JSON_PATCH] = ['prod/memory.yaml', 'prod/verbose.yaml'];
const TARGET = 'spec.template.spec.containers.[name=app].env.[name=DB].value';

/** Each is a name, a file, and its text before and after the mistake. */
// prettier-ignore
const PLAIN_TO_SEE = [
  ['target in line with the dash', K, '  target:\n    kind: Deployment\n    name: web', 'target:\n  kind: Deployment\n  name: web'],
  ['fields of a target not indented', K, '    kind: Deployment\n    name: web\n- target', '  kind: Deployment\n  name: web\n- target'],
  ['dash before target', K, 'verbose.yaml\n  target:', 'verbose.yaml\n- target:'],
  ['dash before literals', K, 'merge\n  literals', 'merge\n- literals'],
  ['dash before targets', K, '  targets:', '- targets:'],
  ['dash before fieldPaths', K, '    fieldPaths:', '  - fieldPaths:'],
  ['no space after a dash', K, '- quota.yaml', '-quota.yaml'],
  ['no space after a colon', K, 'namespace: shop', 'namespace:shop'],
  ['no colon', K, 'images:', 'images'],
  ['equals sign in a mapping', K, 'team: retail', 'team=retail'],
  ['resource indented too far', K, '- quota.yaml', '  - quota.yaml'],
  ['resource without a dash', K, '- quota.yaml', '  quota.yaml'],
  ['one space too many', WEB, '        image: shop:1', '         image: shop:1'],
  ['one space too few', WEB, '        image: shop:1', '       image: shop:1'],
  ['name beside metadata', MERGE, '  name: web', 'name: web'],
  ['inline patch not indented', K, '    - op: replace\n      path: /spec/jobTemplate/spec/template/spec/containers/0/image\n      value: tools:2', '  - op: replace\n    path: /spec/jobTemplate/spec/template/spec/containers/0/image\n    value: tools:2'],
  ['path of an operation under its dash', JSON_PATCH, '  path: /spec/minReadySeconds\n  value: 5', 'path: /spec/minReadySeconds\nvalue: 5'],
  ['labels without pairs', K, '- pairs:\n    env: prod\n  includeTemplates', '- env: prod\n  includeTemplates'],
  ['annotations as a list', K, '  team: retail', '- team: retail'],
  ['option beside its entry', K, '  includeTemplates: true', 'includeTemplates: true'],
  ['delimiter beside options', K, '    options:\n      delimiter: ":"\n      index: 1', '    delimiter: ":"\n    index: 1'],
  ['tag for newTag', K, 'newTag:', 'tag:'],
  ['replicas for count', K, 'count: 3', 'replicas: 3'],
  ['file for path', K, '- path: memory.yaml', '- file: memory.yaml'],
  ['fieldPath for fieldPaths', K, '    fieldPaths:', '    fieldPath:'],
  ['target for targets', K, '  targets:', '  target:'],
  ['British behaviour', K, 'behavior', 'behaviour'],
  ['apiVersion in a target', K, '    kind: CronJob', '    apiVersion: batch/v1\n    kind: CronJob'],
  ['apiVersion in a source', K, '    kind: ConfigMap', '    apiVersion: v1\n    kind: ConfigMap'],
  ['metadata in a target', K, '    name: web\n- target', '    metadata:\n      name: web\n- target'],
  ['no document separator', WEB, '---\n', ''],
  ['star without quotes', 'base/cleanup.yaml', '"*/5 * * * *"', '*/5 * * * *'],
  ['quote not closed', K, '"2.0"', '"2.0'],
  ['yml for yaml', K, 'quota.yaml', 'quota.yml'],
  ['path from the root', K, '- ../base', '- base'],
  ['base named by its file', K, '- ../base', '- ../base/kustomization.yaml'],
  ['file and key swapped', K, 'key=login.txt', 'login.txt=key'],
  ['env file under literals', BASE, '  envs:\n  - app.env', '  - app.env'],
  ['literal with a colon', K, 'MODE=prod', 'MODE:prod'],
  ['literal under envs', K, 'merge\n  literals', 'merge\n  envs'],
  ['JSON patch under patchesStrategicMerge', K, 'patches:\n- path: memory.yaml\n- path: verbose.yaml\n  target:\n    kind: Deployment\n    name: web\n', 'patchesStrategicMerge:\n- memory.yaml\n- verbose.yaml\npatches:\n'],
  ['JSON patch under resources', K, '- quota.yaml', '- quota.yaml\n- verbose.yaml'],
  ['merge patch under resources too', K, '- quota.yaml', '- quota.yaml\n- memory.yaml'],
  ['patch with the namespace to come', MERGE, '  name: web', '  name: web\n  namespace: shop'],
  ['patch of another kind', MERGE, 'Deployment', 'StatefulSet'],
  ['patch without apiVersion', MERGE, 'apiVersion: apps/v1\n', ''],
  ['patch with an old apiVersion', MERGE, 'apps/v1', 'extensions/v1beta1'],
  ['container without a dash', MERGE, 'containers:\n      - name: app', 'containers:\n        name: app'],
  ['pointer without the pod template', JSON_PATCH, '/spec/template/spec/containers', '/spec/containers'],
  ['pointer of a Deployment on a CronJob', K, '/spec/jobTemplate/spec/template', '/spec/template'],
  ['pointer without an index', K, 'containers/0/image', 'containers/image'],
  ['pointer with brackets', K, 'containers/0/image', 'containers[0]/image'],
  ['pointer with a name', K, 'containers/0/image', 'containers/name=job/image'],
  ['pointer with a star', K, 'containers/0/image', 'containers/*/image'],
  ['pointer counted from 1', K, 'containers/0/image', 'containers/1/image'],
  ['pointer with dots', K, '/spec/jobTemplate/spec/template/spec/containers/0/image', 'spec.jobTemplate.spec.template.spec.containers[0].image'],
  ['pointer with a backslash', JSON_PATCH, 'io~1name', 'io\\/name'],
  ['replace at the end of a list', JSON_PATCH, '- op: add\n  path: /spec/template', '- op: replace\n  path: /spec/template'],
  ['operation in capitals', JSON_PATCH, 'op: replace', 'op: Replace'],
  ['field path with brackets', K, TARGET, 'spec.template.spec.containers[0].env[0].value'],
  ['field path with a name and no dot', K, TARGET, 'spec.template.spec.containers[name=app].env[name=DB].value'],
  ['field path with slashes', K, TARGET, '/spec/template/spec/containers/0/env/0/value'],
  ['field path without the pod template', K, TARGET, 'spec.containers.[name=app].env.[name=DB].value'],
  ['field path with a bare name', K, '[name=DB]', 'DB'],
  ['source key in lower case', K, 'data.HOST', 'data.host'],
  ['source without data', K, 'data.HOST', 'HOST'],
  ['source of the other generated kind', K, 'kind: ConfigMap', 'kind: Secret'],
  ['source part counted from 1', K, 'index: 1', 'index: 2'],
  ['merge with the namespace to come', K, '  behavior: merge', '  namespace: shop\n  behavior: merge'],
  ['merge forgotten', K, '  behavior: merge\n', ''],
  ['var with a misspelt name', K, '    name: web\n  fieldref', '    name: wbe\n  fieldref'],
  ['var without apiVersion', K, '    apiVersion: v1\n', ''],
  ['var with a misspelt path', K, 'metadata.name', 'metadata.nmae'],
  ['base not listed', K, '- ../base\n', ''],
  ['file not listed', BASE, '- web.yaml\n', ''],
  ['component under resources', K, 'components:\n', ''],
];

/** Only the expected output tells what these were. */
// prettier-ignore
const TOLD_BY_THE_OUTPUT = [
  ['misspelt name of a resource', WEB, 'name: web\n  labels', 'name: wbe\n  labels'],
  ['wrong kind of a resource', WEB, 'kind: Deployment', 'kind: StatefulSet'],
  ['misspelt name of a generator', BASE, 'name: settings', 'name: setings'],
  ['misspelt key of a resource', WEB, 'args:', 'arsg:'],
  ['misspelt name of a variable', WEB, 'name: DB', 'name: BD'],
  ['misspelt key of a literal', BASE, 'HOST=', 'HOTS='],
  ['placeholder in a patch', MERGE, 'name: web', 'name: NAME'],
  ['target too wide', K, '    kind: Deployment\n    name: web\n- target', '    name: web\n- target'],
  ['select too wide', K, '  - select:\n      kind: Deployment', '  - select:\n      name: web'],
  ['target of the wrong kind', K, 'kind: CronJob', 'kind: Deployment'],
  ['select of the wrong kind', K, '      kind: Deployment', '      kind: Service'],
];

const OUTPUT = build(SHOP).yaml;

function withMistake(file, right, wrong) {
  const text = SHOP.files[file];
  const start = text.indexOf(right);
  const first = text.slice(0, start).split('\n').length;
  const workspace = { ...SHOP, files: { ...SHOP.files, [file]: text.replace(right, () => wrong) } };
  expect(start).not.toBe(-1);
  expect(build(workspace).ok).toBe(false);
  return { workspace, first, last: first + wrong.split('\n').length - 1 };
}

function expectRepair(file, right, wrong, options = {}) {
  const { workspace, first, last } = withMistake(file, right, wrong);
  const [{ places, fixes, title }] = explain({ ...workspace, ...options });
  // What is left out has no line of its own.
  const isMistake = (place) => place.file === file && (wrong === '' || (first <= place.line && place.line <= last));
  const said = [title, ...fixes.map((fix) => fix.title), ...places.map(({ line }) => line)].join(' | ');
  expect(fixes[0] && build(fixes[0].workspace).yaml === OUTPUT, said).toBe(true);
  expect(places.slice(0, 2).some(isMistake), said).toBe(true);
}

describe('the mistake is found and undone', () => {
  test.each(PLAIN_TO_SEE)('%s', (_, file, right, wrong) => expectRepair(file, right, wrong));

  test.each([...PLAIN_TO_SEE, ...TOLD_BY_THE_OUTPUT])('with the expected output: %s', (_, file, right, wrong) =>
    expectRepair(file, right, wrong, { expectedOutput: OUTPUT }),
  );
});
