// A folder on disk as a tree of its own, so that messages have paths from that folder.
import { relative } from 'node:path';
import { getOrCreate } from '../base/index.ts';
import type { FileSource, Listing, TreeEntry } from '../engine/index.ts';
import { isInOrBelow, joinPath } from '../go/index.ts';
import { Disk } from './disk.ts';

/** Where the rest of the disk is, for a symbolic link that leads out of the folder. */
const OUTSIDE = '/(outside)';

export class MountedDisk implements FileSource {
  /** The real path of the folder. */
  readonly top: string;
  /** What is there, and counts as missing: the user may not read it, or it is larger than a workspace may be. */
  readonly unreadable = new Set<string>();
  readonly #disk = new Disk({ loadRestrictor: 'rootOnly' }, { limitsEachFile: true });
  readonly #listings = new Map<string, Listing>();

  constructor(top: string) {
    this.top = top;
  }

  at(path: string): TreeEntry {
    return this.#read(path, (onDisk) => this.#disk.at(onDisk));
  }

  list(path: string): Listing {
    return getOrCreate(this.#listings, path, () => this.#read(path, (onDisk) => this.#disk.list(onDisk)));
  }

  resolve(path: string): string {
    const real = this.#read(path, (onDisk) => this.#disk.resolve(onDisk));
    if (real === undefined) return joinPath('/', path);
    return isInOrBelow(real, this.top) ? joinPath('/', relative(this.top, real)) : joinPath(OUTSIDE, real);
  }

  pathOnDisk(path: string): string {
    const absolute = joinPath('/', path);
    return isInOrBelow(absolute, OUTSIDE)
      ? joinPath('/', absolute.slice(OUTSIDE.length))
      : joinPath(this.top, absolute);
  }

  #read<Result>(path: string, read: (onDisk: string) => Result): Result | undefined {
    const onDisk = this.pathOnDisk(path);
    try {
      return read(onDisk);
    } catch {
      this.unreadable.add(onDisk);
      return undefined;
    }
  }
}
