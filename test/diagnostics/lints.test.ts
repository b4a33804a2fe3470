import { describe, expect, test } from 'vitest';
import { build, explain } from '../../src/index.ts';
import { CASES } from '../support/cases.ts';
import { deployment, fixed, found, inline, object, over, overlay, workspaceOf } from './support.ts';

const caseNamed = (name) => CASES.find((each) => each.name === name).builds[0].workspace;

describe('recorded reports', () => {
  test.each([
    ['reference-not-renamed', 'warning', 'generator-namespace-differs-from-referrer', 'deployment.yaml:20'],
    ['component-reach', 'note', 'component-prefix-renames-parent', 'cache/kustomization.yaml:3'],
    ['list-replaced', 'note', 'env-from-list-replaced', 'prod/env.yaml:10'],
    ['list-replaced', 'note', 'custom-resource-list-replaced', 'prod/image.yaml:6'],
    ['image-not-matched', 'warning', 'image-already-renamed-in-base', 'prod/kustomization.yaml:6'],
    ['label-in-selector', 'note', 'version-label-enters-selector', 'kustomization.yaml:7'],
    ['cluster-scoped-gets-namespace', 'warning', 'namespace-on-cluster-scoped-custom-resource', 'kustomization.yaml:6'],
    ['custom-reference-not-renamed', 'warning', 'secret-reference-in-custom-resource', 'database.yaml:6'],
    ['replacement-too-early', 'warning', 'base-replacement-misses-overlay-value', 'base/kustomization.yaml:10'],
    ['quotes-dropped', 'note', 'quotes-dropped-around-placeholder', 'flags.yaml:6'],
    ['subject-keeps-namespace', 'warning', 'subject-namespace-not-updated', 'binding.yaml:12'],
    ['patch-matches-nothing', 'warning', 'patch-target-matches-nothing', 'kustomization.yaml:7'],
    ['merge-keeps-both', 'warning', 'patched-service-port-is-added', 'prod/port.yaml:7'],
    ['merge-keeps-both', 'warning', 'env-keeps-value-and-value-from', 'prod/scope.yaml:12'],
    ['var-not-replaced', 'warning', 'var-in-unlisted-field-stays', 'service.yaml:7'],
    ['env-quotes-kept', 'warning', 'env-file-quotes-kept', 'banner.env:1'],
  ])('%s is the one %s in %s', (code, severity, name, place) => {
    const explanations = explain(caseNamed(`reports/${name}`)).filter((each) => each.code !== 'deprecated-field');
    expect(explanations).toMatchObject([{ code, severity, help: expect.any(String) }]);
    const [{ places, fixes }] = explanations;
    expect(`${places[0].file}:${places[0].line}`).toBe(place);
    expect(fixes).not.toEqual([]);
    for (const { workspace } of fixes) expect(found(workspace, code)).toEqual([]);
  });

  test.each(['layers/hash-annotation-enabled', 'layers/merge-into-generated-has-hash', 'examples/hash-through-layers'])(
    'nothing is said of %s',
    (name) => expect(explain(caseNamed(name))).toEqual([]),
  );
});

const settings = { configMapGenerator: [{ name: 'settings', literals: ['mode=a'] }] };
const reader = (id) => deployment(id, { envFrom: [{ configMapRef: { name: 'settings' } }] });
const custom = (spec) => object('example.com/v1', 'Widget', 'gear', { spec });
const service = (ports) => object('v1', 'Service', 'front', { spec: { ports } });
const account = (id) => object('v1', 'ServiceAccount', id);
const binding = (id, ...namespaces) =>
  object('rbac.authorization.k8s.io/v1', 'RoleBinding', id, {
    subjects: namespaces.map((namespace) => ({ kind: 'ServiceAccount', name: 'bot', namespace })),
  });
const annotate = (target) => ({ patches: [inline([{ op: 'add', path: '/seen', value: 'here' }], { target })] });
const copy = (fieldPath, options) => ({
  replacements: [
    {
      source: { kind: 'Deployment', fieldPath, options },
      targets: [{ select: { kind: 'Widget' }, fieldPaths: ['spec.of'] }],
    },
  ],
});
const IMAGE = 'spec.template.spec.containers.0.image';
const HOST_VAR = { vars: [{ name: 'HOST', objref: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } }] };
const component = (fields) => ({ 'part/kustomization.yaml': { kind: 'Component', ...fields } });

