import { describe, expect, test } from 'vitest';
import { describeLine, inputEffectOf, layerGraph } from '../../src/analysis/index.ts';
import { ShrinkSession } from '../../src/diagnostics/index.ts';
import { toBugReport, toScript, toTxtar } from '../../src/exchange/export/index.ts';
import { unreadFiles } from '../../src/exchange/secrets/index.ts';
import {
  build,
  explain,
  fromLink,
  originsAt,
  readReport,
  replaceSecrets,
  toLink,
  type Workspace,
} from '../../src/index.ts';
import { Project } from '../../src/project/files/project.ts';
import { FLUX_CASES } from '../support/cases.ts';
import { edited, engineWithHelm, lineOf } from '../support/charts.ts';
import { FLUX_SHOP } from '../support/flux.ts';

const FILE = 'clusters/prod.yaml';
const SETTINGS = 'apps/shop/settings.yaml';
const at = (file: string, text: string) => `${file}:${lineOf(FLUX_SHOP.files[file], text)}`;
const shown = ({ file, line }) => `${file}:${line}`;
const withFiles = (files: Workspace['files']) => ({ ...FLUX_SHOP, files: { ...FLUX_SHOP.files, ...files } });

test.each(FLUX_CASES)('the real Flux prints or refuses the same: $name', ({ builds }) => {
  expect(builds.map(({ workspace }) => build(workspace).yaml)).toEqual(builds.map(({ results }) => results[0].yaml));
});

describe('origins', () => {
  const result = build(FLUX_SHOP);

  test.each([
    ['replicas: 3', [at(FILE, 'value: 3')]],
    ['team: sales', [at(FILE, 'team: sales')]],
    ['fluxcd.io/name:', [at(FILE, 'name: shop')]],
    ['echo start', [at(SETTINGS, 'echo start')]],
    ['paint green', [at(FILE, 'colour:'), at(SETTINGS, 'paint')]],
    ['cut large', [at(FILE, 'size:'), at(SETTINGS, 'cut')]],
    ['image: shop:2', [at(FILE, 'newTag'), at('apps/shop/web/web.yaml', 'image:')]],
  ])('of %s', (text, places) => {
    expect(originsAt(result, lineOf(result.yaml, text)).map(shown)).toEqual(places);
  });

  test('a line of the Flux Kustomization leads to its output', () => {
    const linesOf = (text: string) => inputEffectOf(result, FILE, lineOf(FLUX_SHOP.files[FILE], text))?.lines;
    expect(linesOf('size:')).toEqual([lineOf(result.yaml, 'cut large')]);
    expect(linesOf('value: 3')).toEqual([lineOf(result.yaml, 'replicas')]);
  });

  test('a variable that only the cluster has is named in the warnings, in a note and on its lines', () => {
    expect(result.warnings.join()).toContain('${domain}');
    expect(explain(FLUX_SHOP).map(({ code, places }) => [code, places.map(shown)])).toEqual([
      ['flux-variable-unknown', [at(SETTINGS, 'host:'), at(SETTINGS, 'ping'), at(FILE, 'substituteFrom')]],
    ]);
    const marked = result.yaml
      .split('\n')
      .filter((_, index) => describeLine(result, index + 1, 5)?.varies === 'unknown');
    expect(marked).toEqual(['  host: shop.', '    ping /up']);
  });
});

