// `--fetch` for the commands that work on one folder.
import { treeOf, type FileSource } from '../../engine/index.ts';
import { pathIn } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';
import { Repository } from '../../project/builds/index.ts';
import type { Options } from '../arguments.ts';
import { Fetcher, type Fetched } from './fetcher.ts';

export function fetchOnDisk(options: Options, disk: FileSource, fetcher = new Fetcher(options)): Promise<Fetched> {
  const { dir = '.', flux } = options;
  const fromRoot = (path: string): string => pathIn(disk.resolve(path));
  return fetcher.fetchFor(disk, [{ dir: fromRoot(dir), flux: flux && { ...flux, file: fromRoot(flux.file) } }]);
}

/** The workspace, with the fetched files that its build reads. */
export async function withFetched(workspace: Workspace, fetcher: Fetcher): Promise<Workspace> {
  const { tree, remotes } = await fetcher.fetchFor(treeOf(workspace), [workspace]);
  const { files, folders = [] } = new Repository(tree, { remotes }).workspaceOf(workspace);
  const allFolders = [...new Set([...(workspace.folders ?? []), ...folders])];
  return { ...workspace, files: { ...files, ...workspace.files }, folders: allFolders, remotes };
}
