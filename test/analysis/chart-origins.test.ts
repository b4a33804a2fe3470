import { describe, expect, test } from 'vitest';
import { chartLines, describeLine, inputEffectOf } from '../../src/analysis/index.ts';
import { build, originsAt, references } from '../../src/index.ts';
import { pathsAfterMoves } from '../../src/language/actions/moved-paths.ts';
import { afterMove } from '../../src/go/index.ts';
import { CHART, edited, lineOf, SECRET, withChart } from '../support/charts.ts';

const BASE = 'base/kustomization.yaml';
const [VALUES, TEMPLATE, HELPERS] = ['values.yaml', 'templates/web.yaml', 'templates/_helpers.tpl'].map(
  (name) => `${CHART}/${name}`,
);
const workspace = withChart(SECRET);
const result = build(workspace);

const linesBehind = (text, built = result, { files } = workspace) =>
  originsAt(built, lineOf(built.yaml, text)).map(({ file, line }) => files[file].split('\n')[line - 1].trim());

describe('a line of the output', () => {
  test.each([
    ['replicas: 3', ['replicas: {{ .Values.replicas }}', 'replicas: 3', 'replicas: 1']],
    ['team: core', ['team: {{ .Values.team }}', '{{- include "web.labels" . | nindent 4 }}', 'team: core']],
    ['app: web', ['app: web', '{{- include "web.labels" . | nindent 4 }}']],
    ['memory: 1Gi', ['{{- toYaml .Values.limits | nindent 12 }}', 'memory: 1Gi', 'memory: 128Mi']],
    ['cpu: 500m', ['{{- toYaml .Values.limits | nindent 12 }}', 'cpu: 500m']],
    ['name: shop-web', ['name: {{ .Release.Name }}-web', 'releaseName: shop']],
    ['image: nginx', ['image: nginx:1']],
    ['containers:', ['containers:']],
  ])('%s leads to its template and its values, and then to the entry', (text, expected) => {
    expect([...new Set(linesBehind(text))]).toEqual([...expected, '- name: web']);
  });

  test('a patch comes before what the chart printed', () => {
    const patched = edited(workspace, 'prod/patch.yaml', 'minReadySeconds', 'replicas');
    expect(linesBehind('replicas: 5', build(patched), patched).slice(0, 3)).toEqual([
      'replicas: 5',
      'replicas: {{ .Values.replicas }}',
      'replicas: 3',
    ]);
  });

  test('a value that is an alias also leads to its anchor', () => {
    const aliased = edited(workspace, VALUES, 'team: core', 'owner: &owner core\nteam: *owner');
    expect(linesBehind('team: core', build(aliased), aliased).slice(2, 4)).toEqual([
      'team: *owner',
      'owner: &owner core',
    ]);
  });

  test('the panel says which value counts', () => {
    const { writes } = describeLine(result, lineOf(result.yaml, 'replicas: 3'), 30);
    expect(writes.map(({ title, value, isOverwritten }) => [title, value, isOverwritten])).toEqual([
      ['chart `web`', '3', false],
      ['template', 'replicas: {{ .Values.replicas }}', false],
      ['value `replicas`', '3', false],
      ['value `replicas`', '1', true],
    ]);
  });

  test('only a random one is marked as such', () => {
    const lines = result.yaml.split('\n');
    const marked = chartLines(result, 1, lines.length).flatMap((line, at) => (line?.varies ? lines[at] : []));
    expect(marked).toEqual([expect.stringContaining('password: ')]);
  });
});

describe('a line of the input', () => {
  const effectOf = (file, text) => inputEffectOf(result, file, lineOf(workspace.files[file], text));

  test.each([
    [BASE, 'replicas: 3', ['replicas: 3']],
    [BASE, 'limits:', ['cpu: 500m', 'memory: 1Gi']],
    [BASE, 'releaseName', ['name: shop-web']],
    [VALUES, 'cpu', ['cpu: 500m']],
    [VALUES, 'team', ['team: core']],
    [HELPERS, 'app: web', ['app: web']],
    [TEMPLATE, 'include', ['app: web', 'team: core']],
    [TEMPLATE, 'image', ['- image: nginx:1']],
  ])('%s, %s, leads to its output', (file, text, expected) => {
    expect(effectOf(file, text).lines.map((line) => result.yaml.split('\n')[line - 1].trim())).toEqual(expected);
  });

  test.each([
    [VALUES, 'replicas', 'overwritten', `Overridden by \`${BASE}:5\`.`],
    [BASE, 'unused', 'no-effect', 'No template reads `unused` in this build.'],
    [VALUES, 'paused', 'configures', `This value leaves out the block at \`${TEMPLATE}:10\`.`],
    [
      TEMPLATE,
      'paused: true',
      'ignored',
      `The condition at \`${TEMPLATE}:10\` leaves this out, because of \`paused\`.`,
    ],
  ])('%s, %s, says why it has none', (file, text, kind, sentence) => {
    expect(effectOf(file, text)).toMatchObject({ kind, text: sentence });
  });
});

test('the references have the chart’s folder, at its name', () => {
  expect(references(workspace)).toContainEqual({ path: CHART, from: { file: BASE, line: 2, column: 9 }, exists: true });
});

test.each([
  [CHART, 'base/charts/store'],
  ['base/charts', 'base/helm'],
  ['base', 'apps/base'],
])('after %s moves to %s, the corrected paths give the same output', (from, to) => {
  const before = withChart();
  const files = Object.fromEntries(
    Object.entries(before.files).map(([path, text]) => [afterMove(path, from, to), text]),
  );
  for (const { path, to: text } of pathsAfterMoves({ ...before, files }, [{ from, to }])) files[path] = text;
  expect(build({ ...before, files })).toEqual(build(before));
});
