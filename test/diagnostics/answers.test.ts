import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { build, explain } from '../../src/index.ts';
import { deployment, inline, object, over, overlay, workspaceOf } from './support.ts';

const web = (fields = {}) => ({ ...deployment('web', { image: 'web:1' }), ...fields });
const part = (kind, name, fields) => ({ kind, ...fields, metadata: { name, ...fields?.metadata } });
const withReplicas = (replicas, name = 'web') => object('apps/v1', 'Deployment', name, { spec: { replicas } });
const withContainer = (container, name = 'web') =>
  part('Deployment', name, { spec: { template: { spec: { containers: [container] } } } });
const settings = object('v1', 'ConfigMap', 'settings', { data: { host: 'db' } });
const worker = object('example.com/v1', 'Worker', 'jobs', { spec: { settings: 'settings', host: 'none' } });

const bindingOf = (subject) =>
  object('rbac.authorization.k8s.io/v1', 'RoleBinding', 'access', {
    subjects: [{ kind: 'ServiceAccount', ...subject }],
  });

const expecting = (workspace, ...documents) => ({
  ...workspace,
  expectedOutput: documents.map((each) => stringify(each)).join('---\n'),
  expectedPartial: true,
});
const lineAt = ({ files }, { file, line }) => files[file].split('\n')[line - 1].trim();
const answersOf = (workspace, options) => explain(workspace, options).filter(({ answers }) => answers);

/** The first answer, after a check that its first fix leaves nothing to answer. */
function answer(workspace) {
  const [first] = explain(workspace);
  const fixed = first.fixes[0].workspace;
  expect(build(fixed).ok).toBe(true);
  expect(answersOf(fixed)).toEqual([]);
  return { ...first, blamed: lineAt(workspace, first.places[0]), fix: first.fixes[0].title, fixed };
}

const copyHost = (target) => ({ source: { kind: 'ConfigMap', fieldPath: 'data.host' }, targets: [target] });

