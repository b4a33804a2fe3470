import { isInOrBelow, joinPath, parentOf } from '../../go/index.ts';
import { isRemoteFile, parseRepoSpec, repoSpecWarning } from '../../model/index.ts';
import type { Scalar, Span } from '../../yaml/index.ts';
import { fail, within } from '../errors/abort.ts';
import type { Folder, FolderContext, ReadContext } from './read-context.ts';
import type { LoadedFile } from './source-cache.ts';
import { FOLDER, type Listing, type TreeEntry } from './tree.ts';

/** A path as the user wrote it. */
export type PathEntry = Pick<Scalar, 'value' | 'span'>;

export function topFolder(build: ReadContext, dir: string, isRestricted: boolean): Folder {
  const folder = {
    root: build.tree.resolve(dir),
    parent: undefined,
    isRestricted,
    repository: undefined,
    url: undefined,
  };
  within({ in: 'folder-path' }, () => expectFolder(build, folder.root, dir, undefined));
  return folder;
}

/** The folder of a base or component. */
export function openFolder({ build, folder: parent }: FolderContext, { value, span }: PathEntry): Folder {
  if (value === '') fail({ code: 'empty-path', span });
  const warning = repoSpecWarning(value);
  if (warning) build.warnings.push(warning);
  const remote = parseRepoSpec(value);
  if (!remote && value.startsWith('/')) fail({ code: 'absolute-base', span, path: value });
  const url = remote && value;
  const earlier = url && extensionOf(url, parent);
  if (earlier) fail({ code: 'remote-cycle', span, url, earlier });
  const repository = remote ? fetchedPath(build, value, span) : parent.repository;
  const named = remote ? joinPath(repository ?? '/', remote.subPath) : joinPath(parent.root, value);
  within({ in: 'folder-path' }, () => expectFolder(build, named, named, span));
  const root = build.tree.resolve(named);
  if (repository && !isInOrBelow(root, repository)) {
    fail({ code: 'base-outside-repository', span, path: root, root: repository });
  }
  const visited = remote ? undefined : visitedWithin(root, parent);
  if (visited) fail({ code: 'cycle', span, path: root, visited });
  build.inputs.folders.push({ root, url });
  return { root, parent, repository, url, isRestricted: parent.isRestricted || remote !== undefined };
}

/** Whether kustomize would refuse to go on from `last` to this folder. */
export function closesCycle({ root, url }: Pick<Folder, 'root' | 'url'>, last: Folder): boolean {
  return (url === undefined ? visitedWithin(root, last) : extensionOf(url, last)) !== undefined;
}

/** The nearest folder on the way to `last` that is in or below `root`, if any. kustomize calls that a cycle. */
function visitedWithin(root: string, last: Folder): string | undefined {
  // Each remote entry is a clone of its own, so nothing before it can lie within.
  for (let folder: Folder | undefined = last; folder; folder = folder.url ? undefined : folder.parent) {
    if (isInOrBelow(folder.root, root)) return folder.root;
  }
  return undefined;
}

/** The nearest URL on the way to `last` that starts with this one. kustomize compares them as text. */
function extensionOf(url: string, last: Folder): string | undefined {
  for (let folder: Folder | undefined = last; folder; folder = folder.parent) {
    if (folder.url?.startsWith(url)) return folder.url;
  }
  return undefined;
}

export function loadFile({ build, folder }: FolderContext, { value, span }: PathEntry): LoadedFile {
  const isRemote = isRemoteFile(value);
  const path = isRemote ? fetchedPath(build, value, span) : pathOf(folder, value);
  const isRestricted = folder.isRestricted && !isRemote;
  // Without the restrictor kustomize opens the file at once, which words its errors differently.
  const call = isRestricted ? 'resolve' : 'open';
  const shown = value.startsWith('/') ? value : path;
  const entry = entryAt(build, path) ?? failMissing(build, path, shown, call, span);
  if (entry === FOLDER) fail({ code: 'is-a-folder', span, path: shown, call });
  if (!isRemote && leavesFolder({ build, folder }, path)) {
    fail({ code: 'file-outside-root', span, path: shown, root: folder.root });
  }
  build.inputs.loaded.add(path);
  return build.sources.get(path, entry);
}

/** Whether the load restrictor refuses a file. */
export function leavesFolder({ build, folder }: FolderContext, path: string): boolean {
  return folder.isRestricted && !isInOrBelow(build.tree.resolve(path), folder.root);
}

/** Whether an entry leads to a folder or a fetched repository, and so cannot be read as a file. */
export function namesFolder({ build, folder }: FolderContext, { value }: PathEntry): boolean {
  const fetched = build.remotes.find(({ url }) => url === value);
  return entryAt(build, fetched ? joinPath('/', fetched.path) : pathOf(folder, value)) === FOLDER;
}

/** Every read of the file tree goes through here, so that a cached base knows which files it depends on. */
export function entryAt(build: ReadContext, path: string): TreeEntry {
  const found = build.tree.at(path);
  const entry = found instanceof Uint8Array ? build.sources.get(path, found).content : found;
  build.inputs.entries.set(path, entry);
  return entry;
}

/** As `entryAt`, for the names in a folder. */
export function namesIn(build: ReadContext, path: string): Listing {
  const names = build.tree.list(path);
  build.inputs.listings.set(path, names);
  return names;
}

function pathOf({ root }: Folder, value: string): string {
  return value.startsWith('/') ? joinPath(value) : joinPath(root, value);
}

function fetchedPath(build: ReadContext, url: string, span: Span | undefined): string {
  const remote = build.remotes.find((fetched) => fetched.url === url);
  return remote ? joinPath('/', remote.path) : fail({ code: 'remote-not-fetched', span, url });
}

function expectFolder(build: ReadContext, path: string, shown: string, span: Span | undefined): void {
  const entry = entryAt(build, path) ?? failMissing(build, path, shown, 'resolve', span);
  if (entry !== FOLDER) fail({ code: 'is-a-file', span, path: shown });
}

function failMissing(
  build: ReadContext,
  path: string,
  shown: string,
  call: 'resolve' | 'open',
  span: Span | undefined,
): never {
  let missing = '/';
  for (const part of path.split('/')) if (build.tree.at((missing = joinPath(missing, part))) === undefined) break;
  const throughFile = build.tree.at(parentOf(missing)) !== FOLDER;
  return fail({ code: 'not-found', span, path: shown, missing, throughFile, call });
}
