import { expect, test } from 'vitest';
import { ANSWER_PAGES } from '../../src/diagnostics/answers/pages.ts';
import { ERROR_PAGES } from '../../src/diagnostics/rules/errors/pages/all.ts';
import { LINT_PAGES } from '../../src/diagnostics/rules/lints/pages.ts';
import { OWN_COURSE } from '../../src/course/lessons.ts';
import { EXAMPLES } from '../../src/course/examples/examples.ts';
import { build, findSecrets, replaceSecrets } from '../../src/index.ts';

const secret = (body: string) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\n${body}`;
const generator = (body: string) => `secretGenerator:\n- name: g\n  ${body}\n`;
const listing = (content) => ({ 'kustomization.yaml': 'resources:\n- s.yaml\n', 's.yaml': content });
const patching = (patch: string, more = {}) => ({
  ...listing(secret('stringData: {}\n')),
  'kustomization.yaml': `resources:\n- s.yaml\npatches:\n- target: {kind: Secret}\n  ${patch}\n`,
  ...more,
});
const PEM = '-----BEGIN EC PRIVATE KEY-----\nhunter2\nhunter2\n-----END EC PRIVATE KEY-----\n';
const map = (value: string) => listing(`apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: m\ndata:\n  k: ${value}\n`);
const settings = (body: string) => ({ 'kustomization.yaml': `configMapGenerator:\n- name: g\n  ${body}\n` });
const pod = (entry: string) =>
  listing(`apiVersion: v1\nkind: Pod\nmetadata:\n  name: p\nspec:\n  containers:\n  - env:\n    - ${entry}\n`);
const REMOTE = 'https://me:hunter2@example.com/acme/shop';
const OPERATION = '[{"op": "add", "path": "/stringData/k", "value": "hunter2"}]';

test.each([
  ['data', listing(secret(`data:\n  k: ${btoa('hunter2')}\n`)), 's.yaml:6'],
  ['a block in stringData', listing(secret('stringData:\n  k: |\n    hunter2\n    more\ntype: Opaque\n')), 's.yaml:7'],
  ['a file with CRLF', listing(secret('stringData:\n  k: hunter2\n').replaceAll('\n', '\r\n')), 's.yaml:6'],
  [
    'UTF-16',
    listing(new Uint8Array(Buffer.from(`\ufeff${secret('stringData:\n  k: hunter2\n')}`, 'utf16le'))),
    's.yaml:6',
  ],
  [
    'JSON',
    listing('{"apiVersion":"v1","kind":"Secret","metadata":{"name":"s"},"stringData":{"k":"hunter2"}}'),
    's.yaml:1',
  ],
  ['an alias', listing(secret('  annotations: {a: &a hunter2}\nstringData:\n  k: *a\n')), 's.yaml:5'],
  ['a literal', { 'kustomization.yaml': generator('literals: [k=hunter2]') }, 'kustomization.yaml:3'],
  [
    'an env file',
    { 'kustomization.yaml': generator('envs: [a.env]'), 'a.env': '# note\nK=hunter2\nEMPTY=\n' },
    'a.env:2',
  ],
  ['a whole file', { 'kustomization.yaml': generator('files: [k=a.txt]'), 'a.txt': 'hunter2' }, 'a.txt:1'],
  [
    'an inline patch',
    patching('patch: |-\n    - op: add\n      path: /stringData/k\n      value: hunter2'),
    'kustomization.yaml:8',
  ],
  ['a quoted patch', patching(`patch: '${OPERATION}'`), 'kustomization.yaml:5'],
  ['a patch file', patching('path: p.json', { 'p.json': OPERATION }), 'p.json:1'],
  ['a private key', map(`|\n    ${PEM.replaceAll('\n', '\n    ')}`), 's.yaml:8'],
  ['a private key in a quoted string', map(JSON.stringify(PEM)), 's.yaml:6'],
  ['a private key in base64', map(btoa(PEM)), 's.yaml:6'],
  ['a password in a ConfigMap', map('v\n  adminPassword: hunter2'), 's.yaml:7'],
  ['a token in the literals of a ConfigMap', settings('literals: [a=b, API_TOKEN=hunter2]'), 'kustomization.yaml:3'],
  ['a key in the env file of a ConfigMap', { ...settings('envs: [e]'), e: 'A=long\nAPI_KEY=hunter2\n' }, 'e:2'],
  ['a password in the env of a container', pod('name: DB_PASS\n      value: hunter2'), 's.yaml:9'],
  ['a client secret', pod('{name: CLIENT_SECRET, value: hunter2X9}'), 's.yaml:8'],
  ['a password in a URL', map('postgres://app:hunter2@db:5432/shop'), 's.yaml:6'],
  ['a token by its mark', map(`Bearer ghp_hunter2${'a'.repeat(29)}`), 's.yaml:6'],
])('finds and replaces %s, and the copy still builds', (_, files, place) => {
  const workspace = { dir: '.', files };
  const before = structuredClone(workspace);
  expect(findSecrets(workspace).map(({ file, line }) => `${file}:${line}`)).toEqual([place]);
  const copy = replaceSecrets(workspace);
  const { yaml } = build(copy);
  expect(yaml).toBeDefined();
  for (const leak of ['hunter2', btoa('hunter2'), btoa(PEM)]) expect(JSON.stringify(copy) + yaml).not.toContain(leak);
  expect(workspace).toEqual(before);
});

test('gives equal values one stand-in, also in the expected output and in a broken file', () => {
  const files = { 'a.yaml': secret('stringData:\n  a: one\n  b: two\n bad: [\n') };
  const copy = replaceSecrets({ dir: '.', files, expectedOutput: secret(`data:\n  a: ${btoa('two')}\n`) });
  expect(copy.files['a.yaml']).toContain('a: replaced-1\n  b: replaced-2\n');
  expect(copy.expectedOutput).toContain(btoa('replaced-2'));
});

test('a remote with a password in its URL is still found once that is replaced', () => {
  const files = { 'kustomization.yaml': `resources: ['${REMOTE}']`, 'copy/kustomization.yaml': 'namePrefix: a' };
  const copy = replaceSecrets({ dir: '.', files, remotes: [{ url: REMOTE, path: 'copy' }] });
  expect(JSON.stringify(copy)).not.toContain('hunter2');
  expect(build(copy).ok).toBe(true);
});

test.each([
  ['PASSWORD_FILE', 'hunter2'],
  ['BYPASS', 'hunter2'],
  ['TLS_SECRET', 'web-tls-v2'],
  ['DB_PASSWORD', '$(FROM_ELSEWHERE)'],
  ['DB_PASSWORD', 'CHANGE_ME'],
  ['API_TOKEN', '/var/run/token'],
  ['USE_TOKEN', 'false'],
  ['DATABASE', 'postgres://app:$(PASSWORD)@db/shop'],
  ['REPOSITORY', 'ssh://git@example.com:22/shop'],
])('%s=%s is no secret', (name, value) => {
  const files = { ...pod(`{name: ${name}, value: '${value}'}`), ...settings(`literals: ['${name}=${value}']`) };
  expect(findSecrets({ dir: '.', files })).toEqual([]);
});

test('finds nothing in references to Secrets, in ConfigMaps or in certificates', () => {
  const files = {
    ...map('secret'),
    'kustomization.yaml': 'configMapGenerator:\n- name: secret\n  literals: [a=b]\n',
    'empty.yaml': secret('data:\n  gone: null\n  $patch: replace\n'),
    'cert.pem': PEM.replaceAll('EC PRIVATE KEY', 'CERTIFICATE'),
  };
  expect(findSecrets({ dir: '.', files })).toEqual([]);
});

test('finds nothing in our own examples, lessons and error pages', async () => {
  const workspaces = [
    ...(await Promise.all(EXAMPLES.map((example) => example.load()))),
    ...OWN_COURSE.lessons.flatMap(({ start, solution, text }) => [start, { ...solution, note: text }]),
    ...Object.values({ ...ERROR_PAGES, ...LINT_PAGES, ...ANSWER_PAGES }).map(({ files, options }) => ({
      dir: '.',
      files,
      ...options,
    })),
  ];
  expect(workspaces.length).toBeGreaterThan(80);
  expect(workspaces.flatMap(findSecrets)).toEqual([]);
});

test('the values of our examples and lessons are no secrets in a secretGenerator either', async () => {
  const examples = await Promise.all(EXAMPLES.map((example) => example.load()));
  const changed = [...examples, ...OWN_COURSE.lessons.flatMap(({ start, solution }) => [start, solution])].map(
    ({ dir, files }) => {
      const generators = Object.entries(files).filter(([, text]) => text.includes('configMapGenerator'));
      return {
        dir,
        files: Object.fromEntries(
          generators.map(([path, text]) => [path, text.replace('configMapGenerator', 'secretGenerator')]),
        ),
      };
    },
  );
  expect(JSON.stringify(changed)).toContain('secretGenerator');
  expect(changed.flatMap(findSecrets)).toEqual([]);
});
