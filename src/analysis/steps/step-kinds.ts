import type { StepKind } from '../../model/index.ts';

export const PATCH_STEPS: readonly StepKind[] = ['patches', 'patchesStrategicMerge', 'patchesJson6902'];

/** These run once, after all the steps that the top kustomization asks for. */
export const CLOSING_STEPS: readonly StepKind[] = [
  'hash',
  'nameReferences',
  'vars',
  'localConfig',
  'sort',
  'buildMetadata',
  'cleanUp',
  'postBuild',
  'fluxLabels',
  'fluxSecrets',
  'fluxObjects',
  'commonMetadata',
];
