// The same kinds of error in other layouts than the recorded cases have.
import { expect, test } from 'vitest';
import { build, explain } from '../../src/index.ts';
import { configMap, deployment, lines } from '../../src/diagnostics/rules/page.ts';

const K = 'kustomization.yaml';
const WEB = deployment('web', '  namespace: shop', 'spec:', '  containers:', '    - name: app');
const withWeb = (...fields) => ({ [K]: lines('resources:', '  - web.yaml', ...fields), 'web.yaml': WEB });
const withPods = (...fields) => ({
  ...withWeb(...fields),
  'web.yaml': deployment('web', 'spec: {template: {spec: {}}}'),
});
const explained = (files) => explain({ files, dir: '.' })[0];

// prettier-ignore
const CASES = [
  ['an inline patch without the namespace', withWeb('patches:', '  - patch: |', '      apiVersion: apps/v1', '      kind: Deployment', '      metadata:', '        name: web'), 'patch-target-missing', '        name: web\n        namespace: shop\n'],
  ['a quoted patch with a slash in a key', withWeb('patches:', '  - target: {name: web}', `    patch: '[{"op":"add","path":"/metadata/labels/a.io/b","value":"c"}]'`), 'json-path-slash', '"path":"/metadata/labels","value":{"a.io/b": "c"}'],
  ['a flow list that is not JSON', withWeb('patches:', '  - target: {name: web}', `    patch: '[{op: add, path: /spec/replicas, value: 2}]'`), 'patch-unreadable', '[{"op": "add", "path": "/spec/replicas", "value": 2}]'],
  ['an append to a missing list', withPods('patches:', '  - target: {name: web}', '    patch: |', '      - op: add', '        path: /spec/template/spec/volumes/-', '        value:', '          name: v # mine'), 'json-path-missing', 'path: /spec/template/spec/volumes\n        value:\n        - name: v # mine\n'],
  ['generators in flow style', { [K]: lines('secretGenerator:', '- {name: s, literals: [a=b]}', '- {name: s, literals: [c=d]}') }, 'generator-name-taken', '{name: s, behavior: merge, literals: [c=d]}'],
  ['a kustomization in JSON', { [K]: '{"resources": ["web.yml"]}', 'web.yaml': WEB }, 'resource-not-found', '{"resources": ["web.yaml"]}'],
  ['a generator file with a key', { [K]: lines('configMapGenerator:', '- name: c', '  files: [k=app.prop]'), 'app.props': '' }, 'input-file-not-found', '[k=app.props]'],
  ['a file listed twice', withWeb('  - web.yaml # again', 'namePrefix: a-'), 'duplicate-resource', 'resources:\n  - web.yaml\nnamePrefix'],
  ['two resources with no separator', { ...withWeb(), 'web.yaml': configMap('a', 'k: v') + configMap('b', 'k: v') }, 'duplicate-key', '  k: v\n---\napiVersion'],
  ['bare patches in two layers', { [K]: 'resources: [base]\npatches: [p.yaml]', 'p.yaml': WEB, [`base/${K}`]: 'resources: [p.yaml]\npatches: [p.yaml]', 'base/p.yaml': WEB }, 'patches-are-strings', 'patches: [{path: p.yaml}]'],
  ['a generator merging into a file of its own layer', { [K]: lines('resources: [c.yaml]', 'configMapGenerator:', '- {name: c, behavior: merge}'), 'c.yaml': configMap('c', 'k: v') }, 'merge-adds-no-hash', '- name: c\n  literals:\n  - k=v\n- {name: c, behavior: merge}'],
];

test.each(CASES)('%s', (_, files, code, text) => {
  const { fixes, ...explanation } = explained(files);
  expect(explanation.code).toBe(code);
  expect(Object.values(fixes[0].workspace.files).join('')).toContain(text);
  expect(build(fixes[0].workspace).ok).toBe(true);
});

test.each([
  ['a path', { ...withWeb(), [K]: 'resources:\n- web\u200b.yaml\n' }, 'U+200B', { line: 2, column: 6 }],
  ['a key', withWeb('name\u2060Prefix: a-'), 'U+2060', { line: 3, column: 5 }],
  ['a name', withWeb('replicas:', '- name: web\u00a0', '  count: 2'), 'U+00A0', { line: 4, column: 12 }],
])('an invisible character in %s is named, placed and removed', (_, files, name, place) => {
  const { details, places, fixes } = explained(files);
  expect(details[0]).toContain(name);
  expect(places).toContainEqual(expect.objectContaining({ file: K, ...place }));
  expect(build(fixes[0].workspace).ok).toBe(true);
});

test('a fix names the error that comes next', () => {
  const [fix] = explained(withWeb('commonAnnotations:', '  a: 1', '  b: 2')).fixes;
  expect(fix.effect).toContain('Another error comes next. `2` is read as a number');
});

test('a proposal that does not build is not offered', () => {
  const files = { ...withWeb('components: [ha]'), [`ha/${K}`]: 'replicas:\n- {name: web, count: 3}\n' };
  expect(explained(files).fixes.map(({ title }) => title)).toEqual(['Make it a Component']);
});

test('a wrong path in a replacement is not mended by changing the resource', () => {
  const source = '- source: {name: web, fieldPath: spec.containers.name}';
  const { places, fixes } = explained(withWeb('replacements:', source, '  targets: [{select: {name: web}}]'));
  expect(places[0]).toMatchObject({ file: K, line: 4 });
  expect(fixes[0].title).toBe('Change the path to `spec.containers.[name=app].name`');
  for (const { workspace } of fixes) expect(workspace.files['web.yaml']).toBe(WEB);
});

test('an append to a list that its kind cannot have is not sent to another list', () => {
  const patch = `  patch: '[{"op": "add", "path": "/spec/volumes/-", "value": {"name": "v"}}]'`;
  expect(explained(withWeb('patches:', '- target: {name: web}', patch)).fixes).toEqual([]);
});

test.each([
  ['little-endian', (bytes) => bytes],
  ['big-endian', (bytes) => bytes.swap16()],
])('a fix keeps a file in %s UTF-16', (_, ordered) => {
  const utf16 = (text) => new Uint8Array(ordered(Buffer.from(`\ufeff${text}`, 'utf16le')));
  const [fix] = explained({ [K]: utf16('# é😀\r\nresources: [web.yml]\r\n'), 'web.yaml': WEB }).fixes;
  expect(fix.workspace.files[K]).toEqual(utf16('# é😀\r\nresources: [web.yaml]\r\n'));
});