describe('the cause of an unmet question', () => {
  test.each([
    [
      'a later step overwrites the value',
      over(web(), { patches: [inline(withReplicas(5))], replicas: [{ name: 'web', count: 3 }] }),
      part('Deployment', 'web', { spec: { replicas: 5 } }),
      { code: 'value-lost', blamed: 'count: 3' },
    ],
    [
      'the target of a patch names another kind',
      over(web(), { patches: [inline(withReplicas(5), { target: { kind: 'StatefulSet' } })] }),
      part('Deployment', 'web', { spec: { replicas: 5 } }),
      { code: 'asked-in-vain', blamed: 'kind: StatefulSet', fix: 'Give the target `kind: Deployment`' },
    ],
    [
      'an env file is listed under `files`',
      over(web(), { configMapGenerator: [{ name: 'app', files: ['app.env'] }] }, { 'app.env': 'A=one\nB=two\n' }),
      part('ConfigMap', 'app-<hash>', { data: { A: 'one', B: 'two' } }),
      { code: 'value-misplaced', fix: 'List it under `envs`' },
    ],
    [
      'a patch has an init container under `containers`',
      over(deployment('web', { image: 'web:1' }, { initContainers: [{ name: 'first', image: 'db' }] }), {
        patches: [inline(deployment('web', { name: 'first', command: ['go'] }))],
      }),
      part('Deployment', 'web', {
        spec: { template: { spec: { initContainers: [{ name: 'first', command: ['go'] }] } } },
      }),
      { code: 'value-misplaced', fix: 'Change `containers` to `initContainers`' },
    ],
    [
      'a replacement overwrites a flag together with its value',
      over([settings, deployment('web', { args: ['--host=none'] })], {
        replacements: [
          copyHost({ select: { kind: 'Deployment' }, fieldPaths: ['spec.template.spec.containers.0.args.0'] }),
        ],
      }),
      withContainer({ name: 'main', args: ['--host=db'] }),
      { code: 'value-differs', fix: 'Set `delimiter: "="` and `index: 1`' },
    ],
    [
      'a literal has spaces around its `=`',
      over(web(), { configMapGenerator: [{ name: 'app', literals: ['HOST = db'] }] }),
      part('ConfigMap', 'app-<hash>', { data: { HOST: 'db' } }),
      { code: 'value-misplaced', blamed: '- HOST = db', fix: 'Remove the spaces around `=`' },
    ],
    [
      'a target asks for a label that the resource lacks',
      over(web(), {
        patches: [inline([{ op: 'add', path: '/spec/paused', value: true }], { target: { labelSelector: 'app=web' } })],
      }),
      part('Deployment', 'web', { spec: { paused: true } }),
      { code: 'asked-in-vain', fix: 'Select the Deployment `web` by its kind and name' },
    ],
    [
      'a file that is merged has another name than the one that it should replace',
      over(
        settings,
        { configMapGenerator: [{ name: 'settings', behavior: 'merge', files: ['prod-host'] }] },
        { 'prod-host': 'far' },
      ),
      part('ConfigMap', 'settings', { data: { host: 'far' } }),
      { code: 'value-misplaced', fix: 'Write `host=prod-host`' },
    ],
    [
      'a transformer is listed under `resources`',
      over(
        web(),
        { resources: ['all.yaml', 'prefix.yaml'] },
        {
          'prefix.yaml': object('builtin', 'PrefixTransformer', 'a', {
            prefix: 'a-',
            fieldSpecs: [{ path: 'metadata/name' }],
          }),
        },
      ),
      part('Deployment', 'a-web'),
      { code: 'plugin-as-resource', fix: 'List it under `transformers`' },
    ],
    [
      'a patch names its container with a wildcard',
      over(web(), { patches: [inline(deployment('web', { name: '*', tty: true }))] }),
      withContainer({ name: 'main', tty: true }),
      { code: 'value-misplaced', fix: 'Name the item `main`' },
    ],
    [
      'the base has renamed the image',
      overlay(web(), { images: [{ name: 'web', newName: 'shop/web' }] }, { images: [{ name: 'web', newTag: 'v2' }] }),
      withContainer({ image: 'shop/web:v2' }),
      { code: 'asked-in-vain', blamed: '- name: web', fix: 'Give the entry the name `shop/web`' },
    ],
    [
      'a label stays out of the pod template',
      over(web(), { labels: [{ pairs: { team: 'a' } }] }),
      part('Deployment', 'web', { spec: { template: { metadata: { labels: { team: 'a' } } } } }),
      { code: 'field-not-reached', blamed: '- pairs:', fix: 'Set `includeTemplates: true`' },
    ],
    [
      'a field of a custom resource is not known as a reference',
      over([settings, worker], { namePrefix: 'a-' }),
      part('Worker', 'a-jobs', { spec: { settings: 'a-settings' } }),
      { code: 'field-not-reached', blamed: 'settings: settings' },
    ],
    [
      'the resource that a field refers to has another `apiVersion`',
      over(
        [{ ...settings, apiVersion: 'v2' }, deployment('web', { envFrom: [{ configMapRef: { name: 'settings' } }] })],
        { namePrefix: 'a-' },
      ),
      withContainer({ envFrom: [{ configMapRef: { name: 'a-settings' } }] }, 'a-web'),
      {
        code: 'reference-not-followed',
        blamed: 'apiVersion: v2',
        fix: 'Give the ConfigMap `settings` `apiVersion: v1`',
      },
    ],
    [
      'a subject names another namespace than its account has',
      over([object('v1', 'ServiceAccount', 'system/robot'), bindingOf({ name: 'robot', namespace: 'sytem' })], {
        namespace: 'shop',
      }),
      part('RoleBinding', 'access', { subjects: [{ name: 'robot', namespace: 'shop' }] }),
      { code: 'reference-not-followed', blamed: 'namespace: sytem' },
    ],
    [
      'the target of a replacement selects nothing',
      over([settings, worker], { replacements: [copyHost({ select: { name: 'job' }, fieldPaths: ['spec.host'] })] }),
      part('Worker', 'jobs', { spec: { host: 'db' } }),
      { code: 'asked-in-vain', blamed: 'name: job' },
    ],
    [
      'a replacement reads its source before the overlay changes it',
      overlay(
        [settings, worker],
        { replacements: [copyHost({ select: { kind: 'Worker' }, fieldPaths: ['spec.host'] })] },
        { patches: [inline({ ...settings, data: { host: 'live-db' } })] },
      ),
      part('Worker', 'jobs', { spec: { host: 'live-db' } }),
      { code: 'runs-too-early', fix: expect.stringMatching(/^Move .* to `live`$/) },
    ],
    [
      'a field that a replacement creates gets another type',
      over([{ ...settings, data: { host: '10' } }, worker], {
        replacements: [copyHost({ select: { kind: 'Worker' }, fieldPaths: ['spec.zone'], options: { create: true } })],
      }),
      part('Worker', 'jobs', { spec: { zone: '10' } }),
      { code: 'value-differs', blamed: '- spec.zone', fix: 'Give the field a first value of the expected type' },
    ],
    [
      'a reference stands under a wrong key, and so keeps its name',
      over([settings, deployment('web', { env: [{ configMapRef: { name: 'settings' } }] })], { namePrefix: 'a-' }),
      withContainer({ envFrom: [{ configMapRef: { name: 'a-settings' } }] }, 'a-web'),
      { code: 'value-misplaced', fix: 'Change `env` to `envFrom`' },
    ],
    [
      'a selector names a value that no label can have',
      over(web({ metadata: { name: 'web', annotations: { from: 'a/b' } } }), {
        patches: [inline(withReplicas(5), { target: { annotationSelector: 'from=a/b' } })],
      }),
      part('Deployment', 'web', { spec: { replicas: 5 } }),
      { code: 'bad-selector', fix: 'Write `from`, which selects any value of that key' },
    ],
    [
      'a key of a patch is misspelt',
      over(web(), { patches: [inline(object('apps/v1', 'Deployment', 'web', { spec: { replcas: 5 } }))] }),
      part('Deployment', 'web', { spec: { replicas: 5 } }),
      { code: 'value-misplaced', blamed: 'replcas: 5', fix: 'Change `replcas` to `replicas`' },
    ],
    [
      'the file of a resource is not listed',
      over(web(), {}, { 'settings.yaml': settings }),
      part('ConfigMap', 'settings'),
      { code: 'not-listed', blamed: 'resources:' },
    ],
  ])('%s', (_, workspace, wanted, expected) => {
    expect(answer(expecting(workspace, wanted))).toMatchObject(expected);
  });

  test('a field that must be absent leads to the option that puts it there', () => {
    const workspace = over(web(), { labels: [{ pairs: { version: 'v2' }, includeSelectors: true }] });
    const expectedAbsent = [{ kind: 'Deployment', name: 'web', path: 'spec.selector.matchLabels.version' }];
    expect(answer({ ...workspace, expectedAbsent })).toMatchObject({
      code: 'unwanted-write',
      blamed: 'includeSelectors: true',
    });
  });

  test('the story names each step at its own line', () => {
    const files = {
      'kustomization.yaml': 'resources: [all.yaml]\npatches:\n- path: patch.yaml\nreplicas:\n- {name: web, count: 3}\n',
      'all.yaml': web(),
      'patch.yaml': withReplicas(5),
    };
    const workspace = expecting(workspaceOf(files), part('Deployment', 'web', { spec: { replicas: 5 } }));
    const [{ story }] = explain(workspace, { fixes: false });
    expect(story.map(({ text, place }) => [text, `${place.file}:${place.line}`])).toEqual([
      ['`patch.yaml:4` sets `5`.', 'patch.yaml:4'],
      ['Then `replicas` at `kustomization.yaml:5` runs later and sets `3`.', 'kustomization.yaml:5'],
    ]);
  });

  test('one mistake that changes many resources gets one answer', () => {
    const resources = ['a', 'b', 'c', 'd'].map((name) => deployment(name));
    const expectedOutput = build(over(resources, { namespace: 'shop' })).yaml;
    const workspace = { ...over(resources, { namespace: 'shpo' }), expectedOutput };
    expect(answersOf(workspace)).toHaveLength(1);
    expect(answer(workspace).blamed).toBe('namespace: shpo');
  });

  test('two mistakes get an answer each, and no warning repeats them', () => {
    const workspace = over(web(), { patches: [inline(withReplicas(5))], replicas: [{ name: 'web', count: 3 }] });
    const wanted = withContainer({ image: 'web:2' });
    const explanations = explain(expecting(workspace, { ...wanted, spec: { replicas: 5, ...wanted.spec } }));
    expect(explanations.map(({ places }) => lineAt(workspace, places[0]))).toEqual(['count: 3', 'image: web:1']);
  });

  test('a met question has no answer, and one that cannot be read says so', () => {
    const workspace = over(web(), {});
    expect(explain(expecting(workspace, withContainer({ image: 'web:1' })))).toEqual([]);
    expect(explain({ ...workspace, expectedOutput: 'a: [' })).toMatchObject([{ code: 'expectation-unreadable' }]);
  });

  test('no answer shows the value of a Secret', () => {
    const workspace = over(web(), { secretGenerator: [{ name: 'db', literals: ['password=hunter22'] }] });
    const wanted = part('Secret', 'db-<hash>', { data: { password: btoa('hunter23') } });
    const [{ title, story, details, fixes }] = explain(expecting(workspace, wanted));
    const shown = JSON.stringify([title, story, details, fixes.map((fix) => [fix.title, fix.alsoChanges])]);
    for (const secret of ['hunter2', btoa('hunter22'), btoa('hunter23')]) expect(shown).not.toContain(secret);
  });
});

