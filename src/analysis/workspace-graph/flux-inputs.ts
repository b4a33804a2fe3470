// The paths that a Flux build reads, and that no kustomization names.
import { FOLDER, treeOf, type FileSource } from '../../engine/index.ts';
import { pathsFoundByFlux } from '../../flux/index.ts';
import { joinPath, pathIn } from '../../go/index.ts';
import type { FluxReference, Workspace } from '../../model/index.ts';
import { sourceOf } from '../../yaml/index.ts';
import { fluxKustomizationsIn, type FluxKustomization } from './delivery.ts';
import { ReferenceWalker } from './walker.ts';

/** Its own file, its components, and what it finds in the folder. The paths are from the tree's root. */
export function fluxInputs(
  tree: FileSource,
  dir: string,
  flux: FluxReference,
  walker = new ReferenceWalker({ files: {} }, tree),
): string[] {
  const entries = walker.referencesOf(pathIn(dir)).flatMap(({ path }) => (path ? joinPath('/', path) : []));
  const components = fluxKustomizationAt(tree, flux)?.components ?? [];
  return [
    flux.file,
    ...components.map((component) => joinPath(dir, component)),
    ...pathsFoundByFlux(tree, joinPath('/', dir), entries),
  ].map((path) => pathIn(path));
}

/** The same for a workspace. It is empty without `flux`. */
export function fluxInputsOf(workspace: Workspace): string[] {
  return workspace.flux ? fluxInputs(treeOf(workspace), workspace.dir, workspace.flux) : [];
}

/** The one that builds this workspace. */
export function fluxKustomizationOf(workspace: Workspace): FluxKustomization | undefined {
  return workspace.flux && fluxKustomizationAt(treeOf(workspace), workspace.flux);
}

export function fluxKustomizationAt(tree: FileSource, { file, name }: FluxReference): FluxKustomization | undefined {
  const content = tree.at(joinPath('/', file));
  if (content === undefined || content === FOLDER) return undefined;
  return fluxKustomizationsIn(sourceOf(file, content)).find((each) => each.name === name);
}