describe('answers', () => {
  const asking = (workspace: Workspace, expectedOutput: string) =>
    explain({ ...workspace, expectedOutput, expectedPartial: true })[0];
  const WEB = 'kind: Deployment\nmetadata: {name: web}\n';
  const map = (data: string) => `kind: ConfigMap\nmetadata: {name: settings}\ndata: {${data}}`;

  test.each([
    [
      'a patch with the wrong target',
      edited(FLUX_SHOP, FILE, 'kind: Deployment', 'kind: Deploymnt'),
      `${WEB}spec: {replicas: 3}`,
      'target:',
    ],
    [
      'an image with the wrong name',
      edited(FLUX_SHOP, FILE, '- name: shop', '- name: shopp'),
      `${WEB}spec: {template: {spec: {containers: [{name: web, image: "shop:2"}]}}}`,
      '- name: shop',
    ],
    [
      'a variable with another value',
      edited(FLUX_SHOP, SETTINGS, 'shop.${domain}', '${colour}'),
      map('host: blue'),
      'colour:',
    ],
  ])('blame %s, and a fix in the Flux Kustomization works', (_, workspace, expected, text) => {
    const { places, fixes } = asking(workspace, expected);
    expect(shown(places[0])).toBe(at(FILE, text));
    expect(fixes[0].workspace.files[FILE]).not.toBe(workspace.files[FILE]);
    expect(explain(fixes[0].workspace).filter(({ severity }) => severity !== 'note')).toEqual([]);
  });

  test('Shrink keeps the Flux Kustomization that an error needs', () => {
    const broken = edited(FLUX_SHOP, SETTINGS, '${size}', '${size.x}');
    const { result: workspace } = new ShrinkSession(broken, { kind: 'error' }, engineWithHelm()).advance(() => true);
    expect(Object.keys(workspace.files)).toHaveLength(2);
    expect(explain(workspace)[0].code).toBe('flux-substitution-failed');
  });

  test('no fix moves an entry to a field that Flux ignores', () => {
    const workspace = edited(
      withFiles({ 'part/kustomization.yaml': 'resources: []' }),
      FILE,
      '  images:',
      '  components: [../../part]\n  images:',
    );
    expect(explain(workspace)[0].fixes.map(({ title }) => title)).toEqual(['Make it a Component']);
  });
});

describe('the setting', () => {
  test('travels in a link, a script, a txtar and a bug report', () => {
    const workspace = edited(FLUX_SHOP, FILE, 'metadata:', 'metadata:\n  namespace: fleet');
    const script = toScript(workspace).content;
    expect(script).toContain(
      `flux build kustomization shop --path apps/shop --kustomization-file ${FILE} --namespace fleet --dry-run`,
    );
    const texts = [script, toTxtar(workspace).content, toBugReport(workspace, build(workspace)).content];
    for (const copy of [fromLink(toLink(workspace)), ...texts.map(readReport)]) {
      expect([copy.dir, copy.flux]).toEqual([workspace.dir, workspace.flux]);
      expect(build(copy).yaml).toBe(build(workspace).yaml);
    }
  });

  test('follows a moved file or folder, and ends when another folder is chosen', () => {
    const project = new Project(FLUX_SHOP);
    project.move('clusters', 'fleet');
    project.move('apps', 'services');
    expect(project.state.workspace).toMatchObject({ dir: 'services/shop', flux: { file: 'fleet/prod.yaml' } });
    project.changeSettings({ dir: 'services/shop/web' });
    expect(project.state.workspace.flux).toBeUndefined();
  });

  test('gives the graph the folders that Flux finds', () => {
    expect(layerGraph(FLUX_SHOP, 'build').map(({ id, kind }) => `${id} ${kind}`)).toEqual([
      'apps/shop overlay',
      'apps/shop/web base',
    ]);
  });

  test('decides which files of a served folder are sent', () => {
    const workspace = withFiles({
      'apps/shop/.sourceignore': 'private.yaml',
      'apps/shop/private.yaml': '',
      'notes.yaml': '',
    });
    expect(unreadFiles(workspace).map(({ path }) => path)).toEqual(['apps/shop/private.yaml', 'notes.yaml']);
  });

  test('a variable that goes into a Secret is replaced in a shared copy', () => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData:\n  word: ${phrase}\n';
    const workspace = edited(
      withFiles({ 'apps/shop/login.yaml': secret }),
      FILE,
      'size: large',
      'size: large\n      phrase: open-sesame',
    );
    const copy = replaceSecrets(workspace);
    expect(JSON.stringify(copy)).not.toContain('open-sesame');
    expect(copy.files['apps/shop/login.yaml']).toBe(secret);
    expect(build(copy).ok).toBe(true);
  });
});
