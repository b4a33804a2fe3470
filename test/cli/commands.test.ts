// The commands' own logic. test/built/command.test.ts runs the built program.
import { applyPatch } from 'diff';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { readArguments } from '../../src/cli/arguments.ts';
import * as build from '../../src/cli/commands/build.ts';
import * as explain from '../../src/cli/commands/explain.ts';
import * as link from '../../src/cli/commands/link.ts';
import { folderOfFlux } from '../../src/cli/flux.ts';
import { build as buildWorkspace, fromLink } from '../../src/index.ts';
import { CHART, SECRET, withChart } from '../support/charts.ts';
import { FLUX_SHOP } from '../support/flux.ts';
import { leaksIn, ODD_WORKSPACES, secret } from '../support/secrets.ts';

const GENERATOR = 'configMapGenerator:\n- name: settings\n';
const MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: map\n';
const start = process.cwd();
let root: string;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'playground-')));
});

afterEach(() => {
  process.chdir(start);
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

function write(files: Record<string, string | Uint8Array>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

function run(args: string[], cwd = '.') {
  process.chdir(join(root, cwd));
  const printed = { stdout: '', stderr: '' };
  vi.spyOn(console, 'log').mockImplementation((line) => (printed.stdout += `${line}\n`));
  vi.spyOn(console, 'error').mockImplementation((line) => (printed.stderr += `${line}\n`));
  const { command, options } = readArguments(args);
  return { status: { build, explain, link }[command].run(options), ...printed };
}

test('explain prints what a cluster would refuse without its secrets, and its status stays 0', () => {
  const env = '    env:\n    - name: DB_PASSWORD\n      value: 73914628\n';
  const pod = `apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n    image: web\n${env}`;
  const secretName = 'secretGenerator:\n- name: db\n  literals: [password=Tr0ub4dor_x]\n';
  const labelled = `${MAP}  labels: {password: Tr0ub4dor_x!}\n`;
  write({
    'kustomization.yaml': `resources: [pod.yaml, map.yaml]\n${secretName}`,
    'pod.yaml': pod,
    'map.yaml': labelled,
  });
  const { status, stdout } = run(['explain']);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^A cluster would refuse this:[^]*warning\[cluster-wrong-type\][^]*Checked for Kubernetes 1.*webhooks/,
  );
  expect(stdout).toContain('cluster-bad-syntax');
  expect(stdout + run(['explain', '--json']).stdout).not.toMatch(/73914628|Tr0ub4dor|identity/);
});

test('serve, help and version can be named as commands', () => {
  expect(readArguments(['serve', 'app'])).toMatchObject({ command: 'serve', options: { dir: 'app' } });
  expect(readArguments(['./help'])).toMatchObject({ command: 'serve', options: { dir: './help' } });
  for (const name of ['help', 'version']) expect(readArguments([name]).command).toBe(name);
});

test.each([
  [['build', '--enable-exec'], '--enable-exec is not an option. See --help.'],
  [['build', '--helm-version', '3.19.0'], '--helm-version needs --enable-helm.'],
  [['build', '--enable-helm', '--helm-version', '3'], '--helm-version takes 4.2.0 or 3.19.0'],
  [['build', '--flux', 'apps.yaml'], '--flux takes FILE:NAME'],
  [['build', '--flux', 'apps.yaml:shop', '--enable-helm'], 'Flux has no Helm'],
  [['build', '--replace-secrets'], '--replace-secrets is not an option of this command.'],
  [['explain', '--apply', '0'], '--apply takes the number of a fix'],
  [['explain', '--apply', '1', '--json'], 'Give only one of --json and --apply.'],
  [['build', 'github.com/acme/shop'], 'this command takes a folder'],
  [['link', 'deploy'], 'deploy has no kustomization.'],
  [['build', 'deploy/base', '-o', 'absent/all.yaml'], 'open absent/all.yaml: no such file or directory'],
])('%j is refused', async (args, words) => {
  write({ 'deploy/base/kustomization.yaml': GENERATOR });
  await expect(async () => run(args).status).rejects.toThrow(words);
});

test('--flux finds its folder from the root of the repository, and a link has what Flux reads and no more', () => {
  const unread = { 'apps/shop/private.yaml': MAP, 'apps/shop/notes.txt': '', 'clusters/other.yaml': MAP };
  const files = { ...FLUX_SHOP.files, 'apps/shop/.sourceignore': 'private.yaml\n' };
  write({ ...files, ...unread, '.git/HEAD': '' });
  process.chdir(join(root, 'clusters'));
  expect(() => folderOfFlux({ file: 'prod.yaml', name: 'shp' })).toThrow('It has "shop".');
  const args = [folderOfFlux({ file: 'prod.yaml', name: 'shop' }), '--flux', 'prod.yaml:shop'];
  expect(args[0]).toBe('../apps/shop');
  expect(run(['explain', ...args], 'clusters').stdout).toContain('../apps/shop/settings.yaml:6');
  const sent = fromLink(run(['link', ...args], 'clusters').stdout.trim());
  expect([sent.dir, sent.flux, sent.files]).toEqual([FLUX_SHOP.dir, FLUX_SHOP.flux, files]);
});

test('explain words every path from where the user stands', () => {
  write({
    'deploy/base/kustomization.yaml': GENERATOR,
    'deploy/prod/kustomization.yaml': `resources: [../base]\n${GENERATOR}`,
    'deploy/test/kustomization.yaml': 'resources: [../base, absent.yaml]\n',
  });
  expect(run(['explain', 'deploy/prod']).stdout).toContain('generator at `deploy/base/kustomization.yaml:2`');
  expect(run(['explain'], 'deploy/prod').stdout).toContain('generator at `../base/kustomization.yaml:2`');
  expect(run(['explain', join(root, 'deploy/prod')]).stdout).toContain(`\`${root}/deploy/base/kustomization.yaml:2\``);
  expect(run(['explain'], 'deploy/test').stdout).toContain('no file or folder `absent.yaml`');
  expect(run(['explain', 'deploy']).stdout).toMatch(/no kustomization file in `deploy`[^]*fix 1: Build `deploy\/base`/);
});

test('explain and link follow an absolute path', () => {
  write({
    'app/kustomization.yaml': `resources: ['${join(root, 'app/map.yaml')}']\n`,
    'app/map.yaml': MAP,
  });
  expect(run(['explain', '--json', 'app'])).toEqual({ status: 0, stdout: '[]\n', stderr: '' });
  expect(buildWorkspace(fromLink(run(['link', 'app']).stdout))).toMatchObject({ yaml: MAP });
});

test('link replaces secret values, unless it is told not to', () => {
  write({ 'app/kustomization.yaml': 'secretGenerator:\n- name: db\n  envs: [db.env]\n', 'app/db.env': 'K=hunter2\n' });
  for (const flags of [[], ['--replace-secrets']]) {
    const { stdout, stderr } = run(['link', 'app', ...flags]);
    expect(fromLink(stdout).files['db.env']).toBe('K=replaced-1\n');
    expect(stderr).toMatch(/--no-replace-secrets.*\n {2}app\/db\.env:1: The value of `K`/);
  }
  const kept = run(['link', 'app', '--no-replace-secrets']);
  expect(fromLink(kept.stdout).files['db.env']).toBe('K=hunter2\n');
  expect(kept.stderr).toMatch(/^Anyone who has this link can read/);
  expect(kept.stderr).not.toContain('hunter2');
});

test.each([[[]], [['--no-replace-secrets']]])(
  'a file that the load restrictor refuses is empty in a link, which fails alike: %j',
  (flags) => {
    write({ 'app/kustomization.yaml': `${GENERATOR}  files: [../home/notes]\n`, 'home/notes': 'private' });
    const workspace = fromLink(run(['link', 'app', ...flags]).stdout);
    expect(workspace.files['home/notes']).toBe('');
    expect(buildWorkspace(workspace).error.message).toContain("security; file '/home/notes' is not in or below '/app'");
    expect(fromLink(run(['link', 'app', '--load-restrictor', 'none']).stdout).files['home/notes']).toBe('private');
  },
);

describe('explain masks secrets', () => {
  const SECRETS = 'secretGenerator:\n- name: db\n';
  const fixesOf = (...args) => JSON.parse(run(['explain', '--json', ...args]).stdout).flatMap(({ fixes }) => fixes);

  test.each(
    Object.entries({
      ...ODD_WORKSPACES,
      'a quoted value': { 'kustomization.yaml': `${SECRETS}  envs: [e]\n`, e: 'A="ZZquoted01"\nB=ZZnext02\n' },
      'a literal as a mapping': {
        'kustomization.yaml': `${SECRETS}  literals:\n  - password: ZZ${'long'.repeat(50)}\n`,
      },
      'a short value that the error quotes': { 'kustomization.yaml': `${SECRETS}  literals: [a=ZZ, a=ZZb]\n` },
      'an unlisted .env': { 'kustomization.yaml': GENERATOR, '.env': 'USER=ZZunlisted01\n' },
      'any unlisted file': { 'kustomization.yaml': GENERATOR, login: 'ZZunlisted01\n' },
      'a key outside the root': {
        'kustomization.yaml': `${SECRETS}  files: [../key]\n`,
        '../key': 'ZZkey01\nZZkey02\n',
      },
      'any file outside the root': {
        'kustomization.yaml': `${GENERATOR}  files: [../notes]\n`,
        '../notes': 'ZZnotes01\n',
      },
      'Secrets that the error prints': {
        'kustomization.yaml': 'namespace: n\nresources: [s]\n',
        s: ['a', 'b']
          .map((name) => secret(`  namespace: ${name}\ndata: {k: ${btoa('ZZa')}}\nstringData: {k: ZZb}\n`))
          .join('---\n'),
      },
    }),
  )('in %s, and finds the same', (_, files) => {
    write(Object.fromEntries(Object.entries(files).map(([path, content]) => [`app/${path}`, content])));
    const [masked, plain] = [[], ['--no-replace-secrets']].map((flags) =>
      JSON.parse(run(['explain', '--json', 'app', ...flags]).stdout),
    );
    expect(leaksIn([masked, run(['explain', 'app'])])).toEqual([]);
    const outline = ({ code, places, fixes }) => [
      code,
      places.map(({ file, line, column }) => [file, line, column]),
      fixes.length,
    ];
    expect(masked.map(outline)).toEqual(plain.map(outline));
  });

  test('a fix beside a secret has a diff that applies', () => {
    const text = `${SECRETS}  literals: [a=ZZnear01]\nnamePrefx: a-\n`;
    write({ 'kustomization.yaml': text });
    const [{ diff, isMasked }] = fixesOf();
    expect([applyPatch(text, diff), isMasked]).toEqual([text.replace('Prefx', 'Prefix'), undefined]);
  });

  test('a fix on the line of a secret has edits that apply', () => {
    write({ 'kustomization.yaml': `${SECRETS}  envs: [e]\n`, e: 'A="ZZquoted01"\n' });
    const [{ diff, edits }] = fixesOf();
    expect(diff).toContain('-A="**********"\n+A=**********\n');
    const edited = edits.reduceRight(
      (line, { column, endColumn, text }) => line.slice(0, column - 1) + text + line.slice(endColumn - 1),
      'A="ZZquoted01"',
    );
    expect(edited).toBe('A=ZZquoted01');
    expect(fixesOf('--no-replace-secrets')[0].diff).toContain('+A=ZZquoted01\n');
  });

  test('a file that a fix moves is named, and not printed', () => {
    write({ 'app/kustomization.yaml': `${SECRETS}  files: [../key]\n`, key: 'ZZkey01\n' });
    expect(fixesOf('app')[0].diff).toMatch(/\nrename from key\nrename to app\/key\n$/);
  });
});

describe('explain --apply', () => {
  const SECRETS = 'secretGenerator:\n- name: s\n';
  const read = (path: string) => readFileSync(resolve(root, path), 'utf8');
  beforeEach(() => {
    mkdirSync(join(root, '.git'));
    vi.stubEnv('TMPDIR', join(root, '.git'));
  });

  test('makes a fix on the line of a secret, shows no secret, and keeps the earlier file', () => {
    const earlier = '\ufeffA="ZZquoted01"\r\nB=ZZother01\r\n';
    write({ 'kustomization.yaml': `${SECRETS}  envs: [e]\n`, e: earlier });
    expect(run(['explain']).stdout).toContain('add --apply 1.');
    expect(read('e')).toBe(earlier);
    const applied = run(['explain', '--apply', '1']);
    expect([applied.status, leaksIn([applied]), read('e')]).toEqual([0, [], earlier.replaceAll('"', '')]);
    const [, backup] = /before are in (.*)\./.exec(applied.stdout);
    expect([read(join(backup, root, 'e')), statSync(backup).mode & 0o777]).toEqual([earlier, 0o700]);
    expect(() => run(['explain', '--apply', '1'])).toThrow('There is no fix 1.');
  });

  test('numbers the fixes across explanations', () => {
    write({ 'kustomization.yaml': `${SECRETS}  envs: [a]\n- name: t\n  envs: [b]\n`, a: 'A="x"\n', b: 'B="y"\n' });
    const fixes = JSON.parse(run(['explain', '--json']).stdout).flatMap((each) => each.fixes);
    run(['explain', '--apply', String(fixes.find(({ diff }) => diff.startsWith('--- b')).number)]);
    expect([read('a'), read('b')]).toEqual(['A="x"\n', 'B=y\n']);
  });

  test('moves a key with its permissions', () => {
    write({ 'app/kustomization.yaml': `${SECRETS}  files: [../key]\n`, key: 'ZZkey01\n' });
    chmodSync(join(root, 'key'), 0o600);
    run(['explain', 'app', '--apply', '1']);
    expect([read('app/key'), statSync('app/key').mode & 0o777]).toEqual(['ZZkey01\n', 0o600]);
    expect([existsSync('key'), run(['explain', 'app']).status]).toEqual([false, 0]);
  });

  test('changes nothing if a file that was not read is in the way', () => {
    const kustomization = `${SECRETS}  files: [../key]\n`;
    write({ 'app/kustomization.yaml': kustomization, key: 'ZZkey01\n', mine: 'my work\n' });
    symlinkSync('../mine', join(root, 'app/key'));
    expect(() => run(['explain', 'app', '--apply', '1'])).toThrow('Nothing was changed');
    expect(['app/kustomization.yaml', 'key', 'mine'].map(read)).toEqual([kustomization, 'ZZkey01\n', 'my work\n']);
  });
});

test('explain works beside a huge file, a Python environment and too many files', () => {
  write({
    'kustomization.yaml': 'resources: [mpa.yaml]\n',
    'map.yaml': MAP,
    'dump.sql': '',
    '.venv/lib.so': '',
    'tools/pyvenv.cfg': '',
    'tools/lib.so': '',
  });
  for (const name of ['dump.sql', '.venv/lib.so', 'tools/lib.so']) truncateSync(join(root, name), 70_000_000);
  write(Object.fromEntries(Array.from({ length: 20_001 }, (_, index) => [`cache/${index}`, ''])));
  const { stdout, stderr } = run(['explain']);
  expect(stdout).toContain('fix 1: Change the path to `map.yaml`');
  expect(stderr).toMatch(/are left out: .*dump\.sql/);
  expect(stderr).not.toContain('lib.so');
}, 60_000);

test('explain gives the first of very many missing entries', () => {
  const names = Array.from({ length: 2000 }, (_, index) => `file${index}`);
  write({ 'kustomization.yaml': `resources: [${names.map((name) => `${name}.yaml`).join(', ')}]\n` });
  write(Object.fromEntries(names.map((name) => [`${name}.yml`, MAP])));
  expect(JSON.parse(run(['explain', '--json']).stdout)).toMatchObject([
    { code: 'resource-not-found', places: [{ line: 1, column: 13 }, { file: 'file0.yml' }] },
  ]);
}, 60_000);

test('on 4.5.7, only build takes a bare key of an env file from the environment', () => {
  write({ 'kustomization.yaml': `${GENERATOR}  envs: [e]\n`, e: 'FROM_OUTSIDE\n' });
  vi.stubEnv('FROM_OUTSIDE', 'ZZoutside01');
  for (const release of ['4.5.7', '5.8.1']) run(['build', '--release', release, '-o', release]);
  expect(readFileSync(join(root, '4.5.7'), 'utf8')).toContain('FROM_OUTSIDE: ZZoutside01\n');
  expect(readFileSync(join(root, '5.8.1'), 'utf8')).toContain('FROM_OUTSIDE: ""\n');
  rmSync(join(root, '4.5.7'));
  expect(
    leaksIn([run(['explain', '--release', '4.5.7']), fromLink(run(['link', '--release', '4.5.7']).stdout)]),
  ).toEqual([]);
});

describe('--expect and --absent', () => {
  const files = { 'app/kustomization.yaml': `${GENERATOR}  literals:\n  - size=small\n` };
  const expecting = (size: string) => `kind: ConfigMap\nmetadata:\n  name: settings-<hash>\ndata:\n  size: ${size}\n`;

  test('the status says whether the output has what the file names', () => {
    write({ ...files, 'small.yaml': expecting('small'), 'large.yaml': expecting('large') });
    expect(run(['explain', 'app', '--expect', 'small.yaml'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Met: .*\n.* 1 part .* add --exact/),
    });
    expect(run(['explain', 'app', '--expect', 'small.yaml', '--exact']).status).toBe(1);
    expect(run(['explain', 'app', '--expect', 'large.yaml']).status).toBe(1);
    expect(run(['explain', 'app', '--absent', 'ConfigMap/settings-<hash>/data.size']).status).toBe(1);
    expect(run(['explain', 'app', '--absent', 'ConfigMap/settings-<hash>/data.colour']).status).toBe(0);
  });

  test('a file as PowerShell writes it is read', () => {
    const bytes = Buffer.from(`\ufeff${expecting('small').replaceAll('\n', '\r\n')}`, 'utf16le');
    write({ ...files, 'want.yaml': bytes });
    expect(run(['explain', 'app', '--expect', 'want.yaml']).status).toBe(0);
  });

  test('a link holds the questions', () => {
    write({ ...files, 'want.yaml': expecting('large') });
    const { stdout } = run(['link', 'app', '--expect', 'want.yaml', '--absent', 'Role/system:a/rules.[name=a/b]']);
    expect(fromLink(stdout)).toMatchObject({
      expectedOutput: expecting('large'),
      expectedPartial: true,
      expectedAbsent: [{ kind: 'Role', name: 'system:a', path: 'rules.[name=a/b]' }],
    });
  });

  test.each([
    [['--expect', 'none.yaml'], 'there is no none.yaml'],
    [['--expect', 'app'], 'app is a folder'],
    [['--expect', 'broken.yaml'], 'broken.yaml cannot be read. Line 2'],
    [['--expect', 'empty.yaml'], 'empty.yaml is empty'],
    [['--expect', 'latin.yaml'], 'not text in UTF-8'],
    [['--exact'], 'needs --expect'],
    [['--absent', 'web'], 'KIND/NAME'],
  ])('%j is refused', (args, words) => {
    const latin = Buffer.from('a: café\n', 'latin1');
    write({ ...files, 'broken.yaml': 'a: b\n\tc: d\n', 'empty.yaml': '# nothing\n', 'latin.yaml': latin });
    expect(() => run(['explain', 'app', ...args])).toThrow(words);
  });
});

test.each([
  [['explain', 'prod'], '.'],
  [['explain'], 'prod'],
])('%j in %s says what a fix changes in the other overlays of a base', (args, cwd) => {
  write({
    'base/kustomization.yaml': 'resources:\n- map.yaml\nnamePrefix: base-\nimages:\n- name: wbe\n  newTag: v2\n',
    'base/map.yaml': 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - image: web\n',
    'prod/kustomization.yaml': 'resources:\n- ../base\n',
    'dev/kustomization.yaml': 'resources:\n- ../base\n',
    'other/kustomization.yaml': 'resources: [',
  });
  expect(run(args, cwd)).toMatchObject({
    stdout: expect.stringMatching(/also: In `(..\/)?dev`, it changes/),
    stderr: '',
  });
});

test('an answer has its story in the paths of the user, and masks secrets there too', () => {
  const generator = (value: string) => `secretGenerator:\n- name: db\n  literals:\n  - password=${value}\n`;
  write({
    'deploy/base/kustomization.yaml': generator('Zq8vK2mPx7Lw'),
    'deploy/prod/kustomization.yaml': `resources:\n- ../base\n${generator('Hh4nB6cRt1Ye')}  behavior: merge\n`,
    'want.yaml': `kind: Secret\nmetadata:\n  name: db-<hash>\ndata:\n  password: ${btoa('Zq8vK2mPx7Lw')}\n`,
  });
  const args = ['explain', '.', '--expect', '../../want.yaml'];
  const [text, json] = [args, [...args, '--json']].map((each) => run(each, 'deploy/prod').stdout);
  expect(text).toMatch(/^ {2}1\. .*`..\/base\/kustomization.yaml:4`/m);
  expect(JSON.parse(json)[0]).toMatchObject({
    answers: ['expectedOutput'],
    story: expect.arrayContaining([
      { text: expect.any(String), place: expect.objectContaining({ file: 'kustomization.yaml' }) },
    ]),
  });
  for (const value of ['Zq8vK2mPx7Lw', 'Hh4nB6cRt1Ye'])
    for (const spelling of [value, btoa(value)]) expect(text + json).not.toContain(spelling.slice(0, 6));
});

describe('with a chart', () => {
  const { files } = withChart(SECRET);

  test('build renders it only with --enable-helm, with new random values each time', async () => {
    write(files);
    expect(await run(['build', 'prod']).status).toBe(1);
    for (const name of ['one', 'two']) expect(await run(['build', 'prod', '--enable-helm', '-o', name]).status).toBe(0);
    const [one, two] = ['one', 'two'].map((name) => readFileSync(join(root, name), 'utf8'));
    expect(one).not.toBe(two);
    expect(one.replace(/password: .*/, '')).toBe(two.replace(/password: .*/, ''));
  });

  test('explain offers the flag, and passes with it', () => {
    write(files);
    expect(run(['explain', 'prod'])).toMatchObject({ status: 1, stdout: expect.stringContaining('Build with') });
    expect(run(['explain', 'prod', '--enable-helm']).status).toBe(0);
  });

  test('a link has the chart and the setting, and nothing else from the disk', () => {
    const others = { 'base/charts/other/Chart.yaml': '', 'private/key.txt': 'x', [`${CHART}/local.yaml`]: 'a: b\n' };
    const ignore = { [`${CHART}/.helmignore`]: 'local.yaml\n' };
    write({ ...files, ...others, ...ignore });
    symlinkSync(join(root, 'private'), join(root, CHART, 'outside'));
    symlinkSync('.', join(root, CHART, 'loop'));
    const sent = fromLink(run(['link', 'prod', '--enable-helm', '--helm-version', '3.19.0']).stdout);
    expect(sent).toMatchObject({ helm: '3.19.0' });
    expect(sent.files).toEqual({ ...files, ...ignore });
  });
});
