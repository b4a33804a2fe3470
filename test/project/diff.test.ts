import { describe, expect, test } from 'vitest';
import { diff, type RepositoryDiff } from '../../src/index.ts';
import { Builds, diffAsMarkdown, SLOW_QUERIES } from '../../src/project/builds/index.ts';
import { leaksIn, ODD_WORKSPACES, secret } from '../support/secrets.ts';
import { configMap, fluxKustomization } from '../support/workspaces.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: web:1
        envFrom:
        - configMapRef: {name: settings}
`;
const patch = (spec: string) => `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  ${spec}\n`;

const FILES: Record<string, string> = {
  'base/kustomization.yaml':
    'resources:\n- web.yaml\n- extra.yaml\nconfigMapGenerator:\n- name: settings\n  files:\n  - app.conf\n',
  'base/web.yaml': WEB,
  'base/extra.yaml': configMap('extra'),
  'base/app.conf': 'a\nb\nc\n',
  'big/kustomization.yaml': 'kind: Component\nreplicas:\n- {name: web, count: 9}\n',
  'dev/kustomization.yaml': 'resources:\n- ../base\nnamePrefix: dev-\n',
  'dev/unlisted.yaml': patch('replicas: 5'),
  'prod/kustomization.yaml':
    'resources:\n- ../base\nnamespace: prod\nimages:\n- name: web\n  newTag: v2\npatches:\n- path: three.yaml\n',
  'prod/three.yaml': patch('replicas: 3'),
  'other/kustomization.yaml': 'resources: [missing.yaml]\n',
};

const change = (path: string, from: string, to: string, files = FILES) =>
  diff({ files }, { files: { ...files, [path]: (files[path] ?? '').replace(from, to) } });
const placeOf = ({ cause }) => `${cause.side === 'before' ? '-' : ''}${cause.file}:${cause.line}`;
const rows = ({ changed }: RepositoryDiff) =>
  changed.flatMap(({ fields, builds }) =>
    fields.map((field) => `${builds.join()} ${field.before?.text} > ${field.after?.text} ${placeOf(field)}`),
  );
const statuses = ({ builds }: RepositoryDiff) => builds.map(({ name, status }) => `${name} ${status}`);

describe('a changed field names the line that caused it', () => {
  test.each([
    ['base/web.yaml', 'replicas: 1', 'replicas: 2', 'dev 1 > 2 base/web.yaml:6'],
    ['base/web.yaml', '  replicas: 1\n', '', 'dev 1 > undefined -base/web.yaml:6'],
    ['prod/kustomization.yaml', 'v2', 'v3', 'prod web:v2 > web:v3 prod/kustomization.yaml:6'],
    ['prod/kustomization.yaml', '- path: three.yaml\n', '', 'prod 3 > 1 -prod/kustomization.yaml:8'],
    ['prod/three.yaml', 'replicas: 3', 'replicas: null', 'prod 3 > undefined -prod/three.yaml:6'],
    ['dev/kustomization.yaml', 'dev-\n', 'dev-\npatches:\n- path: unlisted.yaml', 'dev 1 > 5 dev/kustomization.yaml:5'],
    ['dev/kustomization.yaml', 'dev-\n', 'dev-\ncomponents:\n- ../big', 'dev 1 > 9 dev/kustomization.yaml:5'],
    ['base/app.conf', 'c', 'd', 'dev,prod a\nb\nc\n > a\nb\nd\n base/app.conf:3'],
  ])('%s: %j becomes %j', (path, from, to, row) => {
    expect(rows(change(path, from, to))).toEqual([row]);
  });

  test('in the values of a chart', () => {
    const files = {
      'kustomization.yaml': 'helmCharts:\n- name: web\n',
      'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'charts/web/values.yaml': 'other: 1\ncolour: red\n',
      'charts/web/templates/map.yaml': `${configMap('map')}data:\n  colour: {{ .Values.colour }}\n  id: a{{ randAlpha 9 }}\n`,
    };
    const after = { ...files, 'charts/web/values.yaml': 'other: 1\ncolour: blue\n' };
    expect(rows(diff({ files, helm: '4.2.0' }, { files: after, helm: '4.2.0' }))).toEqual([
      '. red > blue charts/web/values.yaml:2',
    ]);
  });
});

test('only the builds that read a changed file are built', () => {
  expect(change('dev/unlisted.yaml', '5', '6')).toMatchObject({ buildCount: 3, builds: [] });
  expect(statuses(change('base/web.yaml', 'replicas: 1', 'replicas: 2'))).toEqual(['dev changed', 'prod unchanged']);
  expect(statuses(change('other/missing.yaml', '', configMap('found')))).toEqual(['other passes-again']);
  expect(statuses(change('new/kustomization.yaml', '', 'resources: [../dev]'))).toEqual(['new added']);
});

test('a new name hash is no field of its own, and restarts the workload', () => {
  expect(change('base/app.conf', 'c', 'd')).toMatchObject({
    removed: [],
    added: [],
    changed: [{ resources: ['ConfigMap settings'] }],
    restarts: [{ resources: ['Deployment web'], builds: ['dev', 'prod'], rehashed: ['ConfigMap settings'] }],
  });
  expect(change('base/web.yaml', 'replicas: 1', 'replicas: 2').restarts).toEqual([]);
});

test('a failure and a removal are each given once', () => {
  expect(change('base/kustomization.yaml', 'extra', 'extro').failures).toMatchObject([
    { isNew: true, builds: ['dev', 'prod'], place: { file: 'base/kustomization.yaml', line: 3 } },
  ]);
  const { removed } = change('base/kustomization.yaml', '- extra.yaml\n', '');
  expect(removed).toMatchObject([{ resources: ['ConfigMap extra'], builds: ['dev', 'prod'] }]);
  expect(removed.map(placeOf)).toEqual(['-base/kustomization.yaml:3']);
  const deleting = `${configMap('extra')}$patch: delete\n`;
  expect(change('prod/three.yaml', 'api', `${deleting}---\napi`).removed).toMatchObject([
    { resources: ['ConfigMap prod/extra'], cause: { file: 'prod/three.yaml', side: 'after' } },
  ]);
  expect(change('dev/kustomization.yaml', 'dev-', 'test-').removed).toMatchObject([{ isRenamed: true }]);
});

test('only new refusals are given', () => {
  const relabelled = diff(
    { files: FILES },
    { files: { ...FILES, 'base/web.yaml': WEB.replaceAll('app: web', 'a: b') } },
  );
  expect(relabelled.refusals).toMatchObject([{ code: 'cluster-immutable', builds: ['dev', 'prod'] }]);
  const invalid = { ...FILES, 'base/web.yaml': WEB.replace('name: main', 'name: Main') };
  expect(change('base/web.yaml', 'replicas: 1', 'replicas: 2', invalid).refusals).toEqual([]);
});

test('a variable that only the cluster supplies is named, even if the output stays the same', () => {
  const postBuild = '  postBuild:\n    substitute: {known: x}\n    substituteFrom: [{kind: ConfigMap, name: vars}]\n';
  const files = {
    'flux.yaml': fluxKustomization('apps', './apps', postBuild),
    'apps/map.yaml': `${configMap('map')}data:\n  host: www.\${a}\n  port: \${port}\n`,
  };
  const fieldsOf = (from: string, to: string) => change('apps/map.yaml', from, to, files).changed[0]?.fields;
  expect(fieldsOf('{a}', '{b}')).toMatchObject([
    { after: { text: 'www.${b}', unknownVariables: ['b'] }, cause: { file: 'apps/map.yaml', line: 6 } },
  ]);
  expect(fieldsOf('{port}', '{other}')).toMatchObject([{ after: { unknownVariables: ['other'] } }]);
  expect(fieldsOf('www', 'api')).toMatchObject([{ after: { text: 'api.', unknownVariables: ['a'] } }]);
});

describe('secrets', () => {
  test('a change is shown, and neither value is', () => {
    const filesWith = (value: string) => ({
      'kustomization.yaml': `resources: [s.yaml, map.yaml]\nsecretGenerator:\n- {name: g, literals: [a=${value}1]}\n`,
      's.yaml': secret(`stringData:\n  pin: "${value.length}"\n  url: ${value}2\n`),
      'map.yaml': `${configMap('map')}data:\n  copy: ${btoa(`${value}1`)}\n  DB_PASSWORD: ${value}3\n  text: ${'x '.repeat(99)}${value}2\n`,
    });
    const result = diff({ files: filesWith('ZZold0') }, { files: filesWith('ZZnewer0') });
    expect(result.changed.flatMap(({ fields }) => fields.map(({ after }) => after?.text.slice(-4)))).toEqual(
      Array.from({ length: 6 }, () => '****'),
    );
    expect(leaksIn(result)).toEqual([]);
  });

  test.each(Object.entries(ODD_WORKSPACES))('%s', (_name, files) => {
    const others = Object.entries(files).map(([path, text]) => [
      path,
      typeof text === 'string' ? text.replaceAll('ZZ', 'ZZ9') : text,
    ]);
    expect(leaksIn([{}, Object.fromEntries(others)].map((before) => diff({ files: before }, { files })))).toEqual([]);
  });
});

test('Markdown keeps text as text, and fits a comment', () => {
  const withData = (count: number, value: string) => ({
    'kustomization.yaml': 'resources: [maps.yaml]',
    'maps.yaml': Array.from({ length: count }, (_, at) => `${configMap(`m${at}`)}data: {"@a<b>": ${value}}\n`).join(
      '---\n',
    ),
  });
  const markdownOf = (count: number) =>
    diffAsMarkdown(diff({ files: withData(count, 'a') }, { files: withData(count, '"```\\n# b"') }));
  expect(markdownOf(1)).toContain('`data.@a<b>`, from `maps.yaml:5`.\n\n````diff\n- a\n+ ```\n+ # b\n````');
  const long = markdownOf(700);
  expect(long.length).toBeLessThan(65_536);
  expect(long).toContain('shortened');
});

