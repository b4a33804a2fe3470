// Broken and oddly saved workspaces. Each value that starts with ZZ is a secret, and none may be in the copy.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkExpectation } from '../../src/analysis/compare/expected.ts';
import { Engine } from '../../src/engine/build.ts';
import { build, findSecrets, readReport, replaceSecrets } from '../../src/index.ts';
import { CASES } from '../support/cases.ts';
import { leaksIn, ODD_WORKSPACES, secret } from '../support/secrets.ts';
import { sharedCopy } from '../support/with-engine.ts';

const SAMPLES = new URL('secrets/', import.meta.url);
const samples = readdirSync(SAMPLES).map((name) => [name, readReport(readFileSync(new URL(name, SAMPLES), 'utf8'))]);
const generator = (...literals) =>
  `secretGenerator:\n- name: db\n  literals:\n${literals.map((pair) => `  - ${pair}\n`).join('')}`;
const only = (text, more = {}) => ({ dir: '.', files: { 'kustomization.yaml': text }, ...more });

test.each([...samples, ...Object.entries(ODD_WORKSPACES).map(([name, files]) => [name, { dir: '.', files }])])(
  'nothing leaks from %s, and the copy reproduces',
  (_, workspace) => {
    expect(leaksIn(workspace)).not.toEqual([]);
    const { workspace: copy, differences, secrets } = sharedCopy(workspace);
    expect(leaksIn([copy, build(copy), secrets])).toEqual([]);
    expect(differences).toEqual([]);
    expect(build(copy).ok).toBe(build(workspace).ok);
  },
);

test('a known secret is replaced in every text that travels, plain and in base64', () => {
  const workspace = {
    dir: 'ZZsame01',
    files: { 'ZZsame01/kustomization.yaml': generator('password=ZZsame01'), 'ZZsame01.txt': btoa('me:ZZsame01') },
    note: `It is ZZsame01, or \`${btoa('ZZsame01\n')}\`.\n\n\`\`\`yaml\n${secret('stringData:\n  a: ZZnote02\n')}\`\`\`\nAny idea?`,
    report: {
      error: `found multiple objects [{"apiVersion":"v1","data":{"a":"${btoa('ZZdump03')}"},"kind":"Secret"}] that could accept merge`,
      output: `data:\n  other: ${btoa('ZZout04')}\nkind: Secret\n`,
      skippedCommands: ['kustomize edit add secret x --from-literal=user=ZZcmd05 --from-literal "b=ZZcmd 06"'],
    },
    future: { list: ['ZZsame01'], ZZsame01: new TextEncoder().encode('ZZsame01') },
  };
  const copy = replaceSecrets(workspace);
  expect(leaksIn(copy)).toEqual([]);
  expect(copy.note).toMatch(/^It is replaced-\d, [^]*Any idea\?$/);
  expect(build(copy).ok).toBe(true);
});

test('the files as they were opened get the same stand-ins, and lose a value that has been changed since', () => {
  const opened = only(generator('a=ZZold01', 'b=ZZsame02'));
  const copy = sharedCopy(only(generator('b=ZZsame02'), { note: 'It was ZZold01.' }), { opened });
  expect(copy.workspace).toEqual(only(generator('b=replaced-1'), { note: 'It was replaced-2.' }));
  expect(copy.opened).toEqual(only(generator('a=replaced-2', 'b=replaced-1')));
});