describe('other layouts are found and fixed', () => {
  test.each([
    ['reference-not-renamed', over([reader('a/one'), reader('a/two')], settings), /name: settings-\w+\n[^]*name: two/],
    [
      'reference-not-renamed',
      over([reader('web')], { configMapGenerator: [{ name: 'settings', namespace: 'b' }] }),
      /configMapRef:\s+name: settings-/,
    ],
    [
      'custom-reference-not-renamed',
      over([custom({ sources: [{ configMapRef: { name: 'settings' } }] })], settings),
      /configMapRef:\s+name: settings-/,
    ],
    ['custom-reference-not-renamed', over([custom({ config: 'settings' })], settings), /config: settings-/],
    [
      'custom-reference-not-renamed',
      over([custom({ to: { kind: 'Service', name: 'front' } }), service([])], { namePrefix: 'x-' }),
      /kind: Service\s+name: x-front/,
    ],
    [
      'image-not-matched',
      over([deployment('web', { image: 'ghcr.io/shop/web:1' })], { images: [{ name: 'web', newTag: 'v2' }] }),
      /web:v2/,
    ],
    ['patch-matches-nothing', over([deployment('${APP}')], annotate({ name: '${APP}' })), /seen/],
    ['patch-matches-nothing', over([deployment('web')], annotate({ kind: 'deployment', name: 'web' })), /seen/],
    ['patch-matches-nothing', over([deployment('web')], { namePrefix: 'x-', ...annotate({ name: 'x-web' }) }), /seen/],
    [
      'patch-matches-nothing',
      over([deployment('web')], { namespace: 'a', ...annotate({ kind: 'Deployment', namespace: 'a' }) }),
      /seen/,
    ],
    [
      'patch-matches-nothing',
      over([deployment('web')], annotate({ kind: 'Deployment', labelSelector: 'a=b' })),
      /seen/,
    ],
    [
      'list-replaced',
      over([deployment('web', { args: ['--a', '--b=1'] })], {
        patches: [inline(deployment('web', { args: ['--b=2'] }))],
      }),
      /- --a\s+- --b=2\s+name/,
    ],
    [
      'merge-keeps-both',
      over([deployment('web', {}, { volumes: [{ name: 'v', emptyDir: {} }] })], {
        patches: [inline(deployment('web', {}, { volumes: [{ name: 'v', secret: { secretName: 's' } }] }))],
      }),
      /volumes:\s+- name: v\s+secret/,
    ],
    [
      'merge-keeps-both',
      over([service([{ name: 'http', port: 80, protocol: 'TCP' }])], {
        patches: [inline(service([{ name: 'http', port: 81, protocol: 'TCP' }]))],
      }),
      /ports:\s+- name: http\s+port: 81\s+protocol: TCP\n$/,
    ],
    [
      'cluster-scoped-gets-namespace',
      overlay([object('cert-manager.io/v1', 'ClusterIssuer', 'acme')], { namespace: 'a' }, {}),
      /name: acme\n$/,
    ],
    [
      'subject-keeps-namespace',
      over([account('bot'), binding('grant', 'old')], { namespace: 'new' }),
      /name: bot\s+namespace: new\n$/,
    ],
    [
      'subject-keeps-namespace',
      over([binding('old/grant', 'old')], { namespace: 'new' }),
      /name: bot\s+namespace: new\n$/,
    ],
    [
      'replacement-too-early',
      overlay([deployment('web', { image: 'web:1' }), custom({ of: 'x' })], copy(IMAGE), {
        images: [{ name: 'web', newTag: 'v2' }],
      }),
      /of: web:v2/,
    ],
    ['var-not-replaced', over([deployment('web'), custom({ urls: ['http://$(HOST)/'] })], HOST_VAR), /http:\/\/web\//],
    ['quotes-dropped', over("apiVersion: v1\nkind: A\nmetadata: {name: a}\nport: '${PORT}'\n", {}), /port: \|\n/],
    [
      'env-quotes-kept',
      workspaceOf({
        'kustomization.yaml': { secretGenerator: [{ name: 's', envs: ['.env'] }] },
        '.env': 'A=\'x\'\r\nB="y"\r\n',
      }),
      /A: eA==\s+B: eQ==/,
    ],
    [
      'component-reach',
      over(
        [account('bot')],
        { components: ['part'] },
        {
          ...component({ resources: ['own.yaml'], namespace: 'a' }),
          'part/own.yaml': account('own'),
        },
      ),
      /name: own\s+namespace: a\n[^]*name: bot\n$/,
    ],
    ['unused-file', over([account('bot')], {}, { 'more/extra.yaml': account('extra') }), /name: extra/],
  ])('%s (%#)', (code, workspace, output) => expect(fixed(workspace, code)).toMatch(output));
});

test.each([
  ['a repeated flag', { args: ['--set=a', '--set=b'] }, { args: ['--set=c'] }],
  ['an item with another key', { list: [{ key: 'a', x: 1, y: 2 }] }, { list: [{ key: 'b', x: 1, y: 2 }] }],
])('a replaced list loses %s', (_, old, given) => {
  expect(found(over([custom(old)], { patches: [inline(custom(given))] }), 'list-replaced')).toHaveLength(1);
});

test("a component's `images` is noted only where it changes both its own and its parent's", () => {
  const using = (image) =>
    over(
      [deployment('web', { image: 'shared' })],
      { components: ['part'] },
      {
        ...component({ resources: ['own.yaml'], images: [{ name: 'shared', newTag: 'v2' }] }),
        'part/own.yaml': deployment('own', { image }),
      },
    );
  expect(found(using('shared'), 'component-reach')).toHaveLength(1);
  expect(found(using('other'), 'component-reach')).toEqual([]);
});

describe('what only looks alike is left alone', () => {
  test.each([
    ['reference-not-renamed', over([reader('a/web')], { ...settings, namespace: 'b' })],
    ['reference-not-renamed', over([reader('a/web'), object('v1', 'ConfigMap', 'a/settings')], settings)],
    [
      'custom-reference-not-renamed',
      over([custom({ containers: [{ name: 'settings' }], selector: { app: 'settings' } })], settings),
    ],
    ['custom-reference-not-renamed', over([custom({ secretName: 'settings' })], settings)],
    ['custom-reference-not-renamed', over([custom({ title: 'front' }), service([])], { namePrefix: 'x-' })],
    [
      'list-replaced',
      over([deployment('web', { args: ['--b=1'] })], {
        patches: [inline(deployment('web', { args: ['--b=2', '--c'] }))],
      }),
    ],
    [
      'list-replaced',
      over([custom({ list: ['a'] })], {
        patches: [inline([{ op: 'replace', path: '/spec/list', value: ['b'] }], { target: {} })],
      }),
    ],
    ['subject-keeps-namespace', over([account('old/bot'), binding('old/grant', 'old', 'other')], { namespace: 'new' })],
    ['subject-keeps-namespace', over([binding('grant', 'monitoring')], { namespace: 'new' })],
    ['label-in-selector', over([account('bot')], { commonLabels: { a: 'b' } })],
    [
      'component-reach',
      workspaceOf({ 'kustomization.yaml': { components: ['part'] }, ...component({ namePrefix: 'x-', ...settings }) }),
    ],
    [
      'replacement-too-early',
      overlay([deployment('web', { image: 'web:1' }), custom({ of: 'x' })], copy(IMAGE, { delimiter: ':' }), {
        images: [{ name: 'web', newTag: 'v2' }],
      }),
    ],
    ['var-not-replaced', over([deployment('web', { args: ['$$(HOST)', '$(OTHER)'] })], HOST_VAR)],
    ['quotes-dropped', over('apiVersion: v1\nkind: A\nmetadata: {name: a}\na: "x-${A}"\nb: ${B}\nc: "${1}"\n', {})],
    [
      'env-quotes-kept',
      workspaceOf({
        'kustomization.yaml': { configMapGenerator: [{ name: 's', files: ['a.txt'] }] },
        'a.txt': 'A="x"',
      }),
    ],
    [
      'unused-file',
      over(
        [account('bot')],
        {},
        { 'README.md': '', 'other/kustomization.yaml': { resources: ['a.yaml'] }, 'other/a.yaml': '' },
      ),
    ],
  ])('%s (%#)', (code, workspace) => {
    expect(build(workspace).ok).toBe(true);
    expect(found(workspace, code)).toEqual([]);
  });

  test('a component entry that matches for one of its two users', () => {
    const user = (name) => ({
      [`${name}/kustomization.yaml`]: { resources: ['all.yaml'], components: ['../part'] },
      [`${name}/all.yaml`]: deployment(name, { image: name }),
    });
    const part = component({ images: [{ name: 'one', newTag: 'v2' }], ...annotate({ name: 'one' }) });
    const files = { 'kustomization.yaml': { resources: ['one', 'two'] }, ...user('one'), ...user('two'), ...part };
    expect(explain(workspaceOf(files))).toEqual([]);
  });
});

describe('a repeated key', () => {
  const web = deployment('web', { image: 'web:1' }, { initContainers: [{ name: 'first', image: 'db:1' }] });
  const written = (text) => workspaceOf({ 'kustomization.yaml': `resources: [all.yaml]\n${text}`, 'all.yaml': web });
  const operations =
    '    - op: add\n      path: /spec/replicas\n      value: 2\n      op: add\n      path: /spec/paused\n      value: true\n';

  test.each([
    [
      'lists',
      'images:\n- {name: web, newTag: v2}\nnamespace: a\nimages:\n- {name: db, newTag: v3}\n',
      /web:v2.*db:v3/s,
    ],
    ['mappings', 'commonAnnotations:\n  a: one\ncommonAnnotations:\n  b: two\n', /a: one\s+b: two/],
    ['a missing dash', 'images:\n- name: web\n  newTag: v2\n  name: db\n  newTag: v3\n', /web:v2.*db:v3/s],
    [
      'a missing dash in a JSON patch',
      `patches:\n- target: {kind: Deployment}\n  patch: |\n${operations}`,
      /paused: true\s+replicas: 2/,
    ],
    ['two values', 'namespace: one\nnamespace: two\n', /namespace: two/],
  ])('%s', (_, text, output) => expect(fixed(written(text), 'key-repeated')).toMatch(output));

  test.each([
    ['equal values', 'namespace: a\nnamespace: a\n'],
    ['an empty first value', 'images: []\nimages: [{name: web, newTag: v2}]\n'],
    ['a key that overrides a merge key', 'images:\n- &a {name: web, newTag: v2}\n- <<: *a\n  name: db\n'],
  ])('nothing is said of %s', (_, text) => {
    expect(build(written(text)).ok).toBe(true);
    expect(found(written(text), 'key-repeated')).toEqual([]);
  });
});

test('a second document in a kustomization is found, and an empty one is not', () => {
  const written = (text) =>
    workspaceOf({ 'kustomization.yaml': `---\nresources: [all.yaml]\n${text}`, 'all.yaml': deployment('web') });
  expect(fixed(written('---\nnamespace: shop\n'), 'document-ignored')).toContain('namespace: shop');
  expect(found(written('---\nkind: Secret\n'), 'document-ignored')).toMatchObject([{ fixes: [] }]);
  expect(found(written('---\n# The end.\n'), 'document-ignored')).toEqual([]);
});

describe('an image with two tags', () => {
  const withEntry = (entry, image = 'web:1') =>
    over([deployment('web', { image })], { images: [{ name: 'web', ...entry }] });

  test.each([
    [{ newName: 'host:5000/shop:2.0' }, 'host:5000/shop:2.0'],
    [{ newName: 'shop:2', newTag: 'v3' }, 'shop:v3'],
    [{ newTag: 'example.com/shop:2' }, 'example.com/shop:2'],
    [{ newTag: 'sha256:0abc' }, 'web@sha256:0abc'],
  ])('%j is mended', (entry, image) =>
    expect(fixed(withEntry(entry), 'image-has-two-tags')).toContain(`image: ${image}\n`),
  );

  test.each([
    [{ newName: 'shop:2' }, 'web'],
    [{ newName: 'host:5000/shop' }, 'web:1'],
    [{ newTag: '${TAG:-latest}' }, 'web:1'],
    [{ newTag: 'v2@sha256:0abc' }, 'web:1'],
  ])('nothing is said of %j on %s', (entry, image) =>
    expect(found(withEntry(entry, image), 'image-has-two-tags')).toEqual([]),
  );
});
