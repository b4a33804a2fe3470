// Drafts in IndexedDB. The format is written down in docs/drafts.md and pinned by test/app/drafts.test.ts.
import { promisifyRequest as result } from 'idb-keyval';
import type { FileContent } from '../../base/index.ts';
import { fileAt, type Workspace } from '../../model/index.ts';
import { keysUnder, read, write } from './draft-database.ts';
import { readOpened, writeOpened } from './draft-opened.ts';

const DRAFT_FORMAT = 1;
export const REPLY_FORMAT = 1;

/** A triage reply that the user has edited. It is no part of the workspace, so no link or export carries it. */
export interface SavedReply {
  format: number;
  /** The reply as the playground wrote it, with a mark in place of its link. */
  original: string;
  /** What the user made of that. */
  text: string;
  /** Which of the fixes was chosen. */
  fixIndex: number;
}

/**
 * Stored under `['draft', id]`. Each file has its own record, under `['file', id, path]`, so a key press writes little.
 */
interface DraftHead {
  format: number;
  id: string;
  name: string;
  /** Counts edits. A tab may only write on top of the revision it last saw. */
  revision: number;
  /** Milliseconds since 1970. */
  savedAt: number;
  fileCount: number;
  workspace: Omit<Workspace, 'files'>;
  reply?: SavedReply;
}

export interface Draft {
  head: DraftHead;
  workspace: Workspace;
  /** The workspace before its first edit, which a reply and the Compare tab need. */
  opened: Workspace;
}

/** Newest first. */
export async function listDrafts(): Promise<DraftHead[]> {
  const heads = await read((store) => result<DraftHead[]>(store.getAll(keysUnder('draft'))));
  return heads.toSorted((a, b) => b.savedAt - a.savedAt);
}

export async function readDraft(id: string): Promise<Draft | undefined> {
  return read(async (store) => {
    const [head, keys, contents] = await Promise.all([
      readHead(store, id),
      result(store.getAllKeys(keysUnder('file', id))),
      result<FileContent[]>(store.getAll(keysUnder('file', id))),
    ]);
    if (!head) return undefined;
    if (head.format > DRAFT_FORMAT || (head.reply?.format ?? 0) > REPLY_FORMAT)
      throw new Error('it was saved by a newer playground; reload the page to update');
    const files = new Map<string, FileContent>();
    for (const [index, piece] of contents.entries()) {
      const [, , path] = keys[index] as ['file', string, string];
      const before = files.get(path);
      files.set(path, typeof before === 'string' && typeof piece === 'string' ? before + piece : piece);
    }
    const workspace = { ...head.workspace, files: Object.fromEntries(files) };
    return { head, workspace, opened: await readOpened(store, id, workspace) };
  });
}