describe('the fix of an answer', () => {
  test('keeps comments and line ends', () => {
    const text = (tag) =>
      `# The shop\r\nresources: [all.yaml]\r\nimages:\r\n  - name: web\r\n    newTag: ${tag} # pinned\r\n`;
    const workspace = workspaceOf({ 'kustomization.yaml': text('v2'), 'all.yaml': web() });
    const { fixed } = answer(expecting(workspace, withContainer({ image: 'web:v3' })));
    expect(fixed.files).toEqual({ ...workspace.files, 'kustomization.yaml': text('v3') });
  });

  const withSibling = (resource) => {
    const workspace = overlay(resource, {}, {});
    return { ...workspace, files: { ...workspace.files, 'dev/kustomization.yaml': 'resources: [../base]\n' } };
  };

  test('lists what it changes in another overlay', () => {
    const workspace = expecting(withSibling(withReplicas(1)), part('Deployment', 'web', { spec: { replicas: 2 } }));
    const fixes = explain(workspace)[0].fixes;
    const ofBase = fixes.find((fix) => fix.workspace.files['base/all.yaml'] !== workspace.files['base/all.yaml']);
    expect(ofBase.alsoChanges).toEqual([
      'In `dev`, it changes `spec.replicas` of the Deployment `web` from `1` to `2`.',
    ]);
  });

  test('that renames an item in a base does not count as a loss in another overlay', () => {
    const workspace = withSibling(deployment('web', { env: [{ name: 'MOED', value: 'fast' }] }));
    const wanted = build(withSibling(deployment('web', { env: [{ name: 'MODE', value: 'fast' }] }))).yaml;
    expect(answer({ ...workspace, expectedOutput: wanted }).fix).toMatch(/^Write `MODE` at `base\/all.yaml:\d+`$/);
  });

  test('never gives a role more rights in another overlay', () => {
    const role = (verb) => object('rbac.authorization.k8s.io/v1', 'Role', 'reader', { rules: [{ verbs: [verb] }] });
    const workspace = expecting(withSibling(role('get')), role('delete'));
    const { fix, fixed, details } = answer(workspace);
    expect(fix).toMatch(/^Workaround: /);
    expect(details.join(' ')).toContain('It is not offered');
    expect(build({ ...fixed, dir: 'dev' }).yaml).toBe(build({ ...workspace, dir: 'dev' }).yaml);
  });

  test('of an error goes on until the question is met', () => {
    const fields = { resources: ['al.yaml'], images: [{ name: 'wbe', newTag: 'v2' }] };
    const { severity, fixed } = answer(expecting(over(web(), fields), withContainer({ image: 'web:v2' })));
    expect(severity).toBe('error');
    expect(fixed.files).toEqual(over(web(), { images: [{ name: 'web', newTag: 'v2' }] }).files);
  });

  test('is not looked for with `fixes: false`', () => {
    const workspace = expecting(
      over(web(), { images: [{ name: 'wbe', newTag: 'v2' }] }),
      withContainer({ image: 'web:v2' }),
    );
    expect(answersOf(workspace, { fixes: false })).toMatchObject([{ code: 'asked-in-vain', fixes: [] }]);
  });
});

