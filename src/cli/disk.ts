import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { contentOf, describeLimit, getOrCreate, LIMITS } from '../base/index.ts';
import { FOLDER, type BuildResult, type FileSource, type Listing, type TreeEntry } from '../engine/index.ts';
import type { Remote } from '../model/index.ts';
import type { Builds } from '../project/builds/index.ts';
import type { Options } from './arguments.ts';

/** The disk, with the copies that `--fetch` has added to it. */
export interface TreeOnDisk {
  tree: FileSource;
  remotes?: Remote[];
}

/** Builds in place, so that messages hold the paths that kustomize's would. */
export function buildOnDisk(builds: Builds, options: Options, { tree, remotes = [] }: TreeOnDisk): BuildResult {
  const { dir = '.', release, loadRestrictor, helm, flux } = options;
  return builds.build({ files: {}, dir, release, loadRestrictor, helm, flux, remotes }, tree).result;
}

/** The machine's files, each read when it is first looked at. */
export class Disk implements FileSource {
  readonly #entries = new Map<string, TreeEntry>();
  readonly #stats = new Map<string, Stats | undefined>();
  readonly #folders = new Map<string, string>();
  readonly #readsStreams: boolean;
  /** For many builds, which together may read more than one may. */
  readonly #limitsEachFile: boolean;
  #bytes = 0;

  /** Under the load restrictor, kustomize refuses `/dev/stdin` before it would wait for input. */
  constructor({ loadRestrictor }: Pick<Options, 'loadRestrictor'>, { limitsEachFile = false } = {}) {
    this.#limitsEachFile = limitsEachFile;
    this.#readsStreams = loadRestrictor === 'none';
  }

  at(path: string): TreeEntry {
    return getOrCreate(this.#entries, path, () => {
      const own = this.#statsOf(path);
      const stats = own?.isSymbolicLink() ? statsOf(path) : own;
      if (stats?.isDirectory()) return FOLDER;
      if (!stats) return undefined;
      if (!stats.isFile()) return this.#readsStreams ? contentOf(this.#readStream(path)) : '';
      this.#count(stats.size);
      return contentOf(new Uint8Array(readFileSync(path)));
    });
  }

  list(path: string): Listing {
    return statsOf(path)?.isDirectory() ? readdirSync(path).toSorted() : undefined;
  }

  resolve(path: string): string {
    if (!this.#statsOf(path)?.isFile()) {
      // The link from `/dev/stdin` to a pipe leads to no path.
      const stats = statsOf(path);
      return stats?.isFile() || stats?.isDirectory() ? realpathSync.native(path) : resolve(path);
    }
    const folder = dirname(path);
    const real = getOrCreate(this.#folders, folder, () => realpathSync.native(folder));
    return real === folder ? path : join(real, basename(path));
  }

  /** A pipe or a device has no size, and might never end. */
  #readStream(path: string): Uint8Array {
    const descriptor = path === '/dev/stdin' ? 0 : openSync(path, 'r');
    const [chunks, buffer] = [[] as Buffer[], Buffer.alloc(65_536)];
    for (let size; (size = readSync(descriptor, buffer)) > 0;) {
      this.#count(size);
      chunks.push(Buffer.from(buffer.subarray(0, size)));
    }
    if (descriptor !== 0) closeSync(descriptor);
    return new Uint8Array(Buffer.concat(chunks));
  }

  #count(bytes: number): void {
    if (this.#limitsEachFile) this.#bytes = 0;
    if ((this.#bytes += bytes) > LIMITS.workspaceBytes) throw new Error(describeLimit('workspaceBytes'));
  }

  /** Does not follow a symbolic link. Few paths are links, so most need only this one call. */
  #statsOf(path: string): Stats | undefined {
    return getOrCreate(this.#stats, path, () => statsOf(path, lstatSync));
  }
}

/** Undefined where nothing can be reached: a missing name, a path through a file, a loop of links. */
export function statsOf(path: string, stat = statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EACCES') throw error;
    return undefined;
  }
}

/** The root of the git repository that a folder is in. */
export function repositoryAround(folder: string): string | undefined {
  if (statsOf(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}
