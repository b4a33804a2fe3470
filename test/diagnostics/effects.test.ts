// Input without effect: what is said unasked, and the one answer that the editor, Steps and a question all get.
import { describe, expect, test } from 'vitest';
import { describeLine, inputEffectOf, stepDetail, stepRows } from '../../src/analysis/index.ts';
import { findingForLine } from '../../src/diagnostics/index.ts';
import { traceOf } from '../../src/engine/index.ts';
import { build, explain } from '../../src/index.ts';
import { deployment, fixed, found, inline, object, over, overlay, workspaceOf } from './support.ts';

const web = (container = {}) => deployment('web', { image: 'web:1', ...container });
const scaled = (replicas) => object('apps/v1', 'Deployment', 'web', { spec: { replicas } });
const patched = (patch, entry = {}, fields = {}, resource = web()) =>
  over([resource], { patches: [{ path: 'patch.yaml', ...entry }], ...fields }, { 'patch.yaml': patch });
const mark = (target) => ({ patches: [inline([{ op: 'add', path: '/seen', value: 'here' }], { target })] });
const generator = (name, fields = {}) => ({ name, literals: ['N=8080'], ...fields });
const reader = (id, reference) => deployment(id, { image: 'web:1', envFrom: [reference] });
const CONTAINER = 'spec.template.spec.containers.0';
const copy = (select, path, options) => ({
  configMapGenerator: [generator('settings')],
  replacements: [
    { source: { name: 'settings', fieldPath: 'data.N' }, targets: [{ select, fieldPaths: [path], options }] },
  ],
});
const declare = (name, fieldpath = 'metadata.name') => ({
  vars: [{ name, objref: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, fieldref: { fieldpath } }],
});
const portIn = (value) =>
  over(
    [web({ ports: [{ containerPort: 80 }], env: [{ name: 'N', value }] })],
    declare('PORT', `${CONTAINER}.ports.0.containerPort`),
  );
const laterWorker = (baseFields, files = {}) =>
  workspaceOf(
    {
      'base/kustomization.yaml': { resources: ['web.yaml'], ...baseFields },
      'base/web.yaml': web(),
      'live/kustomization.yaml': { resources: ['../base', 'worker.yaml'] },
      'live/worker.yaml': deployment('worker', { image: 'worker:1' }),
      ...files,
    },
    { dir: 'live' },
  );

/** The file and line of the last line that has this text. */
function lineOf({ files }, text) {
  return Object.entries(files)
    .flatMap(([file, content]) => content.split('\n').map((line, index) => [file, index + 1, line]))
    .findLast(([, , line]) => line.includes(text))
    .slice(0, 2);
}

