// What Flux reads besides the paths that kustomizations name. It needs no build, so it also works when that fails.
import { FOLDER, type FileSource } from '../../engine/index.ts';
import { joinPath } from '../../go/index.ts';
import { hasKustomization, scanFolder } from './scan.ts';
import { SourceIgnore } from './source-ignore.ts';

/**
 * The files and folders that Flux takes in, and the `.sourceignore` files that decide it. All paths are absolute.
 * `entries` are those that the folder's own kustomization names.
 */
export function pathsFoundByFlux(
  tree: FileSource,
  root: string,
  entries: readonly string[],
): { resources: string[]; ignoreFiles: string[] } {
  const ignore = new SourceIgnore(tree, root);
  const found = hasKustomization(tree, root) ? [] : scanFolder(tree, root, ignore).map(({ path }) => path);
  for (const path of [...entries, ...found]) ignore.ignores(path, tree.at(path) === FOLDER);
  return {
    resources: found,
    ignoreFiles: ignore.foldersWithRules().map((folder) => joinPath(folder, '.sourceignore')),
  };
}
