import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/build.ts';
import { compareFolders, compareWithout, componentsOf } from '../../src/analysis/compare/builds.ts';
import { checkExpectation } from '../../src/analysis/compare/expected.ts';
import { lineDiff } from '../../src/analysis/line-diff.ts';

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

function compareStored(name: string, left: string, right: string) {
  const [, ...parts] = readFileSync(new URL(`compare/${name}.txtar`, import.meta.url), 'utf8').split(/^-- (.+) --\n/m);
  const stored = Object.fromEntries(parts.flatMap((path, at) => (at % 2 === 0 ? [[path, parts[at + 1]]] : [])));
  return compareFolders({ files: stored, dir: right }, new Engine(), left, right);
}

/** Compares two resources that differ in `spec`. */
function compareSpecs(left: unknown, right: unknown) {
  const layer = (dir: string, spec: unknown) => ({
    [`${dir}/kustomization.yaml`]: 'resources: [a.json]',
    [`${dir}/a.json`]: JSON.stringify({ apiVersion: 'v1', kind: 'Thing', metadata: { name: 'a' }, spec }),
  });
  return compareFolders({ files: { ...layer('l', left), ...layer('r', right) }, dir: 'r' }, new Engine(), 'l', 'r');
}

const marked = ({ text, marks }) => marks.map(([start, end]) => text.slice(start, end));
const fieldOf = ({ resources }, path) => resources.flatMap(({ fields }) => fields).find((each) => each.path === path);

test('a long file shows the line that differs, with the lines around it', () => {
  const { left, right } = fieldOf(
    compareStored('long-file-value', 'overlays/dev', 'overlays/prod'),
    'data.app.properties',
  );
  expect(left.text).toBe('…\nkey15=v\nkey16=dev-db\nkey17=v\n…');
  expect([marked(left), marked(right)]).toEqual([['dev'], ['prod']]);
});

test('a long line shows the word that differs, and a reordered list its items and its order', () => {
  const comparison = compareStored('long-line-and-reordered-list', 'dev', 'prod');
  const { left, right } = fieldOf(comparison, 'data.URL');
  expect(left.text).toMatch(/^….{40}dev$/);
  expect([marked(left), marked(right)]).toEqual([['dev'], ['prod']]);
  const env = 'Deployment spec.template.spec.containers[name=web].env';
  expect(rows(comparison).filter((row) => row.startsWith(env))).toEqual([
    `${env}[name=V8].value: dev > base`,
    `${env}[name=V9].value: base > prod`,
    expect.stringMatching(/env \(order\): V8, V0, .* > V9, V0, /),
  ]);
});

test.each([
  [
    'the middle of one long word',
    `${'a'.repeat(5000)}X${'b'.repeat(5000)}`,
    `${'a'.repeat(5000)}Y${'b'.repeat(5000)}`,
    ['X'],
    ['Y'],
  ],
  ['two places far apart', `one ${'word '.repeat(500)}two`, `1 ${'word '.repeat(500)}2`, ['one', 'two'], ['1', '2']],
  ['only the last line end', 'line\n'.repeat(30), 'line\n'.repeat(30).trimEnd(), ['↵\n'], []],
])('long values that differ in %s', (_, own, other, ownMarks, otherMarks) => {
  const { left, right } = fieldOf(compareSpecs(own, other), 'spec');
  expect([marked(left), marked(right)]).toEqual([ownMarks, otherMarks]);
  expect(left.text.length).toBeLessThan(200);
});

test('long values with nothing in common are cut short', () => {
  const lines = (word) => Array.from({ length: 3000 }, (_, at) => `${word}${at}`).join('\n');
  const { left, right } = fieldOf(compareSpecs(lines('a'), lines('b')), 'spec');
  expect([left.text.slice(0, 5), right.text.slice(0, 5)]).toEqual(['a0\na1', 'b0\nb1']);
  expect(left.text.length).toBeLessThan(500);
});

test.each([
  [['a', 'b', 'c'], ['new', 'a', 'b', 'c'], ['Thing spec[0]: undefined > new']],
  [['a', 'b', 'c'], ['a', 'c'], ['Thing spec[1]: b > undefined']],
  [
    ['a', 'b', 'c'],
    ['new', 'a', 'x', 'c'],
    ['Thing spec[0]: undefined > new', 'Thing spec[2]: b > x'],
  ],
  [[{ key: 'a' }, { key: 'b', v: 1 }], [{ key: 'a' }, { key: 'b', v: 2 }], ['Thing spec[1].v: 1 > 2']],
])('the items of %j and %j are lined up', (left, right, expected) => {
  expect(rows(compareSpecs(left, right))).toEqual(expected);
});

test('a diff of lines shows the end of a long line, if that is what differs', () => {
  const { lines } = lineDiff(`a\n${'x'.repeat(900)}dev\n`, `a\n${'x'.repeat(900)}prod\n`, 10);
  expect(lines.map(({ text }) => text.replace(/x+/, 'x'))).toEqual(['a', '…xdev', '…xprod']);
});
