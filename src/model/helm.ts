import { toBase64 } from '../base/index.ts';
import type { ReleaseFlags } from './release-flags.ts';

/** Newest first. */
export const HELM_VERSIONS = ['4.2.0', '3.19.0'] as const;

export type HelmVersion = (typeof HELM_VERSIONS)[number];

export function isHelmVersion(name: unknown): name is HelmVersion {
  return HELM_VERSIONS.some((version) => version === name);
}

/** The newest Helm that a release of kustomize can run. */
export function helmFor(flags: ReleaseFlags): HelmVersion {
  return flags['helm-4'] ? '4.2.0' : '3.19.0';
}

/** Decides the passwords, keys and dates that charts make. It is never stored or shared. */
export interface ChartSeed {
  readonly secret: string;
  /** Milliseconds since 1970. */
  readonly time: number;
}

/** For the engine's hosts. The engine itself has no randomness and no clock. */
export function newChartSeed(): ChartSeed {
  return { secret: toBase64(crypto.getRandomValues(new Uint8Array(32))), time: Date.now() };
}
