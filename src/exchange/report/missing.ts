import { joinPath } from '../../engine/files/paths.ts';
import type { Place, Workspace } from '../../engine/workspace.ts';
import { kustomizationFolders, referencesFrom } from '../../insight/references/index.ts';
import { isFolderName, LAYER_FIELDS } from './fit.ts';

export interface MissingFile {
  path: string;
  from: Place;
  /** The least that lets the build go on. */
  content: string;
}

/** The files that the build names and the workspace lacks. For a missing base, its kustomization. */
export function missingFiles(workspace: Workspace): MissingFile[] {
  const layers = new Set(kustomizationFolders(workspace));
  const missing = new Map<string, MissingFile>();
  for (const { path, exists, isLayer, written, field, isComponent, range } of referencesFrom(
    workspace,
    workspace.dir,
  )) {
    if (path === undefined || (exists && (!isLayer || layers.has(path)))) continue;
    const isBase = isLayer || (LAYER_FIELDS.has(field) && isFolderName(written));
    const file = isBase ? joinPath(path, 'kustomization.yaml') : path;
    const kind = isComponent ? 'v1alpha1\nkind: Component' : 'v1beta1\nkind: Kustomization';
    const content = isBase ? `apiVersion: kustomize.config.k8s.io/${kind}\nresources: []\n` : '';
    if (!missing.has(file)) missing.set(file, { path: file, from: range, content });
  }
  return [...missing.values()];
}
