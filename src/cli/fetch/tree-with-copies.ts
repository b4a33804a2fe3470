// A tree in which some paths lead into the cache. Nothing is written to the user's folders.
import { FOLDER, type FileSource, type Listing, type TreeEntry } from '../../engine/index.ts';
import { afterMove, ancestorsOf, isInOrBelow } from '../../go/index.ts';
import { Disk } from '../disk.ts';

export class TreeWithCopies implements FileSource {
  readonly #tree: FileSource;
  readonly #cache = new Disk({ loadRestrictor: 'rootOnly' }, { limitsEachFile: true });
  /** For each path in this tree, the real path of its copy. */
  readonly #copies = new Map<string, string>();
  readonly #foldersAround = new Set<string>();

  constructor(tree: FileSource) {
    this.#tree = tree;
  }

  add(path: string, copy: string): void {
    this.#copies.set(path, copy);
    for (const folder of ancestorsOf(path)) this.#foldersAround.add(folder);
  }

  at(path: string): TreeEntry {
    const found = this.#locate(path);
    const entry = found ? found.real && this.#cache.at(found.real) : this.#tree.at(path);
    return entry ?? (this.#foldersAround.has(path) ? FOLDER : undefined);
  }

  /** A copy is not listed in the folder around it, so that no search takes it for the user's own. */
  list(path: string): Listing {
    const found = this.#locate(path);
    if (!found) return this.#tree.list(path);
    return found.real === undefined ? undefined : this.#cache.list(found.real);
  }

  resolve(path: string): string {
    const found = this.#locate(path);
    if (!found) return this.#tree.resolve(path);
    return found.real === undefined ? path : afterMove(found.real, found.copy, found.top);
  }

  environmentVariable(name: string): string | undefined {
    return this.#tree.environmentVariable?.(name);
  }

  /** `real` is undefined behind a symbolic link that leaves the copy: a remote must not read the user's files. */
  #locate(path: string): { top: string; copy: string; real: string | undefined } | undefined {
    const top = [path, ...ancestorsOf(path)].find((each) => this.#copies.has(each));
    if (top === undefined) return undefined;
    const copy = this.#copies.get(top)!;
    const real = this.#cache.resolve(afterMove(path, top, copy));
    return { top, copy, real: isInOrBelow(real, copy) ? real : undefined };
  }
}
