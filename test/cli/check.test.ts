import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readArguments } from '../../src/cli/arguments.ts';
import { run } from '../../src/cli/commands/check.ts';
import { configMap, fluxKustomization } from '../support/workspaces.ts';

const start = process.cwd();
let root: string;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'playground-')));
  vi.stubEnv('TMPDIR', root);
});

afterEach(() => {
  process.chdir(start);
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

async function check(args: string[], cwd = '.') {
  process.chdir(join(root, cwd));
  const printed = { stdout: '', stderr: '' };
  vi.spyOn(console, 'log').mockImplementation((line) => (printed.stdout += `${line}\n`));
  vi.spyOn(console, 'error').mockImplementation((line) => (printed.stderr += `${line}\n`));
  return { status: await run(readArguments(['check', ...args]).options), ...printed };
}

const read = (path: string) => readFileSync(join(root, path), 'utf8');
const OLD = 'bases:\n- ../base\n';
const BASE = { 'base/kustomization.yaml': 'resources:\n- map.yaml\n', 'base/map.yaml': configMap('settings') };

test('a warning fails only with --strict, and places start at the working folder', async () => {
  write({ ...BASE, '.git/HEAD': '', 'prod/kustomization.yaml': OLD });
  const { status, stdout } = await check([], 'base');
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^\.\.\/prod\/kustomization.yaml:1:1: warning\[deprecated-field\]/),
  ]);
  expect((await check(['--strict'])).status).toBe(1);
  expect((await check(['--strict', '--ignore', 'deprecated-field'])).status).toBe(0);
});

test('a base outside of the repository is read, by a path or through a link', async () => {
  write({ ...BASE, 'repo/.git/HEAD': '', 'repo/a/kustomization.yaml': 'resources: [linked]\n' });
  symlinkSync('../../base', join(root, 'repo/a/linked'));
  expect((await check([], 'repo')).stdout).toContain('Checked 1 build. Found nothing.\n');
  write({ 'repo/b/kustomization.yaml': 'bases: [../../base]\n' });
  const { builds, findings } = JSON.parse((await check(['--format', 'json'], 'repo')).stdout);
  expect(builds.map(({ name, status }) => `${name} ${status}`)).toEqual(['a passed', 'b passed']);
  expect(findings).toMatchObject([{ title: '`bases` in `b` is deprecated', place: { file: 'b/kustomization.yaml' } }]);
});

test('a folder without a build is a mistake, and a file in no build is not', async () => {
  write({ ...BASE, 'docs/a.md': '' });
  await expect(check(['docs'])).rejects.toThrow('No build is in docs');
  await expect(check(['dcos'])).rejects.toThrow('dcos is not a file or a folder.');
  expect((await check(['docs/a.md'])).status).toBe(0);
});

test('names stay text in the formats of other tools', async () => {
  write({ 'a,b\n::c/kustomization.yaml': 'resources:\n- "[x](y)%"\n' });
  const { status, stdout } = await check(['--format', 'github']);
  expect([status, stdout.split('\n').length]).toEqual([1, 3]);
  expect(stdout).toMatch(/^::error file=a%2Cb%0A%3A%3Ac\/kustomization.yaml,line=2,.*\(y\)%25`/);
  const [result] = JSON.parse((await check(['--format', 'sarif'])).stdout).runs[0].results;
  expect(result.message.text).toContain('\\[x\\](y)');
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('a%2Cb%0A%3A%3Ac/kustomization.yaml');
});

test('--fix leaves what would change a Flux build, is silenced, or is outside of the paths', async () => {
  const annotated = `${OLD}buildMetadata: [originAnnotations]\n`;
  const silenced = `# kustomize-playground: ignore deprecated-field\n${OLD}`;
  const kept = {
    'flux/kustomization.yaml': OLD,
    'quiet/kustomization.yaml': silenced,
    'other/kustomization.yaml': OLD,
  };
  write({ ...BASE, ...kept, 'plain/kustomization.yaml': annotated, 'sync.yaml': fluxKustomization('shop', './flux') });
  const { stderr } = await check(['--fix', 'plain', 'flux', 'quiet']);
  expect(read('plain/kustomization.yaml')).toBe(annotated.replace('bases', 'resources'));
  expect(Object.keys(kept).map(read)).toEqual(Object.values(kept));
  expect(stderr).toContain('It would change the output of the Flux Kustomization `shop`.');
});
