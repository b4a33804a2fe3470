// What recordings cannot hold: when a chart is rendered, and where its randomness comes from.
import { describe, expect, test, vi } from 'vitest';
import { renderChart } from '../../src/helm/index.ts';
import { build, compareReleases, createBuilder, explain, originsAt } from '../../src/index.ts';
import { Builds } from '../../src/project/builds/index.ts';
import { CHART, edited, engineWithHelm, lineOf, SECRET, withChart } from '../support/charts.ts';

const BASE = 'base/kustomization.yaml';
const passwordsIn = ({ yaml }) => Array.from(yaml.matchAll(/password: (.*)/g), ([, password]) => password);

describe.each(['build', 'rebuild'])('%s', (method) => {
  const start = withChart({ ...SECRET, [`${CHART}/.helmignore`]: '*.md\n', [`${CHART}/README.md`]: 'Web\n' });
  const rendersAfter = (workspace) => {
    const render = vi.fn(renderChart);
    const engine = engineWithHelm(render);
    engine[method](start);
    expect(engine[method](workspace).ok).toBe(true);
    return render.mock.calls.length - 1;
  };

  test.each([
    ['a patch', edited(start, 'prod/patch.yaml', '5', '6')],
    ['a field above the entry', edited(start, BASE, 'helmCharts:', 'namePrefix: a-\nhelmCharts:')],
    ['a comment in the inline values', edited(start, BASE, '    limits:', '    # More.\n    limits:')],
    ['a file that Helm ignores', edited(start, `${CHART}/README.md`, 'Web', 'The web')],
    ['a new file beside the chart', withChart({ ...start.files, 'base/notes.txt': '' })],
  ])('does not render again for %s', (_, workspace) => expect(rendersAfter(workspace)).toBe(0));

  test.each([
    ['an inline value', edited(start, BASE, 'replicas: 3', 'replicas: 4')],
    ['a default value', edited(start, `${CHART}/values.yaml`, 'core', 'shop')],
    ['a helper', edited(start, `${CHART}/templates/_helpers.tpl`, 'app: web', 'app: shop')],
    ['a new template', withChart({ ...start.files, [`${CHART}/templates/more.yaml`]: '' })],
    ['the namespace of an overlay', edited(start, 'prod/kustomization.yaml', 'patches:', 'namespace: a\npatches:')],
    ['another Helm', { ...start, helm: '3.19.0' }],
  ])('renders again for %s', (_, workspace) => expect(rendersAfter(workspace)).toBe(1));

  test('origins follow inline values that have moved', () => {
    const engine = engineWithHelm();
    engine[method](start);
    const moved = edited(start, BASE, 'helmCharts:', 'commonAnnotations:\n  a: b\nhelmCharts:');
    const result = engine[method](moved);
    const line = lineOf(moved.files[BASE], 'replicas: 3');
    expect(originsAt(result, lineOf(result.yaml, 'replicas: 3'))).toContainEqual({ file: BASE, line, column: 5 });
  });
});

describe('random values', () => {
  const workspace = withChart(SECRET);

  test('differ in each build of the library', () => {
    const results = [build(workspace), build(workspace), createBuilder().build(workspace)];
    expect(new Set(results.flatMap(passwordsIn)).size).toBe(3);
  });

  test('are not reused when a builder renders a chart with other values', () => {
    const builder = createBuilder();
    const results = [workspace, edited(workspace, BASE, 'replicas: 3', 'replicas: 4')].map((each) =>
      builder.build(each),
    );
    expect(new Set(results.flatMap(passwordsIn)).size).toBe(2);
  });

  test('differ between two uses of one base', () => {
    const overlay = (name) => `resources: [../base]\nnamePrefix: ${name}-\n`;
    const files = { 'a/kustomization.yaml': overlay('a'), 'b/kustomization.yaml': overlay('b') };
    const both = withChart({ ...SECRET, ...files, 'kustomization.yaml': 'resources: [a, b]\n' }, { dir: '.' });
    expect(new Set(passwordsIn(build(both))).size).toBe(2);
  });

  test('are the same for one seed, in any Worker and after an edit, and differ for another', () => {
    const passwordWith = (secret, each) => {
      const builds = new Builds({ renderChart });
      builds.useSeed({ secret, time: 0 });
      return passwordsIn(builds.build(each).result);
    };
    const first = passwordWith('one', workspace);
    expect(passwordWith('one', edited(workspace, BASE, 'replicas: 3', 'replicas: 4'))).toEqual(first);
    expect(passwordWith('two', workspace)).not.toEqual(first);
  });

  test('are no difference between releases', () => {
    expect(compareReleases({ ...workspace, helm: '3.19.0' })).toHaveLength(1);
  });

  test('are no side effect of a fix', () => {
    const [{ code, fixes }] = explain(edited(workspace, 'prod/kustomization.yaml', 'Deployment', 'deployment'));
    expect(fixes[0], code).toMatchObject({ alsoChanges: [] });
  });
});

test('Helm is loaded only once a build reaches a chart', async () => {
  const builds = new Builds();
  expect(builds.build(withChart({}, { helm: undefined })).result.ok).toBe(false);
  expect(builds.takeMissingPart()).toBeUndefined();
  const ask = () => builds.ask(1, withChart, ({ result }) => result.ok);
  expect(ask).toThrow('Helm is not loaded');
  await builds.takeMissingPart()!();
  expect(ask()).toBe(true);
});

test.each([
  ['5.8.1', '4.2.0'],
  ['5.7.1', '3.19.0'],
])('on %s, the fix of the refusal turns on Helm %s', (release, helm) => {
  const [{ code, fixes }] = explain(withChart({}, { helm: undefined, release }));
  expect([code, fixes[0].workspace.helm]).toEqual(['helm-disabled', helm]);
  expect(build(fixes[0].workspace).ok).toBe(true);
});

test('an endless template is refused at its line', () => {
  const file = `${CHART}/templates/loop.yaml`;
  const workspace = withChart({
    [file]: '\n{{ range until 9999 }}{{ range until 9999 }}{{ range until 9999 }}x{{ end }}{{ end }}{{ end }}',
  });
  expect(build(workspace).error.message).toContain('loop.yaml:2');
});
