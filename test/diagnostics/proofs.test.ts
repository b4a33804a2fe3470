import { describe, expect, test } from 'vitest';
import { addFile } from '../../src/analysis/index.ts';
import { toExplanation } from '../../src/diagnostics/finding.ts';
import { proveFixes } from '../../src/diagnostics/fixes/prove.ts';
import { Engine, traceOf } from '../../src/engine/index.ts';
import { deployment, found, object, workspaceOf } from './support.ts';

/** Proves proposals that each write whole files. */
function prove(workspace, proposals, isAsked = () => false) {
  const builder = new Engine();
  const before = traceOf(builder.build(workspace));
  const withEdits = proposals.map(({ files, ...proposal }) => ({
    title: 'Edit',
    ...proposal,
    edits: Object.entries(workspaceOf(files).files).flatMap(([path, text]) => addFile(path, text)),
  }));
  return proveFixes({ proposals: withEdits }, { before, builder, isGone: () => true, isAsked });
}

const settings = (data, name = 'settings') => object('v1', 'ConfigMap', name, { data });
const titlesOf = (proved) => proved.map(({ fix }) => fix.title);
const replaceMode = [{ op: 'replace', path: '/data/mode', value: 'dev' }];

const SHARED = workspaceOf(
  {
    'base/kustomization.yaml': { resources: ['all.yaml'] },
    'base/all.yaml': [settings({ mode: 'base', size: 'small' }), settings({ on: 'yes' }, 'flags')],
    'dev/kustomization.yaml': {
      resources: ['../base'],
      patches: [{ target: { name: 'settings' }, patch: JSON.stringify(replaceMode) }],
    },
    'prod/kustomization.yaml': { resources: ['../base'] },
    'other/kustomization.yaml': { configMapGenerator: [{ name: 'other' }] },
  },
  { dir: 'prod' },
);
const base = (...resources) => ({ 'base/all.yaml': resources });
const FLAGS = settings({ on: 'yes' }, 'flags');
const isSize = ({ path }) => path.at(-1) === 'size';

describe('other builds', () => {
  const inBase = { title: 'In the base', files: base(settings({ mode: 'base', size: 'large' }), FLAGS) };
  const patch = JSON.stringify(settings({ size: 'large' }));
  const inProd = {
    title: 'In prod',
    files: { 'prod/kustomization.yaml': { resources: ['../base'], patches: [{ patch }] } },
  };
  const breaking = { title: 'Drop data', files: base(object('v1', 'ConfigMap', 'settings'), FLAGS) };

  test('their changes are listed, and count against a fix', () => {
    expect(prove(SHARED, [inBase, inProd], isSize).map(({ fix }) => [fix.title, fix.alsoChanges])).toEqual([
      ['In prod', []],
      ['In the base', ['In `dev`, it changes `data.size` of the ConfigMap `settings` from `small` to `large`.']],
    ]);
  });

  test('a workaround comes after them, and a fix that breaks one comes last', () => {
    const proved = prove(SHARED, [breaking, { ...inProd, isWorkaround: true }, inBase], isSize);
    expect(titlesOf(proved)).toEqual(['In the base', 'Workaround: In prod', 'Drop data (breaks the build of `dev`)']);
  });

  test('a harmful fix is not offered if it would be the first', () => {
    const { fixes, details } = toExplanation({ marks: [] }, '', 'error', prove(SHARED, [breaking]));
    expect(fixes).toEqual([]);
    expect(details).toEqual(['"Drop data" is not offered as a fix, because it breaks the build of `dev`.']);
  });

  test('one is checked although the folder that lists it fails', () => {
    const files = { ...SHARED.files, 'all/kustomization.yaml': 'resources: [../dev, missing.yaml]' };
    expect(prove({ ...SHARED, files }, [breaking])[0].harm.text).toBe('breaks the build of `dev`');
  });

  test('those past the budget are named as not checked', () => {
    const overlays = Array.from({ length: 150 }, (_, at) => [`site-${at}/kustomization.yaml`, 'resources: [../base]']);
    const [{ fix }] = prove(
      { ...SHARED, files: { ...SHARED.files, ...Object.fromEntries(overlays) } },
      [inBase],
      isSize,
    );
    expect(fix.alsoChanges.at(-1)).toMatch(/^May change `site-\d+`, .* more\. Too many builds share these files/);
  });

  test('a deprecated field stays where its successor would break one', () => {
    const patch = JSON.stringify([{ op: 'add', path: '/metadata/labels/tier', value: 'gold' }]);
    const overlay = { resources: ['all.yaml'], components: ['../tier'] };
    const files = {
      'tier/kustomization.yaml': {
        kind: 'Component',
        labels: [{ pairs: { team: 'shop' } }],
        patchesJson6902: [{ target: { kind: 'ConfigMap', name: 'settings' }, patch }],
      },
      'dev/kustomization.yaml': overlay,
      'dev/all.yaml': object('v1', 'ConfigMap', 'settings', { metadata: { labels: { env: 'dev' } } }),
      'prod/kustomization.yaml': overlay,
      'prod/all.yaml': object('v1', 'ConfigMap', 'settings'),
    };
    const [{ fixes, details }] = found(workspaceOf(files, { dir: 'dev' }), 'deprecated-field');
    expect(fixes).toEqual([]);
    expect(details.at(-1)).toContain('breaks the build of `prod`');
  });
});

