import type { BuildResult } from '../engine/build.ts';
import type { HistoryEntry, ResourceSummary } from './views.ts';

/** The resources of a build, in output order. */
export function summarize(_result: BuildResult): ResourceSummary[] {
  return [];
}

/** What made the resource at this position of the output, then each step that changed it. */
export function historyOf(_result: BuildResult, _index: number): HistoryEntry[] {
  return [];
}
