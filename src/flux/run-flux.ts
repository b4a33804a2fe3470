import { topFolder, type BuiltTop, type FluxRequest } from '../engine/index.ts';
import { inStage } from './errors.ts';
import { kustomizationFor } from './kustomization.ts';
import { addOwnerLabels, setCommonMetadata } from './metadata.ts';
import { readFluxObject } from './object.ts';
import { rereadObjects } from './reread.ts';
import { rewriteSecrets } from './secrets.ts';
import { substituteVariables } from './substitute.ts';

/** Flux edits the folder's kustomization, lets kustomize build it, and then changes the result. */
export function runFlux({ build, dir, flux, buildFolder }: FluxRequest): BuiltTop {
  const object = readFluxObject(build, flux);
  const folder = topFolder(build, dir, false);
  const file = kustomizationFor({ build, folder }, object);
  const built = inStage('build', 'kustomize build failed', () => buildFolder(folder, file));
  substituteVariables(built, object);
  addOwnerLabels(built, object);
  rewriteSecrets(built, object);
  const complete = rereadObjects(built, object);
  setCommonMetadata(complete, object);
  return complete;
}
