import type { Place } from '../../base/index.ts';
import { baseName, joinPath, parentOf, pathIn, workspacePath } from '../../go/index.ts';
import { KUSTOMIZATION_FILE_NAMES, type Workspace } from '../../model/index.ts';
import { fluxReferencesOf, type FluxFiles } from './flux-references.ts';
import type { NamedChart } from './named-charts.ts';
import { ReferenceWalker, type PathReference } from './walker.ts';

export type { PathReference } from './walker.ts';

export interface Reference {
  /** From the workspace's root, which is ".". */
  path: string;
  from: Place;
  exists: boolean;
}

type Files = Pick<Workspace, 'files' | 'folders' | 'remotes'>;

/** Every path that a kustomization or plugin config names, also when the build fails. A URL counts once fetched. */
export function references(workspace: Workspace): Reference[] {
  return allReferences(workspace).flatMap(({ path, range: { file, line, column }, exists, chart }) =>
    path === undefined || chart === 'file' ? [] : [{ path, from: { file, line, column }, exists }],
  );
}

/** The references of every kustomization in the workspace, whether or not a build reaches it. */
export function allReferences(workspace: Files): PathReference[] {
  const walker = new ReferenceWalker(workspace);
  return kustomizationFolders(workspace).flatMap((dir) => walker.referencesOf(dir));
}

/** The references of the kustomization in `dir`, and of every layer that it includes, also through Flux. */
export function referencesFrom(workspace: FluxFiles, dir: string): PathReference[] {
  const walker = new ReferenceWalker(workspace);
  const folders = new Set([workspacePath(joinPath('/', dir))]);
  const found: PathReference[] = [];
  for (const folder of folders) {
    for (const reference of [...walker.referencesOf(folder), ...fluxReferencesOf(workspace, folder, walker)]) {
      found.push(reference);
      if (reference.isLayer && reference.path) folders.add(reference.path);
    }
  }
  return found;
}

/** The charts that the kustomizations name. Unlike the references, it has the charts that are not there. */
export function allCharts(workspace: Files): NamedChart[] {
  const walker = new ReferenceWalker(workspace);
  return kustomizationFolders(workspace).flatMap((dir) => walker.chartsOf(dir));
}

/** The same, for the kustomization in `dir` and every layer that it includes. */
export function chartsFrom(workspace: Files, dir: string): NamedChart[] {
  const walker = new ReferenceWalker(workspace);
  const layers = referencesFrom(workspace, dir).flatMap(({ isLayer, path }) => (isLayer && path ? path : []));
  return [...new Set([pathIn(dir), ...layers])].flatMap((layer) => walker.chartsOf(layer));
}

export function kustomizationFolders({ files }: Files): string[] {
  const folders = Object.keys(files)
    .filter(isKustomizationFile)
    .map((path) => workspacePath(parentOf(joinPath('/', path))));
  return [...new Set(folders)];
}

export function isKustomizationFile(path: string): boolean {
  return KUSTOMIZATION_FILE_NAMES.some((name) => name === baseName(path));
}
