import { isSameList, memoize, type FileContent } from '../../base/index.ts';
import { baseName, joinPath, parentOf } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';

/** All that the engine knows of the outside. Paths are absolute and clean. */
export interface FileSource {
  at(path: string): TreeEntry;
  /** The names in a folder, sorted. Undefined for any other path. */
  list(path: string): Listing;
  /** Where a path leads. Only on a disk can that be elsewhere: through a symbolic link, or from the working folder. */
  resolve(path: string): string;
  /** Old releases read the environment for a key without a value in an env file. Only a command has one. */
  environmentVariable?(name: string): string | undefined;
}

export const FOLDER = Symbol('folder');

export type TreeEntry = FileContent | typeof FOLDER | undefined;

export type Listing = readonly string[] | undefined;

type Files = Pick<Workspace, 'files' | 'folders'>;

/** An index of a workspace's paths, without the contents. It holds while no file or folder comes or goes. */
export interface Paths {
  readonly names: readonly string[];
  readonly folders: readonly string[];
  /** For each clean and absolute path, its name in `files`. */
  readonly entries: ReadonlyMap<string, string | typeof FOLDER>;
}

export function treeOf(workspace: Files, { entries } = pathsOf(workspace)): FileSource {
  const { files } = workspace;
  const at = (path: string): TreeEntry => {
    const name = entries.get(path);
    return typeof name === 'string' ? files[name] : name;
  };
  return { at, list: (path) => listingsOf(entries).get(path), resolve: (path) => joinPath(`/${path}`) };
}

const listingsOf = memoize((entries: Paths['entries']): ReadonlyMap<string, string[]> => {
  const listings = new Map<string, string[]>();
  // A folder sorts before all that it holds.
  for (const path of [...entries.keys()].toSorted()) {
    if (entries.get(path) === FOLDER) listings.set(path, []);
    if (path !== '/') listings.get(parentOf(path))?.push(baseName(path));
  }
  return listings;
});

const pathsByFiles = new WeakMap<object, Paths>();

/** `earlier` is the index of a workspace that may have the same paths. */
export function pathsOf({ files, folders = [] }: Files, earlier = pathsByFiles.get(files)): Paths {
  const names = Object.keys(files);
  if (earlier && isSameList(earlier.names, names) && isSameList(earlier.folders, folders)) return earlier;
  const entries = new Map<string, string | typeof FOLDER>([['/', FOLDER]]);
  const add = (name: string, entry: string | typeof FOLDER): void => {
    let path = joinPath(`/${name}`);
    if (!entries.has(path)) entries.set(path, entry);
    while ((path = path.slice(0, path.lastIndexOf('/'))) && !entries.has(path)) entries.set(path, FOLDER);
  };
  for (const name of names) add(name, name);
  for (const name of folders) add(name, FOLDER);
  const paths = { names, folders: [...folders], entries };
  pathsByFiles.set(files, paths);
  return paths;
}

export function isSameEntry(left: TreeEntry, right: TreeEntry): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}

export function isSameListing(left: Listing, right: Listing): boolean {
  return left === right || (left !== undefined && right !== undefined && isSameList(left, right));
}