describe('the copy still reproduces', () => {
  const isMet = (workspace) => checkExpectation(build(workspace), new Engine()).comparison.resources.length === 0;
  const COPYING = `resources: [pod.yaml]
replacements:
- source: {name: s, fieldPath: stringData.a}
  targets: [{select: {kind: Pod}, fieldPaths: [spec.role]}]
`;
  test.each([
    ['a literal', { 'kustomization.yaml': generator('a=ZZlit01') }],
    [
      'a long file',
      { 'kustomization.yaml': 'secretGenerator: [{name: a, files: [k]}]', k: `ZZ${'long line\n'.repeat(30)}` },
    ],
    [
      'a binary file',
      { 'kustomization.yaml': 'secretGenerator: [{name: a, files: [k]}]', k: new Uint8Array([90, 90, 255, 0, 7]) },
    ],
    [
      'a short value that a replacement copies',
      {
        'kustomization.yaml': COPYING,
        'pod.yaml': `${secret('stringData: {a: ZZ1}\n')}---\nkind: Pod\nmetadata: {name: p}\nspec: {role: x}\n`,
      },
    ],
  ])('an expected output that is met stays met, hashes and all: %s', (_, files) => {
    const copy = replaceSecrets({ dir: '.', files, expectedOutput: build({ dir: '.', files }).yaml });
    expect(leaksIn(copy)).toEqual([]);
    expect(isMet(copy)).toBe(true);
    expect(copy.expectedOutput).toBe(build(copy).yaml);
  });

  test('an expected output that is not met stays so, and a reported one stays reproduced', () => {
    const workspace = only(generator(`a=ZZ${'long'.repeat(30)}`));
    const { yaml } = build(workspace);
    const { workspace: copy, differences } = sharedCopy({
      ...workspace,
      expectedOutput: `${yaml}immutable: true\n`,
      report: { output: yaml },
    });
    expect(differences).toEqual([]);
    expect(copy.report.output).toBe(build(copy).yaml);
    expect(copy.expectedOutput).toBe(`${build(copy).yaml}immutable: true\n`);
  });

  test('stand-ins keep the type, the quotes and whether it is base64', () => {
    const values = `stringData:\n  a: 4711\n  b: "4711"\n  c: 'x y'\n  d: true\n  e: \${VAR}\n  f: 2020-02-02\ndata:\n  g: ${btoa('x y')}\n  h: not_base64\n`;
    expect(replaceSecrets({ dir: '.', files: { s: secret(values) } }).files.s).toBe(
      secret(
        `stringData:\n  a: 10001\n  b: "10001"\n  c: 'replaced-2'\n  d: true\n  e: \${VAR}\n  f: 3003-01-01\ndata:\n  g: ${btoa('replaced-2')}\n  h: replaced-4\n`,
      ),
    );
  });

  test('an ordinary word that equals a secret stays where it is a name, a path, a key or another value', () => {
    const pod =
      'kind: Pod\nmetadata:\n  name: admin\n  labels: {app: postgres, env: production}\nspec:\n  replicas: 1\n  role: admin\n  image: postgres\n  admin: true\n';
    const literals = generator('password=admin', 'a=true', 'b=1', 'db=postgres', 'env=production');
    const files = {
      'kustomization.yaml': `resources: [admin/postgres]\n${literals}`,
      'admin/postgres': `${pod}  args: [--password=admin, --db=postgres]\n`,
    };
    const copy = replaceSecrets({ dir: '.', files });
    expect(copy.files['admin/postgres']).toBe(`${pod}  args: [--password=replaced-1, --db=replaced-3]\n`);
    expect(build(copy).ok).toBe(true);
  });

  test('a copy that is shared again keeps its stand-ins, and a new secret gets a new one', () => {
    expect(replaceSecrets(only(generator('a=replaced-1', 'b=ZZnew01')))).toEqual(
      only(generator('a=replaced-1', 'b=replaced-2')),
    );
  });

  test('where it does not, the difference is named', () => {
    const files = {
      'kustomization.yaml':
        'resources: [s.yaml]\nreplacements:\n- source: {name: s, fieldPath: stringData.a, options: {delimiter: /, index: 1}}\n  targets: [{select: {name: s}, fieldPaths: [type]}]\n',
      's.yaml': secret('type: x\nstringData: {a: ZZa/ZZb}\n'),
    };
    const report = { output: build({ dir: '.', files }).yaml };
    expect(sharedCopy({ dir: '.', files, report }).differences).toEqual([
      expect.stringContaining('fails to build'),
      expect.stringContaining('verdict'),
    ]);
  });
});

