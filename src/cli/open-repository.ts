// The repository around some paths on disk.
import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative } from 'node:path';
import { isInOrBelow, joinPath, parentOf, pathIn } from '../go/index.ts';
import { Repository } from '../project/builds/index.ts';
import type { Options } from './arguments.ts';
import { repositoryAround, statsOf } from './disk.ts';
import { MountedDisk } from './mounted-disk.ts';

export interface OpenRepository {
  repository: Repository;
  disk: MountedDisk;
  /** The real path of the repository. `disk` starts higher if a kustomization names something outside of it. */
  root: string;
  /** The given paths, as the repository has them. */
  paths: string[];
}

export function openRepository(options: Options): OpenRepository {
  const { release, loadRestrictor, helm } = options;
  const given = (options.paths.length > 0 ? options.paths : ['.']).map((path) => {
    if (!statsOf(path)) throw new Error(`${path} is not a file or a folder.`);
    return realpathSync.native(path);
  });
  const root = rootOf(given, options.paths.some(isAbsolute));
  for (let top = root; ;) {
    const disk = new MountedDisk(top);
    const inTree = (path: string): string => pathIn(relative(top, path));
    const repository = new Repository(disk, { release, loadRestrictor, ...(helm && { helm }) }, inTree(root));
    const needed = highestNamed(repository, top);
    if (needed === top) return { repository, disk, root, paths: given.map(inTree) };
    top = needed;
  }
}

/** The git repository. Without one, the working folder if the paths start there, or else the folder around them. */
function rootOf(paths: readonly string[], isGivenAsAbsolute: boolean): string {
  const folders = paths.map((path) => (statsOf(path)?.isDirectory() ? path : dirname(path)));
  const shared = folders.reduce(folderAround);
  const working = realpathSync.native('.');
  const around = repositoryAround(shared);
  if (around) return around;
  if (folders.length > 1 && folders.some((folder) => repositoryAround(folder)))
    throw new Error('These paths are not in one repository. Check each on its own.');
  return !isGivenAsAbsolute && working !== '/' && isInOrBelow(shared, working) ? working : shared;
}

/** In a tree, `..` stops at the root. So the root must be as high as any path climbs. */
function highestNamed(repository: Repository, top: string): string {
  const references = new Set(repository.found.builds.flatMap((build) => repository.inputsOf(build).references));
  return [...references]
    .filter(({ isRemote }) => !isRemote)
    .map(({ dir, written }) => (written.startsWith('/') ? '/' : joinPath(top, climbOf(joinPath(dir, written)))))
    .reduce(folderAround, top);
}

function climbOf(path: string): string {
  return /^(?:\.\.(?:\/|$))*/.exec(path)![0];
}

function folderAround(folder: string, path: string): string {
  return isInOrBelow(path, folder) ? folder : folderAround(parentOf(folder), path);
}
