// How kustomize calls Helm, as far as its errors show it.
import { joinPath } from '../../go/index.ts';
import type { ChartRequest } from '../../helm/index.ts';

/** kustomize adds a random number to this name. */
export const HELM_TEMP_FOLDER = '/tmp/kustomize-helm';

export type HelmFlags = Omit<ChartRequest, 'version' | 'files' | 'values'>;

export interface HelmCommand extends HelmFlags {
  /** The chart's name in the kustomization. */
  readonly name: string;
  /** Of the additional values files. */
  readonly paths: readonly string[];
}

/** The file in which kustomize hands over the first values. */
export function valuesCopyOf(chartName: string): string {
  return joinPath(HELM_TEMP_FOLDER, `${chartName}-kustomize-values.yaml`);
}
