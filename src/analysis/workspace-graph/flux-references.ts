// The paths that a Flux build reads, and that no kustomization names.
import { FOLDER, treeOf, type FileSource } from '../../engine/index.ts';
import { pathsFoundByFlux } from '../../flux/folder/index.ts';
import { joinPath, pathIn, relativePath } from '../../go/index.ts';
import type { FluxReference, Workspace } from '../../model/index.ts';
import { rangeOf, sourceOf } from '../../yaml/index.ts';
import { fluxKustomizationsIn, type FluxKustomization } from './delivery.ts';
import { ReferenceWalker, type PathReference } from './walker.ts';

/**
 * Its own file, its components, and what it finds in the folder, as if a kustomization in `dir` named them. What no
 * line names has an empty span at `spec.path`.
 */
export function fluxReferences(
  tree: FileSource,
  dir: string,
  flux: FluxReference,
  walker: ReferenceWalker,
  object = fluxKustomizationAt(tree, flux),
): PathReference[] {
  const start = object
    ? { ...object.span, end: object.span.start }
    : { source: { file: flux.file, text: '' }, start: 0, end: 0 };
  const reference = (field: string, target: string, span = start): PathReference => {
    const entry = tree.at(joinPath('/', target));
    return {
      path: pathIn(target),
      exists: entry !== undefined,
      written: relativePath(dir, target),
      span,
      range: rangeOf(span),
      field,
      kustomization: pathIn(flux.file),
      dir: pathIn(dir),
      isFolder: entry === FOLDER,
      isLayer: entry === FOLDER,
      isComponent: field === 'components',
      isRemote: false,
    };
  };
  const entries = walker.referencesOf(pathIn(dir)).flatMap(({ path }) => (path ? joinPath('/', path) : []));
  const { resources, ignoreFiles } = pathsFoundByFlux(tree, joinPath('/', dir), entries);
  return [
    ...resources.map((path) => reference('resources', path)),
    ...(object?.components ?? []).map(({ value, span }) => reference('components', joinPath(dir, value), span)),
    ...[flux.file, ...ignoreFiles].map((path) => reference('flux', path)),
  ];
}

/** The same for a workspace. It is empty unless Flux builds `dir`. */
export function fluxReferencesOf(
  workspace: FluxFiles,
  dir: string,
  walker = new ReferenceWalker(workspace),
): PathReference[] {
  const { flux } = workspace;
  return flux && pathIn(dir) === pathIn(workspace.dir ?? '')
    ? fluxReferences(treeOf(workspace), dir, flux, walker)
    : [];
}

export type FluxFiles = Pick<Workspace, 'files' | 'folders' | 'remotes' | 'flux'> & { dir?: string };

/** The one that builds this workspace. */
export function fluxKustomizationOf(workspace: Workspace): FluxKustomization | undefined {
  return workspace.flux && fluxKustomizationAt(treeOf(workspace), workspace.flux);
}

export function fluxKustomizationAt(tree: FileSource, { file, name }: FluxReference): FluxKustomization | undefined {
  const content = tree.at(joinPath('/', file));
  if (content === undefined || content === FOLDER) return undefined;
  return fluxKustomizationsIn(sourceOf(file, content)).find((each) => each.name === name);
}
