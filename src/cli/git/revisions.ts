// The two sides that `git diff` would compare. Nothing here writes to the repository.
import { lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { BothSides } from '../../analysis/index.ts';
import { FOLDER, type FileSource } from '../../engine/index.ts';
import { Disk, statsOf } from '../disk.ts';
import { Blobs } from './blobs.ts';
import { GitTree, type GitEntry } from './git-tree.ts';
import { git, gitRecords } from './run-git.ts';

export interface Revisions extends BothSides<FileSource> {
  /** What the user should know about the choice of files. */
  readonly notes: string[];
}

const KINDS_BY_MODE: Record<string, GitEntry['kind']> = { '120000': 'link', '160000': 'folder' };

/** `written` is empty, `REV`, `REV..REV`, `REV...REV` or two revisions. */
export function readRevisions(written: readonly string[]): Revisions {
  const [first, second] = written;
  const [, from, dots, to] = /^(.*?)(\.{2,3})(.*)$/s.exec(first ?? '') ?? [];
  if (written.length > (dots ? 1 : 2)) throw new Error('diff takes REV, REV..REV or REV...REV. See --help.');
  if (!dots && second === undefined) return againstWorkingTree(first);
  const blobs = new Blobs('.');
  const [left, right] = dots ? [from || 'HEAD', to || 'HEAD'] : [first!, second!];
  const before = entriesAt('.', dots === '...' ? mergeBase(left, right) : left, blobs);
  const after = entriesAt('.', right, blobs);
  return { before: new GitTree(before), after: new GitTree(after), notes: notesOnSubmodules(before, after) };
}

/** Without a revision, the other side is the index. */
function againstWorkingTree(revision: string | undefined): Revisions {
  const root = String(git('.', ['rev-parse', '--show-toplevel'])).replace(/\n$/, '');
  const blobs = new Blobs(root);
  const disk = new Disk({ loadRestrictor: 'rootOnly' });
  const index = entriesIn(gitRecords(root, ['ls-files', '--stage', '-z']), 1, blobs);
  const before = revision === undefined ? index : entriesAt(root, revision, blobs);
  const after = new Map(index);
  const statusFlags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=all'];
  const status = gitRecords(root, ['status', ...statusFlags]);
  for (const record of status.filter((each) => each[1] !== ' ')) {
    const path = `/${record.slice(3).replace(/\/$/, '')}`;
    const entry = entryOnDisk(join(root, path), disk);
    if (entry) after.set(path, entry);
    else after.delete(path);
  }

  // A build may need a file that git ignores, such as a generator's secrets. It is taken to be the same on both sides.
  const isIgnored = (path: string): boolean => !trees.before.tracks(path) && !trees.after.tracks(path);
  const ignored: FileSource = {
    at: (path) => (isIgnored(path) ? disk.at(join(root, path)) : undefined),
    list: (path) => (isIgnored(path) ? disk.list(join(root, path)) : undefined),
    resolve: (path) => path,
  };
  const trees = { before: new GitTree(before, ignored), after: new GitTree(after, ignored) };
  const isStagedLeftOut = revision === undefined && status.some((record) => !' ?'.includes(record[0]!));
  return {
    ...trees,
    notes: [
      ...(isStagedLeftOut ? ['Staged changes are left out, as in git diff. To include them, run: diff HEAD'] : []),
      ...notesOnSubmodules(before, after),
    ],
  };
}

function notesOnSubmodules(before: ReadonlyMap<string, GitEntry>, after: ReadonlyMap<string, GitEntry>): string[] {
  const commitOf = (entry: GitEntry | undefined) => (entry?.kind === 'folder' ? entry.commit : undefined);
  return [...after]
    .filter(([path, entry]) => commitOf(entry) !== undefined && commitOf(entry) !== commitOf(before.get(path)))
    .map(([path]) => `The submodule ${path.slice(1)} changes. What that does to the builds is not shown.`);
}

function entryOnDisk(path: string, disk: Disk): GitEntry | undefined {
  const stats = statsOf(path, lstatSync);
  if (!stats) return undefined;
  if (stats.isDirectory()) return { kind: 'folder' };
  if (stats.isSymbolicLink()) return { kind: 'link', read: () => readlinkSync(path) };
  const read = () => {
    const content = disk.at(path);
    return content === undefined || content === FOLDER ? '' : content;
  };
  return { kind: 'file', read };
}

function entriesAt(folder: string, revision: string, blobs: Blobs): Map<string, GitEntry> {
  return entriesIn(gitRecords(folder, ['ls-tree', '-r', '-z', '--full-tree', objectNamed(revision)]), 2, blobs);
}

/** A record is three words, a tab and a path. The first word is the mode. */
function entriesIn(records: readonly string[], wordWithId: number, blobs: Blobs): Map<string, GitEntry> {
  const entries = new Map<string, GitEntry>();
  for (const record of records) {
    const tab = record.indexOf('\t');
    const [words, path] = [record.slice(0, tab).split(' '), record.slice(tab + 1)];
    const [kind, id] = [KINDS_BY_MODE[words[0]!] ?? 'file', words[wordWithId]!];
    // The search for builds follows every link, so links are read together.
    const batch = kind === 'link' ? `${path}.link` : path;
    if (kind !== 'folder') blobs.expect(id, batch);
    entries.set(`/${path}`, kind === 'folder' ? { kind, commit: id } : { kind, read: () => blobs.get(id, batch) });
  }
  return entries;
}

function objectNamed(revision: string): string {
  const line = String(git('.', ['cat-file', '--batch-check'], `${revision.replaceAll('\n', ' ')}\n`));
  const id = /^([\da-f]{40,}) (?:commit|tag|tree) \d+\n$/.exec(line)?.[1];
  if (id) return id;
  const hint = statsOf(revision)
    ? 'diff takes no paths: it compares the whole repository.'
    : 'If it is on a remote, or the clone is shallow, fetch it first.';
  throw new Error(`git knows no revision "${revision}". ${hint}`);
}

function mergeBase(left: string, right: string): string {
  const ids = [left, right].map(objectNamed);
  try {
    return String(git('.', ['merge-base', ...ids])).trim();
  } catch (cause) {
    throw new Error(`"${left}" and "${right}" have no commit in common. If the clone is shallow, fetch more of it.`, {
      cause,
    });
  }
}
