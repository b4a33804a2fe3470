// Origins are proved with markers: each `mk-…` is in the input once, and must lead from the output to there and back.
import { describe, expect, test } from 'vitest';
import { build, originsAt } from '../../src/index.ts';
import { describeLine } from '../../src/analysis/origins/describe.ts';
import { inputEffectOf } from '../../src/analysis/effects/input-effect.ts';
import { resourceHistory } from '../../src/analysis/steps/resource-history.ts';
import { stepDetail } from '../../src/analysis/effects/step-detail.ts';
import { stepRows } from '../../src/analysis/steps/step-tree.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  paused: false
  template:
    spec:
      containers:
      - name: app
        image: nginx:old
        args:
        - first
        envFrom:
        - configMapRef:
            name: settings
`;
const map = (data, name = 'extra') => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n${data}`;
const generator = (fields) => `configMapGenerator:\n- name: settings\n${fields}`;
const jsonPatch = (operations) => `patches:\n- target:\n    kind: Deployment\n  patch: |\n${operations}`;
const mergePatch = (spec) => `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n${spec}`;
const LONG = 'word '.repeat(20);

/** An overlay with these fields, on a base with `WEB`. */
function overlay(fields, files = {}) {
  const all = { 'base/kustomization.yaml': 'resources:\n- web.yaml\n', 'base/web.yaml': WEB, ...files };
  all['kustomization.yaml'] = `resources:\n- base\n${fields}\n`;
  const result = build({ dir: '.', files: all });
  const find = (needle) => {
    const places = Object.entries(all).flatMap(([file, text]) =>
      text.split(/\r?\n/).flatMap((line, index) => (line.includes(needle) ? [{ file, line: index + 1 }] : [])),
    );
    expect(places, needle).toHaveLength(1);
    return places[0];
  };
  const linesWith = (needle) =>
    result.yaml.split('\n').flatMap((line, index) => (line.includes(needle) ? [index + 1] : []));
  return {
    result,
    files: all,
    find,
    linesWith,
    origins: (line) => originsAt(result, line).map(({ file, line: at }) => ({ file, line: at })),
    effectOf: (needle) => inputEffectOf(result, find(needle).file, find(needle).line),
  };
}

const MARKED = {
  'a resource file': ['- a.yaml', { 'a.yaml': map('  a: mk-a\n  mk-b: x\n  c:\n    mk-c\n', 'mk-d') }],
  'keys of collections': ['- a.yaml', { 'a.yaml': `${map('  a: b\n')}mk-a:\n  mk-b:\n  - mk-c\n  - mk-d: {}\n` }],
  'a file with CRLF': [
    '- a.yaml',
    { 'a.yaml': map('  a: mk-a\n  b: |\n    mk-b\n    mk-c\n').replaceAll('\n', '\r\n') },
  ],
  'a literal block': ['- a.yaml', { 'a.yaml': map('  mk-a: |\n    mk-b\n\n      mk-c\n    mk-d\n') }],
  'a block printed in quotes': [
    '- a.yaml',
    { 'a.yaml': map(`  a: |\n    mk-a "é" \n    ${LONG}\n    ${LONG}mk-b ${LONG}\n`) },
  ],
  'an anchor': ['- a.yaml', { 'a.yaml': map('  a: &x mk-a\n  b: *x\n') }],
  'a component': ['components:\n- c', { 'c/kustomization.yaml': 'kind: Component\nnameSuffix: -mk-a\n' }],
  literals: [generator('  literals:\n  - a=mk-a\n  - b=mk-b\n  options:\n    labels:\n      c: mk-c')],
  'an env file': [generator('  envs:\n  - a.env'), { 'a.env': '# note\nA=mk-a\n\nB=mk-b\n' }],
  "a generator's file": [generator('  files:\n  - a.txt'), { 'a.txt': 'mk-a\nsame\nsame\n  mk-b\n' }],
  secretGenerator: ['secretGenerator:\n- name: mk-a\n  type: mk-b\n  literals:\n  - mk-c=x'],
  generatorOptions: [`${generator('  literals: [a=b]')}\ngeneratorOptions:\n  annotations:\n    a: mk-a`],
  namespace: ['namespace: mk-a'],
  'namePrefix and nameSuffix': [`namePrefix: mk-a-\nnameSuffix: -mk-b\n${generator('  literals: [a=b]')}`],
  labels: ['labels:\n- includeSelectors: true\n  pairs:\n    a: mk-a\n    b: mk-b'],
  commonLabels: ['commonLabels:\n  a: mk-a\n  b: mk-b'],
  commonAnnotations: ['commonAnnotations:\n  a: mk-a\n  b: mk-b'],
  images: ['images:\n- name: nginx\n  newName: mk-a\n  newTag: mk-b'],
  'a merge patch': ['patches:\n- path: p.yaml', { 'p.yaml': mergePatch('  paused: mk-a\n  mk-b:\n    c: mk-c\n') }],
  'an inline patch': [jsonPatch(mergePatch('  paused: mk-a\n  b: |\n    mk-b\n    mk-c').replace(/^/gm, '    '))],
  patchesStrategicMerge: ['patchesStrategicMerge:\n- p.yaml', { 'p.yaml': mergePatch('  paused: mk-a\n') }],
  'a JSON patch': [
    jsonPatch(
      '    - op: add\n      path: /spec/a\n      value:\n        b: mk-a\n    - op: copy\n      from: /spec/a\n      path: /spec/c',
    ),
  ],
  patchesJson6902: [
    'patchesJson6902:\n- path: p.json\n  target: {kind: Deployment, name: web}',
    { 'p.json': '[\n {"op": "replace", "path": "/spec/paused",\n  "value": "mk-a"}\n]' },
  ],
  replacements: [
    '- a.yaml\nreplacements:\n- source: {name: extra, fieldPath: data.a}\n  targets:\n  - select: {name: web}\n    fieldPaths: [spec.template.spec.containers.0.args.0]',
    { 'a.yaml': map('  a: |\n    mk-a\n    mk-b\n') },
  ],
  vars: [
    '- a.yaml\ncommonAnnotations:\n  v: $(A)\nvars:\n- name: A\n  objref: {apiVersion: v1, kind: ConfigMap, name: extra}\n  fieldref: {fieldPath: data.a}',
    { 'a.yaml': map('  a: mk-a\n') },
  ],
  'a transformer plugin': [
    'transformers:\n- t.yaml',
    {
      't.yaml':
        'apiVersion: builtin\nkind: PrefixTransformer\nmetadata:\n  name: t\nprefix: mk-a-\nfieldSpecs:\n- path: metadata/name\n',
    },
  ],
  ValueAddTransformer: [
    'transformers:\n- t.yaml',
    {
      't.yaml':
        'apiVersion: builtin\nkind: ValueAddTransformer\nmetadata:\n  name: t\nvalue: mk-a\ntargets:\n- fieldPath: spec/a\n',
    },
  ],
  IAMPolicyGenerator: [
    'generators:\n- g.yaml',
    {
      'g.yaml':
        'apiVersion: builtin\nkind: IAMPolicyGenerator\nmetadata:\n  name: g\ncloud: gke\nkubernetesService:\n  name: mk-a\n  namespace: mk-b\nserviceAccount:\n  name: mk-c\n  projectId: mk-d\n',
    },
  ],
};