const alone = (...resources) =>
  workspaceOf({ 'kustomization.yaml': { resources: ['all.yaml'] }, 'all.yaml': resources });
const becomes = (...resources) => [{ files: { 'all.yaml': resources } }];

describe('losses', () => {
  const before = alone(settings({ a: '1', b: '2' }), FLAGS);
  test.each([
    [[settings({ a: '1', b: '2' })], 'Edit (loses the ConfigMap `flags`)'],
    [[settings({ a: '1' }), FLAGS], 'Edit (loses `data.b` of the ConfigMap `settings`)'],
    [[settings({ a: '1', c: '2' }), FLAGS], 'Edit'],
    [[settings({ a: '1', b: '2' }, 'renamed'), FLAGS], 'Edit'],
  ])('in the title (%#)', (resources, title) =>
    expect(titlesOf(prove(before, becomes(...resources)))).toEqual([title]),
  );

  test("a Secret's values are not shown", () => {
    const secret = (pin) => object('v1', 'Secret', 'login', { stringData: { pin } });
    const [{ fix }] = prove(alone(secret('one')), becomes(secret('two')));
    expect(fix.alsoChanges).toEqual(['Changes `stringData.pin` of the Secret `login`.']);
  });
});

describe('what a policy, a binding or a selector allows', () => {
  const policy = (matchLabels, peer = matchLabels) =>
    object('networking.k8s.io/v1', 'NetworkPolicy', 'db', {
      spec: { podSelector: { matchLabels }, ingress: [{ from: [{ podSelector: { matchLabels: peer } }] }] },
    });
  const binding = (...names) =>
    object('rbac.authorization.k8s.io/v1', 'RoleBinding', 'admin', {
      subjects: names.map((name) => ({ kind: 'User', name })),
    });
  const service = (selector) => object('v1', 'Service', 'web', { spec: { selector } });
  const pods = (name, labels) => {
    const workload = deployment(name);
    workload.spec.template.metadata = { labels };
    return workload;
  };
  const [both, one] = [{ app: 'web', env: 'prod' }, { app: 'web' }];

  test.each([
    ['a peer loses a label', [policy(both)], [policy(both, one)]],
    ['a binding gains a subject', [binding('ann')], [binding('ann', 'bob')]],
    ['a selector reaches more pods', [service(both), pods('test', one)], [service(one), pods('test', one)]],
    ['pods come to match a peer', [policy(one, both), pods('web', one)], [policy(one, both), pods('web', both)]],
    ['pods leave a policy', [policy(both), pods('web', both)], [policy(both), pods('web', one)]],
  ])('no fix where %s, unless that is asked for', (_, before, after) => {
    expect(prove(alone(...before), becomes(...after))).toEqual([]);
    expect(prove(alone(...before), becomes(...after), () => true)).toHaveLength(1);
  });

  test.each([
    ['a peer gains a label', [policy(one)], [policy(one, both)]],
    ['a binding loses a subject', [binding('ann', 'bob')], [binding('ann')]],
    ['a selector keeps its pods', [service(one), pods('web', both)], [service(both), pods('web', both)]],
  ])('a fix where %s', (_, before, after) => expect(prove(alone(...before), becomes(...after))).toHaveLength(1));

  test('common labels stay in the selectors of a NetworkPolicy', () => {
    const files = {
      'kustomization.yaml': { resources: ['all.yaml'], commonLabels: { env: 'prod' } },
      'all.yaml': policy(one),
    };
    expect(found(workspaceOf(files), 'label-in-selector')[0].fixes).toEqual([]);
  });
});