test('what is only suspected is listed, and stays if it is unticked', () => {
  const files = {
    'kustomization.yaml': generator('a=ZZsure01'),
    'app.properties': 'spring.datasource.url=jdbc:h2:mem\nspring.datasource.password=ZZprop02\n',
    'values.yaml': 'auth:\n  existingSecret: db-login\n  rootPassword: ZZchart03\n',
    id_rsa: 'ZZkey04\n',
  };
  const found = findSecrets({ dir: '.', files });
  expect(found.map(({ file, line, isSuspected }) => [`${file}:${line}`, isSuspected])).toEqual([
    ['kustomization.yaml:4', false],
    ['app.properties:2', true],
    ['values.yaml:3', true],
    ['id_rsa:1', true],
  ]);
  expect(leaksIn(replaceSecrets({ dir: '.', files }, { keep: [found[2].id] }))).toEqual(['ZZchart03']);
});

test('the files of a served folder that no build reads are sent only if they are ticked', () => {
  const files = {
    'app/kustomization.yaml': 'resources: [../key.yaml]\n',
    'key.yaml': 'private',
    'app/state': 'private',
    'app/b': 'b',
  };
  const served = { dir: 'app', files, openFile: 'app/state', isServedFolder: true };
  const copy = sharedCopy(served, { includedFiles: ['app/b'], opened: served });
  expect(copy.unreadFiles.map(({ path }) => path)).toEqual(['key.yaml', 'app/state', 'app/b']);
  expect(copy.workspace).toEqual({
    dir: 'app',
    files: { 'app/kustomization.yaml': files['app/kustomization.yaml'], 'key.yaml': '', 'app/b': 'b' },
  });
  expect(copy.opened).toEqual(copy.workspace);
  expect(copy.differences).toEqual([]);
  expect(sharedCopy({ dir: 'app', files }).workspace.files).toEqual(files);
});

test('no slip in one line lets a secret out', () => {
  const files = {
    's.yaml': secret(
      `type: Opaque\nstringData:\n  a: ZZslip01\n  b: |\n    ZZslip02\ndata:\n  c: ${btoa('ZZslip03')}\n`,
    ),
    's.json': JSON.stringify(
      { data: { a: btoa('ZZslip04') }, kind: 'Secret', stringData: { b: 'ZZslip05', c: 'ZZslip06' } },
      null,
      2,
    ),
    'kustomization.yaml': `${generator('a=ZZslip07', '"b=ZZslip08"')}  envs:\n  - vars\n- name: b\n  literals: [c=ZZslip09, d=ZZslip10]
patches:\n- target:\n    kind: Secret\n  patch: |-\n    - op: add\n      path: /data/x\n      value: ${btoa('ZZslip11')}\n`,
    vars: 'A=ZZslip12\n',
  };
  const slips = [
    [/^/, ' '],
    [/^/, '  '],
    [/^ /, ''],
    [/^ +/, ''],
    [/^ +/, '\t'],
    [':', ''],
    [': ', ':'],
    [': ', '='],
    ['=', ': '],
    ['- ', '  '],
    [/^ */, '$&- '],
    [/^/, '#'],
    [/^ */, '$&# '],
    ['"', ''],
    [/[,\]}]$/, ''],
  ];
  for (const [path, text] of Object.entries(files)) {
    const lines = text.split('\n');
    for (const [index, line] of lines.entries()) {
      for (const slipped of new Set(slips.map(([from, to]) => line.replace(from, to)))) {
        const copy = replaceSecrets({ dir: '.', files: { ...files, [path]: lines.with(index, slipped).join('\n') } });
        expect(leaksIn(copy), `${path}: ${slipped}`).toEqual([]);
      }
    }
  }
}, 60_000);

test('no recorded case fails or builds differently once its ConfigMaps are Secrets with stand-ins', () => {
  const asSecrets = (text) =>
    typeof text === 'string' ? text.replaceAll('configMapGenerator', 'secretGenerator') : text;
  const copies = CASES.flatMap(({ name, builds }) =>
    builds
      .filter(({ workspace }) => /secret|configMapGenerator/i.test(Object.values(workspace.files).join()))
      .map(({ workspace }) => {
        const files = Object.fromEntries(
          Object.entries(workspace.files).map(([path, text]) => [path, asSecrets(text)]),
        );
        return { name, ...sharedCopy({ ...workspace, files }) };
      }),
  );
  expect(copies.filter(({ secrets }) => secrets.length > 0).length).toBeGreaterThan(40);
  expect(copies.flatMap(({ name, differences }) => differences.map((each) => `${name}: ${each}`))).toEqual([]);
}, 60_000);
