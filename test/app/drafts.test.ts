// oxlint-disable-next-line import/no-unassigned-import -- It installs the IndexedDB globals.
import 'fake-indexeddb/auto';
import { promisifyRequest } from 'idb-keyval';
import { afterEach, expect, test, vi } from 'vitest';
import { Autosave } from '../../src/app/storage/autosave.ts';
import { write } from '../../src/app/storage/draft-database.ts';
import { deleteDraft, listDrafts, readDraft } from '../../src/app/storage/drafts.ts';

const START = { dir: 'app', release: '5.4.2', files: { a: 'first', b: 'kept', c: new Uint8Array([0, 1]) } };

function opened(source = { name: 'Shop', workspace: START }) {
  const listener = { changed: vi.fn(), forked: vi.fn(), recreated: vi.fn() };
  const autosave = new Autosave(source, listener);
  const save = async (workspace) => {
    autosave.save(workspace);
    await autosave.settled();
    expect(autosave.status).toEqual({ state: 'saved' });
  };
  return { autosave, listener, save };
}

const withFiles = (files) => ({ ...START, files: { ...START.files, ...files } });
const storedKeys = () => write((store) => promisifyRequest(store.getAllKeys()));

afterEach(async () => {
  vi.unstubAllGlobals();
  for (const { id } of await listDrafts()) await deleteDraft(id);
});

test('deleting a draft leaves nothing of it', async () => {
  const { autosave, save } = opened();
  await save(withFiles({ a: 'second' }));
  await deleteDraft(autosave.id);
  expect(await storedKeys()).toEqual([]);
});

test('a draft remembers the workspace as it was opened, over edits and reloads', async () => {
  const first = opened();
  await first.save(withFiles({ a: 'second' }));
  await first.save(withFiles({ a: 'third', added: 'x' }));
  const second = opened(await readDraft(first.autosave.id));
  const last = { dir: '.', files: { a: 'fourth', added: 'y', b: 'kept' } };
  await second.save(last);
  const { workspace, opened: original } = await readDraft(first.autosave.id);
  expect([workspace, original]).toEqual([last, START]);
});

test('drafts from one source get names that differ', async () => {
  for (const text of ['1', '2', '3']) await opened().save(withFiles({ a: text }));
  expect((await listDrafts()).map(({ name }) => name).toSorted()).toEqual(['Shop', 'Shop (2)', 'Shop (3)']);
});

test('the browser is asked to keep the storage', async () => {
  const persist = vi.fn(() => Promise.reject(new Error('No')));
  vi.stubGlobal('navigator', { storage: { persist } });
  await opened().save(START);
  expect(persist).toHaveBeenCalledOnce();
});

test('a deleted draft that is still open is stored again, whole', async () => {
  const { autosave, listener, save } = opened();
  await save(withFiles({ a: 'mine' }));
  await deleteDraft(autosave.id);
  await save(autosave.workspace);
  expect(listener.recreated).toHaveBeenCalledOnce();
  expect(await readDraft(autosave.id)).toMatchObject({ workspace: withFiles({ a: 'mine' }), opened: START });
});

test('after the connection is closed, the next save opens a new one', async () => {
  const { autosave, save } = opened();
  await save(START);
  (await write(async (store) => store.transaction.db)).close();
  await save(withFiles({ a: 'later' }));
  expect((await readDraft(autosave.id)).workspace.files.a).toBe('later');
});

// These records are what users' browsers hold. Never change them: a new format gets a new test.
test('a draft in format 1 opens whole, and can be edited', async () => {
  const settings = { dir: 'app', folders: ['empty'], release: '5.7.1', loadRestrictor: 'none', openFile: 'app/a.txt' };
  const request = indexedDB.open('kustomize-playground', 1);
  request.onupgradeneeded = () => request.result.createObjectStore('drafts');
  const store = (await promisifyRequest(request)).transaction('drafts', 'readwrite').objectStore('drafts');
  const head = { format: 1, id: 'pinned', name: 'Pinned', revision: 7, savedAt: 1_700_000_000_000, fileCount: 4 };
  store.put({ ...head, workspace: settings }, ['draft', 'pinned']);
  store.put('resources: []\n', ['file', 'pinned', 'app/kustomization.yaml']);
  store.put('\uFEFFé\r\n', ['file', 'pinned', 'app/a.txt']);
  store.put(new Uint8Array([0, 255]), ['file', 'pinned', 'app/b.bin']);
  store.put('a\n'.repeat(500_000), ['file', 'pinned', 'app/long.txt']);
  store.put('end', ['file', 'pinned', 'app/long.txt', 1]);
  await promisifyRequest(store.transaction);

  const draft = await readDraft('pinned');
  const files = {
    'app/kustomization.yaml': 'resources: []\n',
    'app/a.txt': '\uFEFFé\r\n',
    'app/b.bin': new Uint8Array([0, 255]),
    'app/long.txt': `${'a\n'.repeat(500_000)}end`,
  };
  expect(draft.workspace).toEqual({ ...settings, files });
  await opened(draft).save({ ...settings, files: { ...files, 'app/a.txt': 'edited' } });
  expect((await readDraft('pinned')).opened).toEqual({ ...settings, files });
});

test('an edited reply makes a draft, outlasts other edits, and is kept for both of two tabs', async () => {
  const reply = { format: 1, original: 'Cause', text: 'Hello\nCause', fixIndex: 1 };
  const first = opened();
  first.autosave.saveReply(reply);
  await first.save(withFiles({ a: 'second' }));
  const { id } = first.autosave;
  const second = opened(await readDraft(id));
  expect(second.autosave.reply).toEqual(reply);

  for (const [{ autosave }, text] of [
    [first, 'one'],
    [second, 'two'],
  ]) {
    autosave.saveReply({ ...reply, text });
    await autosave.settled();
  }
  expect((await listDrafts()).map((head) => head.reply.text).toSorted()).toEqual(['one', 'two']);

  first.autosave.saveReply({ ...reply, format: 2 });
  await first.autosave.settled();
  await expect(readDraft(id)).rejects.toThrow('newer playground');
});