// Each row: the code, the workspace, the line to blame, a part of the story, and the output after the first fix.
const MISTAKES = {
  'a delete that misspells its container': [
    'nothing-to-delete',
    patched(
      deployment('web', { name: 'sidecarr', $patch: 'delete' }),
      {},
      {},
      deployment('web', {}, { containers: [{ name: 'main' }, { name: 'sidecar' }] }),
    ),
    'sidecarr',
    'has only `main` and `sidecar`',
    /- name: main\n$/,
  ],
  'a patch that misspells its container': [
    'patch-adds-container',
    patched(deployment('web', { name: 'app', args: ['a'] })),
    'name: app',
    'has only `main`',
    /containers:\s+- args:\s+- a\s+image: web:1\s+name: main\n$/,
  ],
  'a namespace in a patch': [
    'patch-header-ignored',
    patched(object('apps/v1', 'Deployment', 'shop/web'), { target: { kind: 'Deployment' } }),
    'namespace: shop',
    'never changes a namespace',
    /namespace: shop/,
  ],
  'a new name in a patch': [
    'patch-header-ignored',
    patched(object('apps/v1', 'Deployment', 'store'), { target: { kind: 'Deployment' } }),
    'name: store',
    '`allowNameChange`',
    /name: store/,
  ],
  'a patch that `replicas` overwrites': [
    'value-overwritten',
    patched(scaled(5), {}, { replicas: [{ name: 'web', count: 3 }] }),
    'replicas: 5',
    '`patch.yaml:4` sets `spec.replicas` to `5`. Then `replicas` at `kustomization.yaml:7` runs later and sets `3`.',
    /replicas: 5/,
  ],
  'an option that `generatorOptions` overrides': [
    'option-ignored',
    over([web()], {
      generatorOptions: { disableNameSuffixHash: true },
      configMapGenerator: [generator('a', { options: { disableNameSuffixHash: false } }), generator('b')],
    }),
    'disableNameSuffixHash: false',
    'cannot turn off',
    /name: a-\w{10}\n[^]*name: b\n/,
  ],
  'a patch for a resource that is loaded later': [
    'patch-matches-nothing',
    laterWorker(mark({ kind: 'Deployment', name: 'worker' })),
    'target:',
    'comes in at `live/kustomization.yaml:3`',
    /name: worker\nseen: here/,
  ],
  'a patch file for a resource that is loaded later': [
    'patch-matches-nothing',
    laterWorker({ patches: [{ path: 'p.yaml', target: { name: 'worker' } }] }, { 'base/p.yaml': scaled(7) }),
    'target:',
    'sees only what `base` has',
    /name: worker\nspec:\s+replicas: 7/,
  ],
  'an image that is loaded later': [
    'image-not-matched',
    laterWorker({ images: [{ name: 'worker', newTag: 'v2' }] }),
    '- name: worker',
    'comes in at',
    /worker:v2/,
  ],
  'a target with a name that comes later': [
    'patch-matches-nothing',
    over([web()], { namePrefix: 'x-', ...mark({ name: 'x-web' }) }),
    'name: x-web',
    'would match after `namePrefix`',
    /seen/,
  ],
  'an image outside the containers': [
    'image-not-matched',
    over([object('example.com/v1', 'Pool', 'a', { spec: { image: 'agent:1' } })], {
      images: [{ name: 'agent', newTag: 'v2' }],
    }),
    '- name: agent',
    '`spec.image`',
    /agent:v2/,
  ],
  'a replacement that selects nothing': [
    'replacement-matches-nothing',
    over([web()], copy({ kind: 'Deployment', name: 'webs' }, `${CONTAINER}.image`)),
    'name: webs',
    'its name is `web`, not `webs`',
    /image: "8080"/,
  ],
  'an index past the end': [
    'replacement-index-outside',
    over([web()], copy({ name: 'web' }, `${CONTAINER}.image`, { delimiter: ':', index: 2 })),
    'index: 2',
    'gives `web:1:8080`',
    /image: web:8080/,
  ],
  'an index in a field that is not there': [
    'replacement-index-outside',
    over([web()], copy({ name: 'web' }, 'metadata.annotations.role', { create: true, delimiter: ':', index: 4 })),
    'index: 4',
    'gives `:8080`',
    /role: "8080"/,
  ],
  'a string that becomes a number': [
    'replacement-changes-type',
    over([web({ env: [{ name: 'N', value: 0 }] })], copy({ name: 'web' }, `${CONTAINER}.env.0.value`)),
    'env.0.value',
    'keeps its type',
    /value: "8080"/,
  ],
  'a source that is read too early': [
    'replacement-too-early',
    overlay([web()], copy({ name: 'web' }, `${CONTAINER}.image`), {
      configMapGenerator: [{ name: 'settings', behavior: 'merge', literals: ['N=90'] }],
    }),
    '- source:',
    'changes it to `90`',
    /image: "90"/,
  ],
  'a var in a field that takes none': [
    'var-not-replaced',
    over([web({ workingDir: '/$(HOST)' })], {
      vars: [{ name: 'HOST', objref: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } }],
    }),
    'workingDir',
    'This is not one of them',
    /workingDir: \/web/,
  ],
  'a misspelt var': [
    'var-not-replaced',
    over([web({ args: ['--to=$(HSOT)'] })], declare('HOST')),
    'HSOT',
    'No var has that name',
    /--to=web/,
  ],
  'a var in braces': [
    'var-not-replaced',
    over([web({ args: ['--to=${HOST}'] })], declare('HOST')),
    '--to',
    'the form with parentheses',
    /--to=web/,
  ],
  'a misspelt reference': [
    'reference-to-nothing',
    over([reader('web', { configMapRef: { name: 'app-confg' } })], { configMapGenerator: [generator('app-config')] }),
    'app-confg',
    'Nothing refers to it',
    /configMapRef:\s+name: app-config-/,
  ],
  'a reference to the other kind': [
    'reference-to-nothing',
    over([reader('web', { configMapRef: { name: 'login' } })], { secretGenerator: [generator('login')] }),
    '    name: login',
    'makes the Secret `login`',
    /secretRef:\s+name: login-/,
  ],
};

describe.each(Object.entries(MISTAKES))('%s', (_, [code, workspace, blamed, told, output]) => {
  const [file, line] = lineOf(workspace, blamed);

  test('is a warning at its line, with a story and a fix', () => {
    const warnings = explain(workspace).filter(
      (each) => each.severity === 'warning' && each.code !== 'deprecated-field',
    );
    expect(warnings).toMatchObject([{ code }]);
    const [{ places, story }] = warnings;
    expect(places[0]).toMatchObject({ file, line });
    expect(story.map(({ text }) => text).join(' ')).toContain(told);
    expect(fixed(workspace, code)).toMatch(output);
  });

  test('has the same story when someone asks about the line', () => {
    const result = build(workspace);
    const texts = found(workspace, code)[0].story.map(({ text }) => text);
    const finding = findingForLine(traceOf(result), file, line);
    expect(finding.code).toBe(code);
    expect(finding.story.map(({ label }) => label)).toEqual(texts);
    // A reference has no step that could tell its story.
    if (code === 'reference-to-nothing') return;
    expect(inputEffectOf(result, file, line).story.map(({ text }) => text)).toEqual(texts);
    if (!finding.doesNothing) return;
    const inSteps = stepRows(result).map(({ id }) =>
      stepDetail(result, id, undefined, 1).story.map(({ text }) => text),
    );
    expect(inSteps).toContainEqual(texts);
  });
});

