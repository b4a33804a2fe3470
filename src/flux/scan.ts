// The resources of a folder that has no kustomization.
import {
  entryAt,
  FOLDER,
  loadFile,
  namesIn,
  readDocuments,
  type FolderContext,
  type ReadContext,
} from '../engine/index.ts';
import { compareBytes, joinPath, relativePath } from '../go/index.ts';
import { KUSTOMIZATION_FILE_NAMES } from '../model/index.ts';
import { inStage } from './errors.ts';
import type { SourceIgnore } from './source-ignore.ts';

export function hasKustomization(build: ReadContext, folder: string): boolean {
  return KUSTOMIZATION_FILE_NAMES.some((name) => {
    const entry = entryAt(build, joinPath(folder, name));
    return entry !== undefined && entry !== FOLDER;
  });
}

/**
 * Every YAML file, and every folder that has a kustomization, as entries of `resources`. Flux skips ignored files here
 * only if some `.sourceignore` has a rule. Otherwise they must be valid too, and are dropped later.
 */
export function scanFolder(context: FolderContext, ignore: SourceIgnore): string[] {
  const { build, folder } = context;
  let hasRules: boolean | undefined;
  const isSkipped = (path: string): boolean => ignore.ignores(path, false) && (hasRules ??= hasRulesBelow(folder.root));
  const hasRulesBelow = (path: string): boolean =>
    ignore.rulesIn(path).length > 0 ||
    childrenOf(build, path).some((child) => child.isFolder && hasRulesBelow(child.path));

  const scan = (parent: string): string[] =>
    childrenOf(build, parent).flatMap(({ path, isFolder }) => {
      if (isFolder) return hasKustomization(build, path) ? path : scan(path);
      if (!/\.ya?ml$/.test(path) || isSkipped(path)) return [];
      inStage('scan', `failed to decode Kubernetes YAML from ${path}`, () =>
        readDocuments(build, loadFile(context, { value: path, span: undefined }).source),
      );
      return path;
    });
  return scan(folder.root).map((path) => `./${relativePath(folder.root, path)}`);
}

/** A symbolic link to a folder is not followed. */
function childrenOf(build: ReadContext, folder: string): { path: string; isFolder: boolean }[] {
  return (namesIn(build, folder) ?? [])
    .filter((name) => name !== '.git')
    .toSorted(compareBytes)
    .map((name) => joinPath(folder, name))
    .map((path) => ({ path, isFolder: namesIn(build, path) !== undefined && build.tree.resolve(path) === path }));
}