test('a fix that adds an item to a list does not drop the others in silence', () => {
  const added = { name: 'NEW', value: 'one' };
  const operation = { op: 'add', path: '/spec/template/spec/containers/0/env/-', value: [added] };
  const workspace = over(deployment('web', { env: [{ name: 'OLD', value: 'two' }] }), {
    patches: [inline([operation], { target: { kind: 'Deployment' } })],
  });
  const { fixes } = answer(expecting(workspace, withContainer({ name: 'main', env: [added] })));
  expect(fixes[0].title).toBe('Make the item itself the `value`, not a list of it');
  for (const { alsoChanges, workspace: after } of fixes)
    expect(build(after).yaml + alsoChanges.join()).toContain('OLD');
});

test.each([{ patch: 'delete' }, { metadata: { $patch: 'delete' } }])(
  '%j in a patch is blamed for a resource that stays',
  (fields) => {
    const workspace = over([web(), settings], { patches: [inline(object('v1', 'ConfigMap', 'settings', fields))] });
    expect(answer({ ...workspace, expectedAbsent: [{ kind: 'ConfigMap', name: 'settings' }] })).toMatchObject({
      blamed: expect.stringContaining('patch: delete'),
      fix: 'Write `$patch: delete` beside `kind`',
    });
  },
);

test('a replacement that reads the data of a Secret is said to copy base64', () => {
  const workspace = over(worker, {
    secretGenerator: [{ name: 'db', literals: ['host=far'] }],
    replacements: [
      {
        source: { kind: 'Secret', fieldPath: 'data.host' },
        targets: [{ select: { kind: 'Worker' }, fieldPaths: ['spec.host'] }],
      },
    ],
  });
  const [{ title }] = explain(expecting(workspace, part('Worker', 'jobs', { spec: { host: 'far' } })));
  expect(title).toContain('copies the base64 of a Secret');
});
