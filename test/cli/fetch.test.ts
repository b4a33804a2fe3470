// Every remote here is a folder or a server that the test makes.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readArguments } from '../../src/cli/arguments.ts';
import * as build from '../../src/cli/commands/build.ts';
import * as check from '../../src/cli/commands/check.ts';
import * as diff from '../../src/cli/commands/diff.ts';
import * as explain from '../../src/cli/commands/explain.ts';
import { configMap } from '../support/workspaces.ts';

const requests: string[] = [];
const server = createServer(({ url = '' }, response) => {
  requests.push(url);
  if (url === '/moved.yaml') response.writeHead(302, { location: '/map.yaml' }).end();
  else if (url === '/map.yaml') response.end(configMap('served'));
  else response.writeHead(404).end();
});
await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
const SITE = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const start = process.cwd();
let root: string;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'playground-')));
  vi.stubEnv('XDG_CACHE_HOME', join(root, 'cache'));
  requests.length = 0;
});

afterEach(() => {
  process.chdir(start);
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

afterAll(() => void server.close());

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text, { mode: 0o755 });
  }
}

function commit(folder = 'lib.git'): string {
  const git = (...args: string[]) => execFileSync('git', args, { cwd: join(root, folder), encoding: 'utf8' });
  git('-c', 'init.defaultBranch=main', 'init', '-q');
  git('add', '.');
  git('-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-qm', 'a');
  return git('rev-parse', 'HEAD').trim();
}

async function run(...args: string[]) {
  process.chdir(join(root, 'own'));
  const printed = { stdout: '', stderr: '' };
  vi.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((printed.stdout += String(text))));
  vi.spyOn(console, 'log').mockImplementation((line) => (printed.stdout += `${line}\n`));
  vi.spyOn(console, 'error').mockImplementation((line) => (printed.stderr += `${line}\n`));
  const { command, options } = readArguments(args);
  return { status: await { build, check, diff, explain }[command].run(options), ...printed };
}

const listing = (...entries: string[]) => `resources:\n${entries.map((entry) => `- ${entry}\n`).join('')}`;
const base = (ref: string) => `file://${root}/lib.git//base?ref=${ref}`;

test('a base and the file that it names are fetched, only with the flag, and outside of the folder', async () => {
  write({ 'lib.git/base/kustomization.yaml': `${listing(`${SITE}/moved.yaml`)}commonLabels: {a: b}\n` });
  commit();
  write({ 'own/kustomization.yaml': `${listing(base('main'))}namePrefix: my-\n` });
  expect([(await run('check')).status, (await run('build')).status, requests]).toEqual([1, 1, []]);
  // A hook has this set.
  vi.stubEnv('GIT_DIR', join(root, 'own/.git'));
  expect((await run('build', '--fetch')).stdout).toContain('name: my-served');
  expect((await run('check', '--fetch')).stdout).toContain('Checked 1 build. Found nothing.');
  expect((await run('explain', '--fetch')).status).toBe(0);
  expect(readdirSync(join(root, 'own'))).toEqual(['kustomization.yaml']);
});

test('a branch is followed, and a commit comes from the cache', async () => {
  write({ 'lib.git/base/kustomization.yaml': listing('map.yaml'), 'lib.git/base/map.yaml': configMap('first') });
  const first = commit();
  write({
    'own/branch/kustomization.yaml': listing(base('main')),
    'own/pinned/kustomization.yaml': listing(base(first)),
  });
  expect((await run('build', 'branch', '--fetch')).stdout).toContain('first');
  write({ 'lib.git/base/map.yaml': configMap('second') });
  commit();
  expect((await run('build', 'branch', '--fetch')).stdout).toContain('second');
  rmSync(join(root, 'lib.git'), { recursive: true });
  expect((await run('build', 'pinned', '--fetch')).stdout).toContain('first');
});

test('diff shows what a new ref changes', async () => {
  const map = (size: string) => `${configMap('map')}data:\n  size: ${size}\n`;
  write({ 'lib.git/base/kustomization.yaml': listing('map.yaml'), 'lib.git/base/map.yaml': map('small') });
  write({ 'own/kustomization.yaml': listing(base(commit())) });
  commit('own');
  write({ 'lib.git/base/map.yaml': map('large') });
  write({ 'own/kustomization.yaml': listing(base(commit())) });
  expect((await run('diff', '--fetch')).stdout).toMatch(/small[^]*large/);
});

test('what cannot be fetched fails only its own build, and no password is printed', async () => {
  write({ 'private.yaml': configMap('private'), 'lib.git/base/kustomization.yaml': listing('link.yaml') });
  symlinkSync(join(root, 'private.yaml'), join(root, 'lib.git/base/link.yaml'));
  commit();
  write({
    'own/good/kustomization.yaml': listing(`${SITE}/map.yaml`),
    'own/gone/kustomization.yaml': listing(`${SITE.replace('//', '//me:ZZhunter22@')}/gone.yaml`),
    'own/link/kustomization.yaml': listing(base('main')),
    'own/option/kustomization.yaml': listing(base('--quiet')),
  });
  const { stdout, stderr } = await run('check', '--fetch', '--format', 'json');
  expect(JSON.parse(stdout).builds.map(({ status }) => status)).toEqual(['failed', 'passed', 'failed', 'failed']);
  expect(stderr).toMatch(/status 404[^]*not the name of a branch/);
  expect(stdout + stderr).not.toContain('ZZ');
});

test('a chart is pulled once by the helm on the PATH', async () => {
  write({
    'chart/Chart.yaml': 'apiVersion: v2\nname: queue\nversion: 1.0.0\n',
    'chart/values.yaml': '',
    'chart/templates/map.yaml': configMap('{{ .Chart.Name }}'),
    'bin/helm': `#!/bin/sh\ncp -R "${root}/chart" "\${3#--untardir=}/queue" && rm -r "${root}/chart"\n`,
    'own/kustomization.yaml': `helmCharts:\n- {name: queue, repo: "${SITE}", version: 1.0.0}\n`,
  });
  vi.stubEnv('PATH', `${root}/bin:${process.env.PATH}`);
  expect((await run('build', '--fetch', '--enable-helm')).stdout).toContain('name: queue');
  for (const command of ['check', 'explain']) expect((await run(command, '--fetch', '--enable-helm')).status).toBe(0);
  expect(readdirSync(join(root, 'own'))).toEqual(['kustomization.yaml']);
});
