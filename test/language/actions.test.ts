import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/build.ts';
import { build } from '../../src/index.ts';
import { afterMove } from '../../src/go/paths.ts';
import { listFile } from '../../src/language/actions/list-file.ts';
import { pathsAfterMoves } from '../../src/language/actions/moved-paths.ts';
import { patchField } from '../../src/language/actions/patch-field.ts';

const TOP = 'prod/kustomization.yaml';
const BASE = 'resources:\n- ../base\n';
const FILES = {
  'base/kustomization.yaml':
    'resources:\n- ./web.yaml\nconfigMapGenerator:\n- name: settings\n  files: [a.txt, "k=b.txt"]\n',
  'base/a.txt': 'one\ntwo\n',
  'base/b.txt': 'b',
  'base/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations: {example.com/port: "80"}
spec:
  replicas: 1
  paused: false
  template:
    spec:
      containers:
      - name: app
        image: web:1
        args: [--first, --second]
        envFrom:
        - configMapRef: {name: settings}
      - name: proxy
        image: proxy:1
`,
  [TOP]: `${BASE}namePrefix: p-\n`,
};
const workspaceWith = (files = {}) => ({ dir: 'prod', files: { ...FILES, ...files } });
const rewritten = (workspace, rewrites) => ({
  ...workspace,
  files: { ...workspace.files, ...Object.fromEntries(rewrites.map(({ path, to }) => [path, to])) },
});

describe('Patch this field', () => {
  function patch(workspace, lineText, typed) {
    const result = build(workspace);
    const line = result.yaml.split('\n').findIndex((text) => text.includes(lineText)) + 1;
    const answer = patchField(result, line, new Engine());
    const patched = rewritten(workspace, answer.rewrites);
    expect(build(patched).yaml).toBe(result.yaml);
    if (typed === undefined) return { ...answer, patched };
    const { file, line: first, column, endLine, endColumn } = answer.value;
    const lines = patched.files[file].split('\n');
    lines.splice(
      first - 1,
      endLine - first + 1,
      lines[first - 1].slice(0, column - 1) + typed + lines[endLine - 1].slice(endColumn - 1),
    );
    const edited = rewritten(patched, [{ path: file, to: lines.join('\n') }]);
    return { ...answer, patched, yaml: build(edited).yaml };
  }

  test.each([
    ['replicas: 1', '5', 'replicas: 5', 'kind: Deployment'],
    ['paused: false', 'true', 'paused: true', 'kind: Deployment'],
    ['example.com/port', '81', 'example.com/port: "81"', 'annotations:'],
    ['image: web:1', 'web:2', 'image: web:2', '- name: app'],
    ['image: proxy:1', 'proxy:2', 'image: proxy:2', '/containers/1/image'],
    ['--second', '--other', '- --other', '/args/1'],
    ['name: p-web', 'shop', 'name: p-shop', '/metadata/name'],
    ['    two', 'three', '    three', 'name: settings'],
  ])('%s', (line, typed, expected, form) => {
    const { patched, yaml } = patch(workspaceWith(), line, typed);
    expect(patched.files[TOP]).toContain(form);
    expect(yaml).toContain(expected);
  });

  test.each([
    `\uFEFF${BASE}`.replaceAll('\n', '\r\n'),
    '{"resources": ["../base"]}',
    `${BASE}patches: []`,
    `${BASE}patches:\n`,
  ])('in %j', (text) =>
    expect(patch(workspaceWith({ [TOP]: text }), 'replicas: 1', '7').yaml).toContain('replicas: 7'),
  );

  test('a second field joins the first patch, and the same field is only shown', () => {
    const first = patch(workspaceWith(), 'replicas: 1').patched;
    const second = patch(first, 'image: web:1', 'web:3');
    expect(second.patched.files[TOP].match(/patch:/g)).toHaveLength(1);
    expect(second.yaml).toContain('image: web:3');
    const again = patch(first, 'replicas: 1', '9');
    expect(again.rewrites).toEqual([]);
    expect(again.yaml).toContain('replicas: 9');
  });

  test('a field that a later step sets leads to that step', () => {
    const answer = patch(workspaceWith({ [TOP]: `${BASE}replicas:\n- name: web\n  count: 3\n` }), 'replicas: 3', '4');
    expect(answer.rewrites).toEqual([]);
    expect(answer.text).toContain('after the patches');
    expect(answer.yaml).toContain('replicas: 4');
  });

  const TWO = {
    'base/kustomization.yaml': 'resources: [web.yaml, api.yaml]\n',
    'base/api.yaml': FILES['base/web.yaml'].replace('name: web', 'name: api'),
  };
  /** The lines of the output that typing changes, as they are afterwards. */
  function changedLines(top, lineText, typed, files = {}) {
    const workspace = workspaceWith({ ...files, [TOP]: BASE + top });
    const { yaml, text } = patch(workspace, lineText, typed);
    const before = build(workspace).yaml.split('\n');
    const after = yaml.split('\n');
    expect(after).toHaveLength(before.length);
    return { text, lines: after.filter((line, at) => line !== before[at]).map((line) => line.trim()) };
  }
  const mergePatch = (name, body) =>
    `- patch: |\n    {apiVersion: apps/v1, kind: Deployment, metadata: {name: ${name}}, ${body}}\n`;
  const containers = (item) => `patches:\n${mergePatch('web', `spec: {template: {spec: {containers: [${item}]}}}`)}`;

  test.each([
    [
      'a patch with a target',
      'patches:\n- target: {kind: Deployment}\n  patch: |\n    - {op: add, path: /spec/replicas, value: 3}\n',
    ],
    ['an alias in a patch', `patches:\n${mergePatch('api', 'spec: {replicas: &n 3, revisionHistoryLimit: *n}')}`],
    [
      'an alias of a whole patch',
      'patches:\n- target: {name: api}\n  patch: &p |\n    - {op: add, path: /spec/replicas, value: 3}\n- {target: {name: web}, patch: *p}\n',
    ],
  ])('where %s sets several fields, only this one changes', (_, top) => {
    expect(changedLines(top, 'replicas: 3', '4', TWO).lines).toEqual(['replicas: 4']);
  });

  test.each([
    ['replicas:\n- {name: api, count: &n 3}\n- {name: web, count: *n}\n', 'replicas: 3', '4'],
    ['namespace: shop\n', 'namespace: shop', 'mall'],
  ])('where a later step sets it for several resources, the others are named: %j', (top, line, typed) => {
    const { text, lines } = changedLines(top, line, typed, TWO);
    expect(lines).toHaveLength(2);
    expect(text).toMatch(/That also changes Deployment `web`[^,]*\.$/);
  });

  test.each([
    ['newTag: "2"', 'image: web:2'],
    ['newName: registry/web', 'image: registry/web:1'],
    ['newName: registry/web, newTag: v2', 'image: registry/web:v2'],
  ])('an image that `images` sets with %s is changed whole, in one resource', (entry, line) => {
    for (const typed of ['web:3', 'other/app:4']) {
      const { lines } = changedLines(`images:\n- {name: web, ${entry}}\n`, line, typed, TWO);
      expect(lines).toEqual([`image: ${typed}`]);
    }
  });

  test('a patch under `transformers` is found again, and a second one can be added', () => {
    const top = `${BASE}images:\n- {name: web, newTag: "2"}\n- {name: proxy, newTag: "2"}\n`;
    const first = patch(workspaceWith({ [TOP]: top }), 'image: web:2').patched;
    expect(patch(first, 'image: web:2').rewrites).toEqual([]);
    expect(patch(first, 'image: proxy:2', 'envoy:1').yaml).toContain('image: envoy:1');
  });

  test('a value that a replacement copies is changed only in its target', () => {
    const top =
      'replacements:\n- source: {kind: Deployment, fieldPath: metadata.name}\n  targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.args.0]}]\n';
    expect(changedLines(top, '- web', 'shop').lines).toEqual(['- shop']);
  });

  test('a merge key that a patch names is changed, and no item is added', () => {
    expect(changedLines(containers('{name: app, image: "web:2"}'), 'name: app', 'main').lines).toEqual(['name: main']);
  });

  test.each(['8080', 'true'])('a string stays a string when %s is typed over it', (typed) => {
    const quoted =
      'patches:\n- target: {name: web}\n  patch: "- {op: add, path: /spec/template/spec/containers/0/image, value: nginx}"\n';
    for (const [top, line] of [
      ['', 'image: web:1'],
      [containers('{name: app, image: nginx}'), 'image: nginx'],
      [quoted, 'image: nginx'],
    ])
      expect(changedLines(top, line, typed).lines).toEqual([`image: "${typed}"`]);
    expect(changedLines('', '--first', typed).lines).toEqual([`- "${typed}"`]);
    expect(changedLines('commonAnnotations: {team: shop}\n', 'team: shop', typed).lines).toContain(`team: "${typed}"`);
  });

  test('a line without a value is refused', () => {
    expect(patch(workspaceWith(), 'template:').text).toContain('no value');
  });
});

test.each([
  ['base', 'shared/the base'],
  ['prod', 'overlays/prod'],
  ['base/web.yaml', 'base/apps/a: #b.yaml'],
  ['base/a.txt', 'base/data/c.txt'],
  ['base/b.txt', 'base/123'],
  [TOP, 'deep/er/kustomization.yml'],
])('after moving %s to %s, the corrected paths give the same output', (from, to) => {
  const files = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [afterMove(path, from, to), text]));
  const moved = { files, dir: from === TOP ? 'deep/er' : afterMove('prod', from, to) };
  expect(build(moved).ok).toBe(false);
  expect(build(rewritten(moved, pathsAfterMoves(moved, [{ from, to }])))).toEqual(build(workspaceWith()));
});

describe('after several moves', () => {
  const afterMoves = (moves, files = FILES) => {
    const follow = (path) => moves.reduce((now, { from, to }) => afterMove(now, from, to), path);
    return {
      dir: follow('prod'),
      files: Object.fromEntries(Object.entries(files).map(([path, text]) => [follow(path), text])),
    };
  };
  const movesOf = (text) => text.split(', ').map((move) => ({ from: move.split('>')[0], to: move.split('>')[1] }));

  test.each([
    'base/web.yaml>base/apps/web.yaml, base/a.txt>base/data/a.txt',
    'base/a.txt>base/c.txt, base/c.txt>base/d.txt',
    'base>shared, shared/web.yaml>shared/app.yaml, prod>overlays/prod',
    'base/a.txt>base/c.txt, base/b.txt>base/a.txt, base/c.txt>base/b.txt',
    'prod>overlays/prod, overlays>clusters/eu',
  ])('every path follows: %s', (text) => {
    const moved = afterMoves(movesOf(text));
    expect(build(moved)).not.toEqual(build(workspaceWith()));
    expect(build(rewritten(moved, pathsAfterMoves(moved, movesOf(text))))).toEqual(build(workspaceWith()));
  });

  test('a move and its undoing need no correction', () => {
    const moves = movesOf('base/a.txt>base/c.txt, base>shared, shared>base, base/c.txt>base/a.txt');
    expect(pathsAfterMoves(workspaceWith(), moves)).toEqual([]);
  });

  test('a path that was corrected by hand is left as it is', () => {
    const moves = movesOf('prod>a/prod, a/prod>a/b/prod');
    const moved = afterMoves(moves, { ...FILES, [TOP]: 'resources: [../../../base]\n' });
    expect(pathsAfterMoves(moved, moves)).toEqual([]);
  });

  test('a path that a new file has taken is not broken, and the others still follow', () => {
    const moves = movesOf('base/web.yaml>base/old.yaml, base/b.txt>base/c.txt');
    const moved = afterMoves(moves);
    moved.files['base/web.yaml'] = FILES['base/web.yaml'];
    const [{ to }] = pathsAfterMoves(moved, moves);
    expect(to).toBe(FILES['base/kustomization.yaml'].replace('b.txt', 'c.txt'));
  });
});

describe('a new file', () => {
  test.each([
    ['prod/new.yaml', '', 'resources'],
    ['prod/more/map.yaml', 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}\n', 'resources'],
    ['prod/big.yaml', 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n', 'patches'],
    ['prod/ops.yaml', '- op: remove\n  path: /spec/paused\n', 'patches'],
    ['prod/app.env', 'A=1\n', 'configMapGenerator'],
    ['prod/tls.key', 'x', 'secretGenerator'],
    ['prod/app.yaml', 'port: 80\n', 'configMapGenerator'],
    ['prod/refs.yaml', 'images:\n- path: spec/image\n', 'configurations'],
    ['prod/t.yaml', 'apiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: t}\n', 'transformers'],
    ['extra/kustomization.yaml', 'kind: Component\nnameSuffix: -x\n', 'components'],
  ])('%s goes under its field, once', (path, text, field) => {
    const workspace = workspaceWith({ [path]: text });
    const offer = listFile(workspace, path, new Engine());
    expect(offer.text).toBe(`\`${field}\` in \`${TOP}\``);
    const listed = rewritten(workspace, offer.rewrites);
    expect(build(listed).error).toBeUndefined();
    expect(listFile(listed, path, new Engine())).toBeUndefined();
  });

  test('goes into an empty kustomization, and nowhere without one', () => {
    const workspace = workspaceWith({ [TOP]: '# soon', 'prod/a.yaml': '', 'a.yaml': '' });
    expect(listFile(workspace, 'prod/a.yaml', new Engine()).rewrites[0].to).toBe('# soon\nresources:\n- a.yaml\n');
    expect(listFile(workspace, 'a.yaml', new Engine())).toBeUndefined();
  });
});
