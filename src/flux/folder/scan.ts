// The resources of a folder that has no kustomization.
import { FOLDER, type FileSource } from '../../engine/index.ts';
import { compareBytes, joinPath } from '../../go/index.ts';
import { KUSTOMIZATION_FILE_NAMES } from '../../model/index.ts';
import type { SourceIgnore } from './source-ignore.ts';

export function hasKustomization(tree: FileSource, folder: string): boolean {
  return KUSTOMIZATION_FILE_NAMES.some((name) => {
    const entry = tree.at(joinPath(folder, name));
    return entry !== undefined && entry !== FOLDER;
  });
}

export interface Found {
  /** Absolute. */
  readonly path: string;
  readonly isFolder: boolean;
}

/**
 * Every YAML file, and every folder that has a kustomization. Flux skips ignored files here only if some
 * `.sourceignore` has a rule. Otherwise they must be valid too, and are dropped later.
 */
export function scanFolder(tree: FileSource, root: string, ignore: SourceIgnore): Found[] {
  let hasRules: boolean | undefined;
  const isSkipped = (path: string): boolean => ignore.ignores(path, false) && (hasRules ??= hasRulesBelow(root));
  const hasRulesBelow = (folder: string): boolean =>
    ignore.rulesIn(folder).length > 0 ||
    childrenOf(tree, folder).some(({ path, isFolder }) => isFolder && hasRulesBelow(path));
  const scan = (folder: string): Found[] =>
    childrenOf(tree, folder).flatMap((child) => {
      if (child.isFolder) return hasKustomization(tree, child.path) ? child : scan(child.path);
      return /\.ya?ml$/.test(child.path) && !isSkipped(child.path) ? child : [];
    });
  return scan(root);
}

/** A symbolic link to a folder is not followed. */
function childrenOf(tree: FileSource, folder: string): Found[] {
  return (tree.list(folder) ?? [])
    .filter((name) => name !== '.git')
    .toSorted(compareBytes)
    .map((name) => joinPath(folder, name))
    .map((path) => ({ path, isFolder: tree.list(path) !== undefined && tree.resolve(path) === path }));
}
