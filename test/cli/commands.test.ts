// The commands' own logic. e2e/command.spec.ts runs the built program.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readArguments } from '../../src/cli/arguments.ts';
import * as build from '../../src/cli/commands/build.ts';
import * as explain from '../../src/cli/commands/explain.ts';
import * as link from '../../src/cli/commands/link.ts';
import { fromLink } from '../../src/index.ts';

const GENERATOR = 'configMapGenerator:\n- name: settings\n';
const start = process.cwd();
let root: string;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'playground-')));
});

afterEach(() => {
  process.chdir(start);
  vi.restoreAllMocks();
  rmSync(root, { recursive: true });
});

function write(files: Record<string, string>) {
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

test('serve, help and version can be named as commands', () => {
  expect(readArguments(['serve', 'app'])).toMatchObject({ command: 'serve', options: { dir: 'app' } });
  expect(readArguments(['./help'])).toMatchObject({ command: 'serve', options: { dir: './help' } });
  for (const name of ['help', 'version']) expect(readArguments([name]).command).toBe(name);
});

test.each([
  [['build', '--enable-helm'], '--enable-helm is not an option. See --help.'],
  [['build', '--replace-secrets'], '--replace-secrets is not an option of this command.'],
  [['build', 'github.com/acme/shop'], 'this command fetches nothing'],
  [['link', 'deploy'], 'deploy has no kustomization.'],
  [['build', 'deploy/base', '-o', 'absent/all.yaml'], 'open absent/all.yaml: no such file or directory'],
])('%j is refused', (args, words) => {
  write({ 'deploy/base/kustomization.yaml': GENERATOR });
  expect(() => run(args)).toThrow(words);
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
  expect(run(['explain', 'deploy']).stdout).toMatch(/no kustomization file in `deploy`[^]*fix: Build `deploy\/base`/);
});

test('explain follows an absolute path, which a link leaves out', () => {
  const path = join(root, 'app/map.yaml');
  write({
    'app/kustomization.yaml': `resources: ['${path}']\n`,
    'app/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: map\n',
  });
  expect(run(['explain', '--json', 'app'])).toEqual({ status: 0, stdout: '[]\n', stderr: '' });
  const { stdout, stderr } = run(['link', 'app']);
  expect(Object.keys(fromLink(stdout).files)).toEqual(['kustomization.yaml']);
  expect(stderr).toContain(`${path} is left out`);
});

test('link points out secret values, and replaces them when asked', () => {
  write({ 'app/kustomization.yaml': 'secretGenerator:\n- name: db\n  envs: [db.env]\n', 'app/db.env': 'K=hunter2\n' });
  const kept = run(['link', 'app']);
  expect(fromLink(kept.stdout).files['db.env']).toBe('K=hunter2\n');
  expect(kept.stderr).toMatch(/--replace-secrets.*\n {2}app\/db\.env:1: The value of `K`/);
  expect(kept.stderr).not.toContain('hunter2');
  expect(fromLink(run(['link', 'app', '--replace-secrets']).stdout).files['db.env']).toBe('K=replaced-1\n');
});
