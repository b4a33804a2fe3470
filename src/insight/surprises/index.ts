import type { Trace } from '../../engine/trace/trace.ts';
import type { Finding } from '../finding.ts';
import { mergeAddsNoHash } from './merge-adds-no-hash.ts';

/** Looks for one kind of surprise in a build that passes. */
export interface Detector {
  readonly severity: 'warning' | 'note';
  readonly detect: (trace: Trace) => Finding[];
}

export const DETECTORS: readonly Detector[] = [{ severity: 'warning', detect: mergeAddsNoHash }];
