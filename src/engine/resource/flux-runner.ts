// How Flux drives the engine. The host hands `flux/` in, so that only a build that needs it downloads it.
import type { FluxReference } from '../../model/index.ts';
import type { KustomizationFile } from '../files/kustomization.ts';
import type { Folder } from '../files/read-context.ts';
import type { Accumulator } from './accumulator.ts';
import type { BuildContext, LayerContext } from './build-context.ts';
import type { Slot } from './resource-set.ts';

export type FluxRunner = (request: FluxRequest) => BuiltTop;

export interface FluxRequest {
  readonly build: BuildContext;
  readonly dir: string;
  readonly flux: FluxReference;
  readonly buildFolder: BuildFolder;
}

/** Runs kustomize on the top folder. `file` takes the place of the folder's own kustomization. */
export type BuildFolder = (folder: Folder, file?: KustomizationFile) => BuiltTop;

/** A build that only remains to be printed. */
export interface BuiltTop {
  readonly context: LayerContext;
  readonly accumulator: Accumulator;
  readonly ordered: readonly Slot[];
}
