import { describe, expect, test } from 'vitest';
import { build, Engine } from '../../src/engine/build.ts';
import { listFile } from '../../src/insight/assist/list-file.ts';
import { pathsAfterMove } from '../../src/insight/assist/moved-paths.ts';
import { patchField } from '../../src/insight/assist/patch-field.ts';
import { afterMove } from '../../src/workspace/paths.ts';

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
  expect(build(rewritten(moved, pathsAfterMove(moved, from, to)))).toEqual(build(workspaceWith()));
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