test('a var that puts a number where Kubernetes needs a string is a warning', () => {
  const workspace = portIn('$(PORT)');
  const [file, line] = lineOf(workspace, '$(PORT)');
  const [{ severity, places, story }] = found(workspace, 'var-changes-type');
  expect([severity, places[0]]).toMatchObject(['warning', { file, line }]);
  expect(inputEffectOf(build(workspace), file, line).story.map(({ text }) => text)).toEqual(
    story.map(({ text }) => text),
  );
});

test.each(
  Object.entries({
    'a number inside a text': portIn(':$(PORT)'),
    "a container's own variable": over(
      [web({ args: ['$(HOSTS)', '${HOST}'], env: [{ name: 'HOSTS' }, { name: 'HOST' }] })],
      declare('HOST'),
    ),
    'a name that only starts alike': over([web({ args: ['$(POD_NAME)'] })], declare('POD_NAMESPACE')),
  }),
)('with vars, nothing is said of %s', (_, workspace) => {
  expect(explain(workspace).map(({ code }) => code)).toEqual(['deprecated-field']);
});

const custom = (apiVersion, kind, id, spec) => object(apiVersion, kind, id, { spec });
const team = (name, resources, fields) => ({
  [`${name}/kustomization.yaml`]: { namespace: name, resources: ['all.yaml'], ...fields },
  [`${name}/all.yaml`]: resources,
});
const usesDb = reader('web', { secretRef: { name: 'db' } });
const dbSecret = { secretGenerator: [generator('db')] };

test.each(
  Object.entries({
    'an overlay that overrides its base': overlay(
      [web()],
      { replicas: [{ name: 'web', count: 2 }] },
      { patches: [inline(scaled(5))] },
    ),
    'a patch with a placeholder for `images`': patched(
      web({ image: 'later' }),
      {},
      { images: [{ name: 'later', newName: 'a', newTag: 'b' }] },
    ),
    'a patch that repeats the old value': patched(scaled(1), {}, { replicas: [{ name: 'web', count: 3 }] }, scaled(1)),
    'any name in a patch with a target': patched(deployment('any', { args: ['a'] }), {
      target: { kind: 'Deployment' },
    }),
    'a null that a tool wrote': patched({ ...scaled(2), status: null }),
    'a new sidecar': patched(deployment('web', { name: 'side', image: 'side:1' })),
    'an index that adds a tag': over(
      [web({ image: 'web' })],
      copy({ name: 'web' }, `${CONTAINER}.image`, { delimiter: ':', index: 1 }),
    ),
    'an index that adds a prefix': over(
      [web()],
      copy({ name: 'web' }, `${CONTAINER}.image`, { delimiter: '/', index: -1 }),
    ),
    'a string that becomes the number of replicas': over([scaled(1)], copy({ name: 'web' }, 'spec.replicas')),
    'a numbered name beside a generator': over([reader('web', { configMapRef: { name: 'shard2' } })], {
      configMapGenerator: [generator('shard1')],
    }),
    'a database named as a generator': over(
      [usesDb, custom('cnpg.io/v1', 'Cluster', 'main', { database: 'db', owner: 'db' })],
      dbSecret,
    ),
    'a type named as a generator': over(
      [usesDb, custom('keda.sh/v1', 'ScaledObject', 'web', { triggers: [{ type: 'db' }] })],
      dbSecret,
    ),
    'a SealedSecret of the same name in another namespace': workspaceOf({
      'kustomization.yaml': { resources: ['a', 'b'] },
      ...team('a', [web()], dbSecret),
      ...team('b', [usesDb, custom('bitnami.com/v1', 'SealedSecret', 'db', {})], {}),
    }),
  }),
)('nothing is said of %s', (_, workspace) => {
  expect(explain(workspace)).toEqual([]);
});