/** Stores a whole workspace under an unused id. If another draft has the same name, a number is added to the name. */
export async function createDraft(
  id: string,
  name: string,
  workspace: Workspace,
  opened: Workspace,
  reply?: SavedReply,
): Promise<Draft> {
  const head = await write(async (store) => {
    const taken = new Set((await result<DraftHead[]>(store.getAll(keysUnder('draft')))).map((other) => other.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} (${number})`;
    const created = {
      format: DRAFT_FORMAT,
      id,
      name: free,
      revision: 1,
      savedAt: Date.now(),
      ...describe(workspace),
      ...(reply && { reply }),
    };
    await writeDraft(store, created, { files: {} }, workspace);
    writeOpened(store, id, { opened, stored: opened, next: workspace });
    return created;
  });
  // Without this, a browser that is short of space may delete all drafts. It may refuse, and a page without HTTPS
  // cannot ask.
  globalThis.navigator?.storage?.persist?.().catch(() => {});
  return { head, workspace, opened };
}

/** Stores what differs from `draft`. If another tab has edited or deleted it since, nothing is stored or returned. */
export async function updateDraft(
  draft: Draft,
  workspace: Workspace,
  opened: Workspace,
  reply?: SavedReply,
): Promise<Draft | undefined> {
  return write(async (store) => {
    const stored = await readHead(store, draft.head.id);
    if (stored?.revision !== draft.head.revision) return undefined;
    const head = { ...stored, revision: stored.revision + 1, savedAt: Date.now(), ...describe(workspace), reply };
    if (!reply) delete head.reply;
    await writeDraft(store, head, draft.workspace, workspace);
    const isRebased = opened !== draft.opened;
    if (isRebased) store.delete(keysUnder('opened', head.id));
    writeOpened(store, head.id, { opened, stored: isRebased ? opened : draft.workspace, next: workspace });
    return { head, workspace, opened };
  });
}

/** Not an edit, so it cannot clash with another tab. */
export async function renameDraft(id: string, name: string): Promise<void> {
  await amendHead(id, (head) => ({ ...head, name }));
}

/** Not an edit either. */
export async function rememberOpenFile(id: string, openFile: string | undefined): Promise<void> {
  await amendHead(id, (head) => ({ ...head, workspace: { ...head.workspace, openFile } }));
}

export async function deleteDraft(id: string): Promise<void> {
  await write(async (store) => {
    store.delete(['draft', id]);
    store.delete(keysUnder('opened', id));
    await result(store.delete(keysUnder('file', id)));
  });
}

export function newDraftId(): string {
  // randomUUID would be missing on a host without HTTPS.
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
}

function describe({ files, ...workspace }: Workspace): Pick<DraftHead, 'fileCount' | 'workspace'> {
  return { fileCount: Object.keys(files).length, workspace };
}

/**
 * IndexedDB copies values on the main thread. So a large tree is stored in batches, and the page can draw between them.
 */
const BATCH = { files: 100, characters: 1_000_000 };

async function writeDraft(store: IDBObjectStore, head: DraftHead, old: Pick<Workspace, 'files'>, next: Workspace) {
  // Awaiting the head moves the writing of the files out of the task that handles the key press.
  await result(store.put(head, ['draft', head.id]));
  for (const path of Object.keys(old.files)) {
    if (fileAt(next, path) === undefined) store.delete(keysUnder('file', head.id, path));
  }
  let [files, characters] = [0, 0];
  for (const { path, index, piece } of changedPieces(old, next)) {
    const key = ['file', head.id, path, ...(index > 0 ? [index] : [])];
    const request = piece === undefined ? store.delete(key) : store.put(piece, key);
    characters += piece?.length ?? 0;
    if (++files < BATCH.files && characters < BATCH.characters) continue;
    await result<unknown>(request as IDBRequest);
    [files, characters] = [0, 0];
  }
}

/**
 * The pieces of the files in `next` that differ from `old`. If a text got shorter, its removed pieces are undefined.
 */
function* changedPieces(old: Pick<Workspace, 'files'>, next: Workspace) {
  for (const path of Object.keys(next.files)) {
    const [before, content] = [fileAt(old, path), next.files[path]!];
    if (before === content) continue;
    const [stored, pieces] = [before === undefined ? [] : piecesOf(before), piecesOf(content)];
    for (let index = 0; index < Math.max(stored.length, pieces.length); index++) {
      if (pieces[index] !== stored[index]) yield { path, index, piece: pieces[index] };
    }
  }
}

/** Part of the format: a longer text goes on under `['file', id, path, 1]`, then 2, and so on. */
const PIECE_LENGTH = 1_000_000;

function piecesOf(content: FileContent): FileContent[] {
  if (typeof content !== 'string' || content === '') return [content];
  const starts = Array.from({ length: Math.ceil(content.length / PIECE_LENGTH) }, (_, index) => index * PIECE_LENGTH);
  return starts.map((start) => content.slice(start, start + PIECE_LENGTH));
}

function amendHead(id: string, amend: (head: DraftHead) => DraftHead): Promise<void> {
  return write(async (store) => {
    const head = await readHead(store, id);
    if (head) store.put(amend(head), ['draft', id]);
  });
}

function readHead(store: IDBObjectStore, id: string): Promise<DraftHead | undefined> {
  return result<DraftHead | undefined>(store.get(['draft', id]));
}
