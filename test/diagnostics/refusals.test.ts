import { expect, test, vi } from 'vitest';
import { explainRefusals } from '../../src/diagnostics/cluster/index.ts';
import { ShrinkSession } from '../../src/diagnostics/index.ts';
import { Engine } from '../../src/engine/index.ts';
import { build, checkCluster } from '../../src/index.ts';
import { inline, object, over, overlay } from './support.ts';

const service = (name, port: unknown = 80) => object('v1', 'Service', name, { spec: { ports: [{ port }] } });
const pod = (container = {}) =>
  object('v1', 'Pod', 'web', { spec: { containers: [{ name: 'web', image: 'web', ...container }] } });
const labels = { app: 'web' };
const workload = (spec = {}) =>
  object('apps/v1', 'Deployment', 'web', {
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels: { ...labels } }, spec: pod().spec },
      ...spec,
    },
  });

function refusals(workspace, before?) {
  const engine = new Engine();
  return explainRefusals(engine.build(workspace), engine, { fixes: true, before: before && engine.build(before) })
    .explanations;
}

test('one line that breaks several resources is one warning, with their lines in the output', () => {
  const workspace = over([service('a'), service('b')], { nameSuffix: '_qa' });
  const [only, ...others] = refusals(workspace);
  expect(others).toEqual([]);
  expect(only).toMatchObject({ code: 'cluster-bad-syntax', severity: 'warning' });
  expect(only.places).toMatchObject([{ file: 'kustomization.yaml', line: 3, column: 13, endColumn: 16 }]);
  const lines = build(workspace).yaml.split('\n');
  expect(only.refused.map(({ line }) => lines[line - 1])).toEqual(['  name: a_qa', '  name: b_qa']);
});

test('without fixes, nothing is built', () => {
  const engine = new Engine();
  const result = engine.build(over([service('a')], { nameSuffix: '_qa' }));
  const builder = { build: vi.fn() };
  expect(explainRefusals(result, builder).explanations).toMatchObject([{ fixes: [] }]);
  expect(builder.build).not.toHaveBeenCalled();
});

const patched = (base, patch) => overlay([base], {}, { patches: [inline(patch)] });
const variable = (fields) => pod({ env: [{ name: 'MODE', ...fields }] });

test.each([
  ['quotes', over([variable({ value: 8080 })], {}), 'value: "8080"'],
  ['no quotes', over([service('a', '80')], {}), 'port: 80'],
  ['a unit', over([pod({ resources: { limits: { memory: '2GB' } } })], {}), 'memory: 2Gi'],
  ['a misplaced field', over([workload({ restartPolicy: 'Always' })], {}), '      restartPolicy: Always'],
  [
    'an inherited field',
    patched(variable({ value: 'a' }), variable({ valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } })),
    'valueFrom',
  ],
])('a fix for %s makes the cluster accept the output', (_, workspace, line) => {
  const [{ fixes }] = refusals(workspace);
  expect(checkCluster(fixes[0].workspace)).toEqual([]);
  expect(build(fixes[0].workspace).yaml).toContain(line);
});

test.each([
  [
    'a new version whose fields differ',
    object('extensions/v1beta1', 'Ingress', 'web', { spec: { backend: { serviceName: 'web' } } }),
  ],
  ['base64 that lost its padding', object('v1', 'Secret', 'web', { data: { key: 'c2hvcC1hZG1pbmlzdHJhdG9yMQ' } })],
  ['a name that stays invalid', service('1_a')],
])('there is no fix for %s', (_, resource) => {
  expect(refusals(over([resource], {}))).toMatchObject([{ fixes: [] }]);
});

test('a changed selector is refused only as an update', () => {
  const now = over([workload()], { commonLabels: { tier: 'front' } });
  expect(refusals(now)).toEqual([]);
  const before = over([workload()], {});
  const [{ code, fixes }] = refusals(now, before);
  expect(code).toBe('cluster-immutable');
  expect(checkCluster(fixes[0].workspace, { before })).toEqual([]);
});

test.each(['${TEAM}', '$TEAM', '$(team)', '{{ .team }}', '<team>', '__TEAM__'])('%s is one note', (namespace) => {
  expect(refusals(over([service('a'), service('b')], { namespace }))).toMatchObject([
    { code: 'cluster-placeholder', severity: 'note', refused: [{ index: 0 }, { index: 1 }] },
  ]);
});

test('a word in capitals is a placeholder for a number, but not for a name', () => {
  expect(refusals(over([service('a', 'WEB_PORT')], {}))).toMatchObject([{ severity: 'note' }]);
  expect(refusals(over([service('MY_WEB')], {}))).toMatchObject([{ severity: 'warning' }]);
});

test('a placeholder does not excuse another fault, and is not quoted from a Secret', () => {
  const secret = object('v1', 'Secret', 'db', { data: { password: 'pa$SWORD' } });
  const found = refusals(over([secret, pod({ imagePulPolicy: '${POLICY}' })], {}));
  expect(found.map(({ severity }) => severity)).toEqual(['warning', 'note']);
  expect(JSON.stringify(found[1])).not.toContain('SWORD');
});

test('a base gets a note only for what an overlay finishes', () => {
  const workspace = overlay([pod({ image: undefined }), service('A')], {}, { patches: [inline(pod())] });
  expect(refusals({ ...workspace, dir: 'base' }).map(({ code, severity }) => [code, severity])).toEqual([
    ['cluster-bad-syntax', 'warning'],
    ['cluster-required', 'note'],
  ]);
});

test('a component gets notes', () => {
  const header = { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component' };
  expect(refusals(over([pod({ image: undefined })], header))).toMatchObject([{ severity: 'note' }]);
});

test('Shrink keeps a refusal, and adds no other', () => {
  const workspace = overlay([workload(), service('a'), service('B')], {}, { namespace: 'shop' });
  const [{ identity, places }] = refusals(workspace);
  const symptom = { kind: 'refusal', identity, file: places[0].file } as const;
  const { result } = new ShrinkSession(workspace, symptom, new Engine()).advance(() => true);
  expect(checkCluster(result)).toMatchObject([{ field: 'metadata.name', value: 'B' }]);
  expect(build(result).yaml).not.toMatch(/Deployment|namespace|name: a/);
});