describe('a marker leads to its line and back', () => {
  test.each(Object.entries(MARKED))('%s', (_, [fields, files]) => {
    const built = overlay(fields, files);
    expect(built.result).toMatchObject({ ok: true });
    const markers = Object.values(built.files)
      .join('\n')
      .match(/mk-[a-z]/g);
    for (const marker of markers) expectBothWays(built, marker, marker);
  });

  test.each([
    ['replicas', 'replicas:\n- name: web\n  count: 7', 'count: 7', 'replicas: 7'],
    ['buildMetadata', 'buildMetadata:\n- managedByLabel', 'managedByLabel', 'managed-by'],
  ])('%s', (_, fields, input, output) => expectBothWays(overlay(fields), input, output));

  function expectBothWays({ find, linesWith, origins, effectOf }, input, output) {
    expect(linesWith(output), output).not.toEqual([]);
    for (const line of linesWith(output)) {
      expect(origins(line), `${input} behind ${line}`).toContainEqual(find(input));
      expect(effectOf(input).lines, `${input} leads to ${line}`).toContain(line);
    }
  }
});

describe('the origins of a line', () => {
  test('are newest first, and a write of the value already there counts', () => {
    const { origins, linesWith, find } = overlay('replicas:\n- name: web\n  count: 1\npatches:\n- path: p.yaml', {
      'p.yaml': mergePatch('  replicas: 1 # again\n'),
    });
    expect(origins(linesWith('replicas')[0])).toEqual([
      find('count: 1'),
      find('# again'),
      { file: 'base/web.yaml', line: 6 },
    ]);
  });

  test('lead from a reference to the rename, the generator and its data', () => {
    const { origins, linesWith, find } = overlay(`namePrefix: p-\n${generator('  literals:\n  - a=b')}`);
    const places = origins(linesWith('name: p-settings-').at(-1));
    for (const text of ['namePrefix', '- name: settings', 'a=b', '    name: settings'])
      expect(places).toContainEqual(find(text));
  });

  test("lead from a Secret's base64 to the line of its file", () => {
    const { origins, linesWith } = overlay('secretGenerator:\n- name: s\n  files: [a.txt]', {
      'a.txt': `${'x'.repeat(25)}\n`.repeat(9),
    });
    const [header] = linesWith('a.txt: |');
    expect([1, 2, 3].map((offset) => origins(header + offset)[0].line)).toEqual([1, 3, 5]);
  });

  test('are none for a separator, a line past the end and a failed build', () => {
    const { origins, linesWith } = overlay(generator('  literals: [a=b]'));
    expect([linesWith('---')[0], 0, 999].flatMap(origins)).toEqual([]);
    expect(overlay('- missing.yaml').origins(1)).toEqual([]);
  });

  test('say when a field changed only because its node is shared', () => {
    const { result, linesWith } = overlay('labels:\n- pairs: {a: second}', {
      'base/kustomization.yaml': 'resources: [web.yaml]\ncommonLabels: {a: first}',
    });
    const notes = linesWith('a: second').map((line) => describeLine(result, line, 9).writes[0].note);
    expect(notes).toEqual([
      undefined,
      expect.stringContaining('shared value'),
      expect.stringContaining('shared value'),
    ]);
  });
});

