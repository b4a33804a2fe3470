import { expect, test } from 'vitest';
import { checkRepository, type CheckReport } from '../../src/index.ts';
import { leaksIn, ODD_WORKSPACES } from '../support/secrets.ts';
import { configMap, fluxKustomization } from '../support/workspaces.ts';

const overlay = (more = '') => `resources:\n- ../../base\n${more}`;
const SHOP = {
  'base/kustomization.yaml': 'resources:\n- map.yaml\ncommonLabels: {app: shop}\n',
  'base/map.yaml': configMap('settings'),
  'envs/dev/kustomization.yaml': overlay('namePrefix: dev-\n'),
  'envs/prod/kustomization.yaml': overlay(),
};

const lines = ({ findings }: CheckReport) =>
  findings.map(
    ({ place, severity, code, builds }) => `${place.file}:${place.line} ${severity} ${code} ${builds.join()}`,
  );

test('a finding is given once, and broken or unfetched builds do not hide the others', () => {
  const report = checkRepository({
    files: {
      ...SHOP,
      'broken/kustomization.yaml': 'resources:\n- gone.yaml\n',
      'a/kustomization.yaml': 'resources:\n- ../broken\n',
      'b/kustomization.yaml': 'resources:\n- ../broken\n',
      'remote/kustomization.yaml': 'resources:\n- https://example.com/all.yaml\n',
    },
  });
  expect(lines(report)).toEqual([
    'broken/kustomization.yaml:2 error resource-not-found a,b',
    'remote/kustomization.yaml:2 error remote-not-fetched remote',
    'base/kustomization.yaml:3 warning deprecated-field envs/dev,envs/prod',
  ]);
  expect(report.builds.map(({ status }) => status)).toEqual(['failed', 'failed', 'passed', 'passed', 'failed']);
});

test('only inputs that no build uses are noted', () => {
  const report = checkRepository(
    {
      files: {
        ...SHOP,
        '.gitignore': 'rendered.yaml\n',
        'base/old.yaml': configMap('old'),
        'base/rendered.yaml': configMap('rendered'),
        'base/lint.yaml': 'rules: []\n',
        'docs/example.yaml': configMap('example'),
        'spare/kustomization.yaml':
          'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [a.yaml]\n',
        'spare/a.yaml': configMap('a'),
        'clusters/apps.yaml': fluxKustomization('apps', './apps'),
        'apps/found.yaml': configMap('found'),
      },
    },
    { ignore: ['deprecated-field'] },
  );
  expect(lines(report)).toEqual(['base/old.yaml:1 note unused-file ', 'spare/kustomization.yaml:1 note unused-file ']);
  expect(report.ignored).toBe(1);
});

test('an entry of a component is no finding if it works in another build', () => {
  const files = {
    'pin/kustomization.yaml':
      'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches:\n- target: {name: a}\n' +
      '  patch: "- {op: add, path: /data, value: {}}"\n',
    'a/kustomization.yaml': 'resources: [a.yaml]\ncomponents: [../pin]\n',
    'a/a.yaml': configMap('a'),
    'b/kustomization.yaml': 'resources: [b.yaml]\ncomponents: [../pin]\n',
    'b/b.yaml': configMap('b'),
  };
  expect(lines(checkRepository({ files }))).toEqual([]);
  expect(lines(checkRepository({ files: { ...files, 'a/a.yaml': configMap('c') } }))).toEqual([
    'pin/kustomization.yaml:4 warning patch-matches-nothing a,b',
  ]);
});

test.each([
  ['commonLabels: {a: b} # kustomize-playground: ignore deprecated-field\n', 0],
  ['# kustomize-playground: ignore other, deprecated-field (why)\r\n# more\r\ncommonLabels: {a: b}\r\n', 0],
  ['# kustomize-playground: ignore deprecated\ncommonLabels: {a: b}\n', 1],
  ['namePrefix: a # kustomize-playground: ignore deprecated-field\ncommonLabels: {a: b}\n', 1],
])('a comment silences only its own line and code: %j', (text, count) => {
  const files = { ...SHOP, 'base/kustomization.yaml': `resources: [map.yaml]\n${text}` };
  expect(checkRepository({ files }).findings).toHaveLength(count);
});

test('a path chooses the builds that read it', () => {
  const names = (path: string) => checkRepository({ files: SHOP }, { paths: [path] }).builds.map(({ name }) => name);
  expect(names('./envs/dev/')).toEqual(['envs/dev']);
  expect(names('base/map.yaml')).toEqual(['envs/dev', 'envs/prod']);
});

test('no secret is in a report', () => {
  const reports = Object.values(ODD_WORKSPACES).map((files) => checkRepository({ files }));
  expect(reports.flatMap(({ findings }) => findings).length).toBeGreaterThan(10);
  expect(leaksIn(reports)).toEqual([]);
});

test('a refusal is an error, by a CRD from anywhere in the repository', () => {
  const schema = '{type: object, properties: {size: {type: integer}}}';
  const report = checkRepository({
    files: {
      'crds/queue.yaml': `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: ${schema}}}]
`,
      'base/kustomization.yaml': 'resources: [queue.yaml, topic.yaml]\n',
      'base/queue.yaml': 'apiVersion: example.com/v1\nkind: Queue\nmetadata: {name: jobs}\nsize: large\n',
      'base/topic.yaml': 'apiVersion: example.com/v1\nkind: Topic\nmetadata: {name: news}\n',
      'envs/dev/kustomization.yaml': overlay('namePrefix: dev-\n'),
      'envs/prod/kustomization.yaml': overlay(),
    },
  });
  expect(lines(report)).toEqual(['base/queue.yaml:4 error cluster-wrong-type envs/dev,envs/prod']);
  expect([report.builds[0].status, report.uncheckedKinds]).toEqual(['refused', ['Topic']]);
});

test('what only a client-side apply is refused for is a note', () => {
  const large = `big: ${'a'.repeat(300_000)}`;
  const severities = (text: string) =>
    checkRepository({
      files: { 'kustomization.yaml': 'resources: [a.yaml]', 'a.yaml': configMap('a') + text },
    }).findings.map(({ severity }) => severity);
  expect([severities(`data: {${large}}`), severities(`  annotations: {${large}}`)]).toEqual([['note'], ['error']]);
});
