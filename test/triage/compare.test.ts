import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/build.ts';
import { compareEdits, compareFolders, compareWithout, componentsOf } from '../../src/insight/compare/builds.ts';
import { checkExpectation } from '../../src/insight/compare/expected.ts';

const files = {
  'base/kustomization.yaml': 'resources: [pod.yaml]\nconfigMapGenerator:\n- name: settings\n  literals: [A=1]\n',
  'base/pod.yaml':
    'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: main\n    image: web:1\n    envFrom:\n    - configMapRef: {name: settings}\n',
  'canary/kustomization.yaml': 'kind: Component\nlabels:\n- pairs: {track: canary}\n',
  'dev/kustomization.yaml': 'resources: [../base]\nnamePrefix: dev-\n',
  'prod/kustomization.yaml': 'resources: [../base]\ncomponents: [../canary]\nimages:\n- name: web\n  newTag: "2"\n',
  'other/kustomization.yaml': 'resources: []\n',
};

const rows = ({ resources }) =>
  resources.flatMap(({ kind, fields }) =>
    fields.map(({ path, left, right }) => `${kind} ${path}: ${left?.text} > ${right?.text}`),
  );

function expectation(expectedOutput: string, changed = {}) {
  const engine = new Engine();
  return checkExpectation(engine.build({ files: { ...files, ...changed }, dir: 'base', expectedOutput }), engine);
}

const expected = (name: string, image = 'web:1') => `kind: Pod
apiVersion: v1
spec: {containers: [{image: "${image}", name: main, envFrom: [{configMapRef: {name: ${name}}}]}]}
metadata: {name: web}
---
{metadata: {name: ${name}}, data: {A: "1"}, kind: ConfigMap, apiVersion: v1}
`;

test.each(['settings-bbbbbbbbbb', 'settings-<hash>'])('order and the hash in %s do not count', (name) => {
  expect(expectation(expected(name))).toMatchObject({
    comparison: { resources: [], sameCount: 2 },
    metOn: { length: 7 },
  });
});

test('a missing hash counts, and each difference has its origin', () => {
  const { comparison, metOn } = expectation(expected('settings', 'web:9'));
  expect(rows(comparison)).toEqual([
    expect.stringMatching(/^ConfigMap metadata.name: settings > settings-\w{10}$/),
    expect.stringMatching(/^Pod spec.containers\[name=main\].envFrom\[0\].configMapRef.name: settings > settings-/),
    'Pod spec.containers[name=main].image: web:9 > web:1',
  ]);
  expect(comparison.resources[1].fields[1].right.place).toMatchObject({ file: 'base/pod.yaml', line: 8 });
  expect(metOn).toEqual([]);
});

test('the releases that meet it are named, also when this one fails', () => {
  const changed = { 'base/kustomization.yaml': `${files['base/kustomization.yaml']}inventory: {}\n` };
  expect(expectation(expected('settings-xxxxxx'), changed)).toEqual({ comparison: undefined, metOn: ['4.5.7'] });
});

test('an expected output that is not YAML says where', () => {
  expect(expectation('a: 1\nb: c: d\n')).toEqual({ unreadable: expect.stringMatching(/^Line 2: /) });
});

test('two folders pair renamed resources by origin', () => {
  const comparison = compareFolders({ files, dir: 'dev' }, new Engine(), 'dev', 'prod');
  expect(rows(comparison)).toEqual(
    expect.arrayContaining(['Pod metadata.name: dev-web > web', 'Pod metadata.labels: undefined > track: canary']),
  );
  expect(comparison.resources).toHaveLength(2);
});

test('an edit shows in each overlay that it reaches', () => {
  const edited = { ...files, 'base/pod.yaml': files['base/pod.yaml'].replace('web:1', 'web:3') };
  const changes = compareEdits({ files: edited, dir: 'prod' }, new Engine(), [
    ['base/pod.yaml', files['base/pod.yaml']],
  ]);
  expect(changes.map(({ dir, comparison }) => [dir, rows(comparison)])).toEqual([
    ['prod', []],
    ['dev', ['Pod spec.containers[name=main].image: web:1 > web:3']],
  ]);
});

test('a component can be left out', () => {
  const engine = new Engine();
  const result = engine.build({ files, dir: 'prod' });
  const { comparison, yaml } = compareWithout(
    result,
    engine,
    componentsOf(result).map(({ key }) => key),
  );
  expect(rows(comparison)).toEqual([
    'ConfigMap metadata.labels: track: canary > undefined',
    'Pod metadata.labels: track: canary > undefined',
  ]);
  expect(yaml).not.toContain('canary');
});
