// The folder that the page works on: reading it, noticing that it has changed, and saving to it.
import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { toLink } from '../../exchange/index.ts';
import { isInOrBelow } from '../../go/index.ts';
import type { Wanted } from '../../model/index.ts';
import type { SaveRequest, ServedFolder } from '../../project/files/index.ts';
import type { Options } from '../arguments.ts';
import { repositoryAround, statsOf } from '../disk.ts';
import { loadFolder, type FollowedFolder } from '../load.ts';
import { FolderWatcher } from './watch.ts';
import { writeFiles } from './write-files.ts';

export class FolderOnDisk {
  /** Emits `change`. */
  readonly events = new EventEmitter().setMaxListeners(0);
  /** What the first reading left out. */
  readonly notes: string[];
  /** It is fixed at the start, so that no saved kustomization can widen it. */
  readonly writableRoot: string;
  readonly #options: Options;
  readonly #wanted: Wanted;
  readonly #top: string;
  readonly #repository: string | undefined;
  readonly #watcher = new FolderWatcher(() => this.events.emit('change'));
  /** Each file that the page has held. One that no kustomization names any more must not look deleted. */
  readonly #files = new Set<string>();
  #root: string;

  constructor(options: Options, wanted: Wanted) {
    [this.#options, this.#wanted] = [options, wanted];
    ({ root: this.#root, notes: this.notes } = loadFolder(options));
    this.#top = realpathSync.native(options.dir ?? '.');
    this.#repository = repositoryAround(this.#top);
    const root = this.#repository && isInOrBelow(this.#repository, this.#root) ? this.#repository : this.#root;
    // An absolute path, or one with many `..`, must not open all of the user's files to writing.
    this.writableRoot = root === '/' || isInOrBelow(realHome(), root) ? this.#top : root;
  }

  /** The files as they are now. */
  read(): ServedFolder {
    const loaded = loadFolder(this.#options, { root: this.#root, files: this.#files });
    const root = (this.#root = loaded.root);
    for (const path of Object.keys(loaded.workspace.files)) this.#files.add(join(root, path));
    this.#watcher.watch(foldersToWatch(loaded));
    const patchRoot = this.#repository ?? this.writableRoot;
    return {
      name: basename(resolve(this.#options.dir ?? '.')),
      id: this.#id,
      link: toLink({ ...loaded.workspace, ...this.#wanted }),
      canWrite: this.#options.writes,
      writableFolder: relative(root, this.writableRoot),
      linkedPaths: loaded.locations.flatMap(({ named, real }) => (named === real ? [] : relative(root, named))),
      patchRoot,
      patchPrefix: relative(patchRoot, this.writableRoot),
    };
  }

  /** Returns the folder that holds the replaced files as they were, if there are any. */
  save({ id, files }: SaveRequest): string | undefined {
    if (id !== this.#id) throw new Error('Nothing was saved. These edits are for another folder than the served one.');
    const bytes = (encoded: string | undefined) => (encoded === undefined ? undefined : Buffer.from(encoded, 'base64'));
    const writes = files.map(({ path, from, to }) => {
      if (path.split('/').some((part) => /^\.{0,2}$|[\\\0]/.test(part)))
        throw new Error(`Nothing was saved. \`${path}\` is not a plain path inside the folder.`);
      if (from !== undefined && !this.#files.has(join(this.#root, path)))
        throw new Error(`Nothing was saved. \`${path}\` is not one of the served files.`);
      return { path: join(this.#root, path), from: bytes(from), to: bytes(to) };
    });
    try {
      return writeFiles(this.writableRoot, writes);
    } finally {
      for (const { path, to } of writes) if (to && holds(path, to, this.writableRoot)) this.#files.add(path);
    }
  }

  get #id(): string {
    return createHash('sha256').update(`${this.#root}\0${this.#top}`).digest('hex');
  }
}

function holds(path: string, content: Buffer, root: string): boolean {
  const stats = isInOrBelow(path, root) ? statsOf(path) : undefined;
  return stats?.isFile() === true && stats.size === content.length && content.equals(readFileSync(path));
}

function foldersToWatch({ locations, missing }: FollowedFolder): Set<string> {
  const folders = new Set<string>();
  for (const path of [
    ...locations.flatMap(({ named, real }) => (named === real ? real : [dirname(named), real])),
    ...missing,
  ]) {
    let folder = path;
    while (!folders.has(folder) && !statsOf(folder)?.isDirectory()) folder = dirname(folder);
    folders.add(folder);
  }
  return folders;
}

function realHome(): string {
  return statsOf(homedir()) ? realpathSync.native(homedir()) : homedir();
}