describe('other folders that share the input count', () => {
  const shared = (fields, files, otherName) =>
    workspaceOf(
      { ...team('a', [deployment('webs')], fields), ...team('b', [deployment(otherName)], fields), ...files },
      { dir: 'a', loadRestrictor: 'none' },
    );
  test.each([
    [
      'a component',
      { components: ['../part'] },
      { 'part/kustomization.yaml': { kind: 'Component', ...mark({ name: 'web' }) } },
    ],
    [
      "a plugin's configuration",
      { transformers: ['../mark.yaml'] },
      { 'mark.yaml': object('builtin', 'PatchTransformer', 'mark', mark({ name: 'web' }).patches[0]) },
    ],
  ])('%s', (_, fields, files) => {
    expect(found(shared(fields, files, 'web'), 'patch-matches-nothing')).toEqual([]);
    expect(found(shared(fields, files, 'other'), 'patch-matches-nothing')).toHaveLength(1);
  });
});

describe('asked about a line that is no mistake', () => {
  const answer = (workspace, text) => inputEffectOf(build(workspace), ...lineOf(workspace, text));
  const spec = (path) =>
    over(
      [custom('example.com/v1', 'Pool', 'a', { image: 'web:1' })],
      { configurations: ['c.yaml'], images: [{ name: 'web', newTag: 'v2' }] },
      { 'c.yaml': { images: [{ path }] } },
    );
  const operations = (...list) => ({ patches: [inline(list, { target: { name: 'web' } })] });

  test.each([
    ['generatorOptions', over([web()], { generatorOptions: { immutable: true } }), true, 'that file has none'],
    [
      'Hash',
      over([web()], { generatorOptions: { disableNameSuffixHash: true }, ...dbSecret }),
      false,
      'generates: `db`',
    ],
    ['order: fifo', overlay([web()], { sortOptions: { order: 'fifo' } }, {}), true, 'only in the folder that is built'],
    [
      'namePrefix',
      over([object('v1', 'Namespace', 'a')], { namePrefix: 'x-' }),
      true,
      'never does this to the kind `Namespace`',
    ],
    ['path: spec/imag', spec('spec/imag'), true, 'No resource of its kind has a field'],
    ['path: spec/image', spec('spec/image'), false, 'This field spec is behind 1 line'],
    ['- old', patched(web({ args: ['new'] }), {}, {}, web({ args: ['old'] })), true, 'has no merge key'],
    ['replicas: 1', patched(scaled(1), {}, {}, scaled(1)), false, 'the same value again'],
    ['op: test', over([scaled(1)], operations({ op: 'test', path: '/spec/replicas', value: 1 })), false, 'only checks'],
    [
      'path: /spec/replicas',
      over([web()], {
        replicas: [{ name: 'web', count: 3 }],
        ...operations({ op: 'add', path: '/spec/replicas', value: 5 }, { op: 'add', path: '/seen', value: 1 }),
      }),
      true,
      'runs later and sets `3`',
    ],
    [
      'name: HOST',
      over([web()], { vars: [{ name: 'HOST', objref: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } }] }),
      true,
      'No resource has `$(HOST)`',
    ],
  ])('%s', (text, workspace, doesNothing, told) => {
    const effect = answer(workspace, text);
    expect(effect.doesNothing).toBe(doesNothing);
    expect([effect, ...effect.story].map((each) => each.text).join(' ')).toContain(told);
  });

  test('the story does not quote what a Secret holds', () => {
    const secret = (word) => object('v1', 'Secret', 'login', { stringData: { word } });
    const { story } = answer(patched(secret('second'), {}, {}, secret('first')), 'first');
    expect(story).toHaveLength(2);
    expect(JSON.stringify(story)).not.toMatch(/first|second/);
  });
});

describe('each part of an image has its own origin', () => {
  const workspace = overlay(
    [web()],
    { images: [{ name: 'web', newName: 'mirror/web', newTag: '2.4' }] },
    { images: [{ name: 'mirror/web', newName: 'live/web', newTag: '2.4.1' }] },
  );
  const result = build(workspace);

  test.each([
    ['newTag: "2.4"', 'newTag: 2.4.1'],
    ['newName: mirror/web', 'newName: live/web'],
  ])('`%s` is overwritten by `%s`', (text, later) => {
    const [file, line] = lineOf(workspace, later);
    expect(inputEffectOf(result, ...lineOf(workspace, text))).toMatchObject({
      kind: 'overwritten',
      by: { file, line },
    });
  });

  test('and the origins agree', () => {
    const { writes } = describeLine(
      result,
      result.yaml.split('\n').findIndex((line) => line.includes('image:')) + 1,
      9,
    );
    expect(writes.filter(({ isOverwritten }) => !isOverwritten).map(({ layer }) => layer)).toEqual(['live', 'live']);
  });
});

test('Steps does not fold away a component whose kustomization cannot be read', () => {
  const result = build(
    over([web()], { components: ['part'] }, { 'part/kustomization.yaml': { kind: 'Component', nameSufix: '-a' } }),
  );
  expect(stepRows(result).slice(-2)).toMatchObject([
    { title: 'component `part`', isIdle: false, depth: 0 },
    { kind: 'failure', depth: 1 },
  ]);
});
