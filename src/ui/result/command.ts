import type { Workspace } from '../../engine/workspace.ts';

/** The command that builds the same folder with the real kustomize, safe to paste into a shell. */
export function buildCommand({ dir, loadRestrictor }: Pick<Workspace, 'dir' | 'loadRestrictor'>): string {
  const path = dir.startsWith('-') ? `./${dir}` : dir;
  const argument = /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
  return `kustomize build ${loadRestrictor === 'none' ? '--load-restrictor LoadRestrictionsNone ' : ''}${argument}`;
}