describe('a line that produced nothing says why', () => {
  const patched = (spec) => ['patches:\n- path: p.yaml', { 'p.yaml': mergePatch(spec) }];
  test.each([
    ['replicas: 1', 'overwritten', 'count: 2', 'replicas:\n- name: web\n  count: 2'],
    [
      '- first',
      'overwritten',
      '- other',
      jsonPatch('    - op: replace\n      path: /spec/template/spec/containers/0/args\n      value:\n      - other'),
    ],
    [
      '- first',
      'overwritten',
      'args: [b]',
      ...patched('  template:\n    spec:\n      containers:\n      - name: app\n        args: [b]'),
    ],
    [
      'newTag: one',
      'overwritten',
      'newTag: two',
      'images:\n- name: nginx\n  newTag: one\n- name: nginx\n  newTag: two',
    ],
    ['paused: false', 'removed', 'paused: null', ...patched('  paused: null')],
    ['paused: null', 'removes', undefined, ...patched('  paused: null')],
    [
      'paused: false',
      'removed',
      'path: p.yaml',
      'patches:\n- path: p.yaml',
      { 'p.yaml': `$patch: delete\n${mergePatch('')}` },
    ],
    ['newTag: x', 'matched-nothing', undefined, 'images:\n- name: other\n  newTag: x'],
    [
      'paused: true',
      'matched-nothing',
      undefined,
      'patches:\n- path: p.yaml\n  target: {kind: Job}',
      { 'p.yaml': mergePatch('  paused: true') },
    ],
    ['stray', 'not-in-build', undefined, '', { 'a.yaml': 'stray: 1' }],
  ])('%s: %s', (line, kind, by, fields, files = {}) => {
    const { effectOf, find } = overlay(fields, files);
    expect(effectOf(line)).toMatchObject({ kind, lines: [], ...(by && { by: find(by) }) });
  });

  test('a line lights up only its own', () => {
    const { effectOf, linesWith } = overlay('images:\n- name: nginx\n  newTag: x');
    for (const line of ['paused', 'template:', 'args:', '- first'])
      expect(effectOf(line).lines).toEqual(linesWith(line));
    expect(effectOf('- name: nginx').lines).toEqual(linesWith('image:'));
  });

  test('the entry that names a plugin leads to what the plugin wrote', () => {
    const { effectOf, linesWith } = overlay(...MARKED['a transformer plugin']);
    expect(effectOf('- t.yaml').lines).toEqual(linesWith('mk-a'));
  });

  test('a resource lists what was removed from it', () => {
    const { result, find } = overlay(...patched('  paused: null'));
    expect(resourceHistory(result, 0).flatMap(({ removed }) => removed)).toMatchObject([
      { path: 'spec.paused', how: 'asked', place: find('null') },
    ]);
  });
});

describe('steps', () => {
  const busy = (rows) => rows.filter(({ isIdle }) => !isIdle).map(({ depth, title }) => ' '.repeat(depth) + title);
  const changed = (result, title) =>
    stepDetail(result, stepRows(result).find((row) => row.title === title).id, undefined, 20).resources.map(
      ({ diff }) =>
        diff.lines.filter(({ kind }) => kind === 'added' || kind === 'removed').map(({ text }) => text.trim()),
    );

  test('are a tree in the order they ran, and can be kept to one resource', () => {
    const { result } = overlay(`namePrefix: p-\n${generator('  literals: [a=b]')}`);
    const made = ['configMapGenerator `settings`', 'namePrefix `p-`', 'name hash'];
    expect(busy(stepRows(result))).toEqual(['base `base`', ' resource file `web.yaml`', ...made, 'name references']);
    expect(busy(stepRows(result, 0))).toEqual(made);
  });

  test("have diffs without kustomize's build annotations, and a component's are taken together", () => {
    const { result } = overlay(`components: [c]\n${jsonPatch('    - {op: remove, path: /spec/paused}')}`, {
      'c/kustomization.yaml': 'kind: Component\nnamePrefix: a-\nnameSuffix: -z',
    });
    expect(changed(result, 'patch')).toEqual([['paused: false']]);
    expect(changed(result, 'component `c`')).toEqual([['name: web', 'name: a-web-z']]);
  });

  test('end at a failure, with the resources as they stood', () => {
    const { result } = overlay('namePrefix: p-\nreplicas:\n- {name: nobody, count: 1}');
    const last = stepRows(result).at(-1);
    expect(last).toMatchObject({ kind: 'failure', title: 'The build fails in replicas `nobody`' });
    expect(stepDetail(result, last.id, undefined, 20).resources).toMatchObject([{ label: 'Deployment `p-web`' }]);
  });
});
