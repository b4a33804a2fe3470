import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fromLink } from '../../src/exchange/link.ts';
import { Shell } from '../support/shell.ts';

const TOP = 'repo/overlay/kustomization.yaml';
const FILES = {
  [TOP]: 'resources: [../base]\n',
  'repo/overlay/key': 'secret',
  'repo/overlay/old/file': 'moved',
  'repo/base/kustomization.yaml': 'namePrefix: a\n',
  'repo/unserved': 'private',
  'repo/.git/config': '',
  'outside/file': 'outside',
};

async function served(flags: string[], files = {}) {
  const shell = new Shell();
  onTestFinished(() => shell.close());
  shell.write({ ...FILES, ...files });
  shell.link('repo/overlay/out', '../../outside');
  shell.link('repo/overlay/alias', 'key');
  const { origin, search } = new URL(await shell.serve(['repo/overlay', ...flags]));
  const address = `${origin}/served-folder.json`;
  const read = async () => (await fetch(address + search)).json();
  const { id } = await read();
  const encoded = (text) => (text === undefined ? undefined : btoa(text));
  async function save(changes, { query = search, headers = { origin }, folder = id } = {}) {
    const list = changes.map(([path, from, to]) => ({ path, from: encoded(from), to: encoded(to) }));
    const body = JSON.stringify({ id: folder, files: list });
    const response = await fetch(address + query, { method: 'POST', headers, body });
    return `${response.status} ${await response.text()}`;
  }
  const at = (path) => join(shell.root, path);
  return { shell, read, save, at, origin, text: (path) => readFileSync(at(path), 'utf8') };
}

test('without --write, nothing can be saved', async () => {
  const { save, text, origin } = await served([]);
  expect(await save([['overlay/key', 'secret', 'x']])).toMatch(/^405/);
  expect(text('repo/overlay/key')).toBe('secret');
  expect((await fetch(`${origin}/served-folder-events`)).status).toBe(403);
});

test('a save changes, adds, moves and deletes files, and keeps their permissions', async () => {
  const { save, read, text, at } = await served(['--write']);
  for (const path of ['key', 'old/file']) chmodSync(at(`repo/overlay/${path}`), 0o600);
  const changes = [
    ['overlay/key', 'secret', 'other'],
    ['overlay/old/file', 'moved', undefined],
    ['new/file', undefined, 'moved'],
    [TOP.slice(5), FILES[TOP], ''],
  ];
  expect(await save(changes)).toBe('200 Saved.');
  expect([text('repo/overlay/key'), text('repo/new/file')]).toEqual(['other', 'moved']);
  for (const path of ['overlay/key', 'new/file']) expect(statSync(at(`repo/${path}`)).mode & 0o777).toBe(0o600);
  expect(readdirSync(at('repo/overlay')).toSorted()).toEqual(['alias', 'key', 'kustomization.yaml', 'out']);
  // No kustomization names these two now, and they must not look deleted.
  expect(Object.keys(fromLink((await read()).link).files)).toEqual(
    expect.arrayContaining(['new/file', 'base/kustomization.yaml']),
  );
});

test('a save with one file that is refused writes none', async () => {
  const { shell, save, read, text, at } = await served(['--write']);
  const good = ['overlay/good', undefined, 'x'];
  expect(await save([good], { query: '' })).toMatch(/^403/);
  expect(await save([good], { headers: { origin: 'http://example.com' } })).toMatch(/^403/);
  expect(await save([good], { headers: {} })).toMatch(/^403/);
  expect(await save([good], { folder: 'other' })).toContain('another folder');
  expect(await save([good, good])).toMatch(/^400/);
  chmodSync(at(TOP), 0o444);
  rmSync(at('repo/overlay/old/file'));
  for (const [path, from, reason] of [
    ['overlay/key', 'earlier', 'has changed on disk'],
    ['overlay/old/file', 'moved', 'has changed on disk'],
    ['unserved', undefined, 'on disk already'],
    ['unserved', 'private', 'not one of the served files'],
    ['overlay/kustomization.yaml', FILES[TOP], 'read-only'],
    ['overlay/key/below', undefined, 'needs a folder'],
    ['../outside/new', undefined, 'not a plain path'],
    [at('outside/new'), undefined, 'not a plain path'],
    ['overlay/out/new', undefined, 'symbolic link'],
    ['overlay/alias', 'secret', 'symbolic link'],
    ['.git/hooks/pre-commit', undefined, 'version control'],
    ['overlay/.GIT/config', undefined, 'version control'],
  ]) {
    expect(await save([good, [path, from, 'x']]), path).toMatch(new RegExp(`^409 Nothing was saved.*${reason}`));
  }
  expect([existsSync(at('repo/overlay/good')), text('repo/overlay/key')]).toEqual([false, 'secret']);

  shell.write({ 'repo/base/kustomization.yaml': 'resources: [../../outside/file]\n' });
  const { id, writableFolder } = await read();
  expect(writableFolder).toBe('repo');
  expect(await save([['outside/file', 'outside', 'x']], { folder: id })).toContain('outside the served folder');
  expect([readdirSync(at('outside')), text('outside/file')]).toEqual([['file'], 'outside']);
});
