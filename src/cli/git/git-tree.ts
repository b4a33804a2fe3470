import { decodeUtf8, getOrCreate, type FileContent } from '../../base/index.ts';
import { FOLDER, type FileSource, type Listing, type TreeEntry } from '../../engine/index.ts';
import { baseName, joinPath, parentOf } from '../../go/index.ts';

/** The contents of a symbolic link are its target. A folder is a submodule. */
export type GitEntry =
  { readonly kind: 'file' | 'link'; read(): FileContent } | { readonly kind: 'folder'; readonly commit?: string };

/** As on Linux. */
const MOST_LINKS = 40;

/** A commit, the index or the working tree, with the root of the repository at "/". */
export class GitTree implements FileSource {
  readonly #entries: ReadonlyMap<string, GitEntry>;
  readonly #ignored: FileSource | undefined;
  readonly #listings = new Map<string, string[]>([['/', []]]);
  readonly #resolved = new Map<string, string | undefined>();

  /** `entries` are by absolute path. `ignored` has what git does not compare: the files of `.gitignore`, and submodules. */
  constructor(entries: ReadonlyMap<string, GitEntry>, ignored?: FileSource) {
    [this.#entries, this.#ignored] = [entries, ignored];
    const enter = (path: string): void => {
      const slash = path.lastIndexOf('/');
      namesIn(path.slice(0, slash) || '/').push(path.slice(slash + 1));
    };
    const namesIn = (folder: string): string[] =>
      getOrCreate(this.#listings, folder, () => {
        enter(folder);
        return [];
      });
    for (const [path, { kind }] of entries) {
      if (kind === 'folder') namesIn(path);
      else enter(path);
    }
    for (const names of this.#listings.values()) names.sort();
  }

  tracks(path: string): boolean {
    return this.#entries.has(path) || this.#listings.has(path);
  }

  at(path: string): TreeEntry {
    const real = this.#follow(path, 0);
    if (real === undefined) return undefined;
    if (this.#listings.has(real)) return FOLDER;
    const entry = this.#entries.get(real);
    return entry?.kind === 'file' ? entry.read() : this.#ignored?.at(real);
  }

  list(path: string): Listing {
    const real = this.#follow(path, 0);
    if (real === undefined || this.#entries.get(real)?.kind === 'file') return undefined;
    return this.#listings.get(real) ?? this.#ignored?.list(real);
  }

  resolve(path: string): string {
    const absolute = joinPath('/', path);
    return this.#follow(absolute, 0) ?? absolute;
  }

  /** Undefined for a loop of links, and for a link that leaves the repository. */
  #follow(path: string, linksFollowed: number): string | undefined {
    if (this.tracks(path) && this.#entries.get(path)?.kind !== 'link') return path;
    if (this.#resolved.has(path)) return this.#resolved.get(path);
    const folder = this.#follow(parentOf(path), linksFollowed);
    let real = folder && joinPath(folder, baseName(path));
    const entry = real === undefined ? undefined : this.#entries.get(real);
    if (entry?.kind === 'link') {
      const target = decodeUtf8(entry.read());
      const fromRoot = joinPath(`.${folder}`, target);
      const isInside = !target.startsWith('/') && !/^\.\.(?:\/|$)/.test(fromRoot);
      real =
        isInside && linksFollowed < MOST_LINKS ? this.#follow(joinPath('/', fromRoot), linksFollowed + 1) : undefined;
    }
    this.#resolved.set(path, real);
    return real;
  }
}
