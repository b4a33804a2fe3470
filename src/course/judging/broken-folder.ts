import { allReferences, kustomizationFolders } from '../../analysis/index.ts';
import { folderName, sentence } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';

/**
 * A folder that the goal does not name, and that the learner has broken. `shouldBuild` says whether it built before.
 * A folder that others use is built with them, and one that was deleted is not broken.
 */
export function brokenFolder(
  start: Pick<Workspace, 'files'>,
  workspace: Workspace,
  builds: (dir: string) => boolean,
  shouldBuild: (dir: string) => boolean,
): string | undefined {
  const present = new Set(kustomizationFolders(workspace));
  return unusedFolders(start).find((dir) => present.has(dir) && !builds(dir) && shouldBuild(dir));
}

export function describeBroken(dir: string): string {
  return `${sentence(folderName(dir))} does not build. Pick it at the top of the page to see why.`;
}

/** The kustomizations that no other one uses. */
export function unusedFolders(workspace: Pick<Workspace, 'files'>): string[] {
  const layers = allReferences(workspace).filter(({ isLayer, path, dir }) => isLayer && path !== dir);
  const used = new Set(layers.map(({ path }) => path));
  return kustomizationFolders(workspace).filter((dir) => !used.has(dir));
}