test('"My edits" also covers the base that is being built, and masks nothing', () => {
  const files = { 'base/kustomization.yaml': 'resources: [s.yaml]', 'dev/kustomization.yaml': 'resources: [../base]' };
  const workspace = { files: { ...files, 'base/s.yaml': secret('stringData: {a: new}') }, dir: 'base' };
  const built = new Builds().build(workspace);
  expect(rows(SLOW_QUERIES.compareEdits(built, [['base/s.yaml', secret('stringData: {a: old}')]]))).toEqual([
    'base,dev old > new base/s.yaml:5',
  ]);
});

test('a resource that a new overlay adds is not put down to an edit of one of its fields', () => {
  const files = {
    ...FILES,
    'base/web.yaml': WEB.replace('web:1', 'web:2'),
    'qa/kustomization.yaml': 'resources:\n- ../base\n',
  };
  expect(diff({ files: FILES }, { files }).added.map(placeOf)).toEqual(['qa/kustomization.yaml:2']);
});

test('the lines that a text keeps are shown once', () => {
  expect(diffAsMarkdown(change('base/app.conf', 'b', 'x'))).toContain('```diff\n  a\n- b\n+ x\n  c\n```');
});

test('a masked line that changes is not shown as kept', () => {
  const files = { ...FILES, 'base/app.conf': 'password = hunter2hunter2\nb\n' };
  const markdown = diffAsMarkdown(change('base/app.conf', 'hunter2\nb', 'swordfish\nc', files));
  expect(markdown).toContain('- password = ****\n- b\n+ password = ****\n+ c\n');
});
