import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readArguments } from '../../src/cli/arguments.ts';
import { run } from '../../src/cli/commands/diff.ts';
import { configMap } from '../support/workspaces.ts';

const start = process.cwd();
let root: string;

const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: root });
const map = (value: string) => ({ 'base/mäp 1.yaml': `${configMap('map')}data:\n  key: ${value}\n` });

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

function commit(files: Record<string, string>) {
  write(files);
  git('add', '-A');
  git('commit', '-qm', 'A change');
}

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'playground-'));
  vi.stubEnv('GIT_CONFIG_GLOBAL', '/dev/null');
  git('init', '-qb', 'main');
  commit({
    ...map('first'),
    '.gitignore': '*.env\n',
    'base/kustomization.yaml': 'resources:\n- mäp 1.yaml\n',
    'prod/kustomization.yaml': 'resources:\n- ../base\n',
  });
  process.chdir(join(root, 'prod'));
});

afterEach(() => {
  process.chdir(start);
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

async function diff(...args: string[]) {
  const printed = { stdout: '', stderr: '' };
  vi.spyOn(console, 'log').mockImplementation((line) => (printed.stdout += `${line}\n`));
  vi.spyOn(console, 'error').mockImplementation((line) => (printed.stderr += `${line}\n`));
  return { status: await run(readArguments(['diff', ...args]).options), ...printed };
}

const values = async (...args: string[]) => (await diff(...args)).stdout.match(/(?<=^ +[-+] ).*/gm)?.join(' > ');

test('revisions mean what they do in git diff, and the index stays as it is', async () => {
  git('checkout', '-qb', 'topic');
  commit(map('topic'));
  git('checkout', '-q', 'main');
  commit(map('main'));
  write(map('staged'));
  git('add', '-A');
  write(map('working'));
  // git would refresh the index for this.
  utimesSync(join(root, '.gitignore'), 1, 1);
  const index = readFileSync(join(root, '.git/index'));

  expect(await values()).toBe('staged > working');
  expect((await diff()).stderr).toContain('Staged changes are left out');
  expect(await values('HEAD~')).toBe('first > working');
  expect(await values('main..topic')).toBe('main > topic');
  expect(await values('topic', 'main')).toBe('topic > main');
  expect(await values('...topic')).toBe('first > topic');
  expect(readFileSync(join(root, '.git/index'))).toEqual(index);
  await expect(diff('mian')).rejects.toThrow('no revision "mian"');
  await expect(diff('--', '--output=x')).rejects.toThrow('no revision');
  await expect(diff('kustomization.yaml')).rejects.toThrow('takes no paths');
});

test('--exit-code tells no change, a change and a failing build apart', async () => {
  write(map('first # A comment'));
  expect((await diff('--exit-code')).status).toBe(0);
  write(map('"\\e[2J"'));
  expect(await diff('--exit-code')).toMatchObject({ status: 1, stdout: expect.not.stringContaining('\x1b') });
  expect((await diff()).status).toBe(0);
  rmSync(join(root, 'base'), { recursive: true });
  const { status, stdout } = await diff('--exit-code', '--format', 'json');
  expect([status, JSON.parse(stdout).builds]).toMatchObject([2, [{ name: 'prod', status: 'begins-to-fail' }]]);
});

test('an untracked file is new, and an ignored one is on both sides', async () => {
  commit({ 'prod/kustomization.yaml': 'resources:\n- ../base\nsecretGenerator:\n- {name: s, envs: [local.env]}\n' });
  write({ 'prod/local.env': 'A=1\n', 'new/kustomization.yaml': 'resources:\n- ../base\n', ...map('second') });
  expect((await diff()).stdout).toContain('Of 2 builds, 1 changes and 1 is new.');
});

test('a symbolic link is followed, but not in a loop or out of the repository', async () => {
  symlinkSync('../base', join(root, 'prod/link'));
  symlinkSync('loop', join(root, 'loop'));
  commit({ 'prod/kustomization.yaml': 'resources:\n- link\n' });
  commit(map('second'));
  expect((await diff('HEAD~..')).stdout).toMatch(/in prod\n.*from base\/mäp 1.yaml:6/);
  rmSync(join(root, 'prod/link'));
  symlinkSync('../../base', join(root, 'prod/link'));
  expect((await diff()).stdout).toContain('1 begins to fail');
});

test('a submodule that moves is named', async () => {
  git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
  git('commit', '-qm', 'A submodule');
  expect((await diff('HEAD~..')).stderr).toContain('The submodule vendor changes');
});
