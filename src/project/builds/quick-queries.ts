import { layersOfLines, resourceHistory } from '../../analysis/index.ts';
import { keyPhraseOf } from '../../diagnostics/index.ts';
import type { Built, Query } from './builds.ts';
import { nextOutputDelta, type OutputDelta } from './output-delta.ts';

/** The quick queries that the first screen needs. Their code is downloaded before the first output. */
export const QUICK_QUERIES = {
  view,
  history: ({ result }, resourceIndex: number) => resourceHistory(result, resourceIndex),
  layers: ({ result }, firstLine: number, count: number) => layersOfLines(result, firstLine, count),
} satisfies Record<string, Query>;

export async function loadInspectionQueries() {
  return (await import('./inspection-queries.ts')).INSPECTION_QUERIES;
}

/** What `BuildClient.ask` can ask. These share a Worker with the build, so the next build waits for them. */
export type QuickQueries = typeof QUICK_QUERIES & Awaited<ReturnType<typeof loadInspectionQueries>>;

/** The part of a result that the page gets after every build. */
export type BuildView = PassedView | FailedView;

interface PassedView {
  ok: true;
  output: OutputDelta;
  warnings: string[];
}

export interface FailedView {
  ok: false;
  error: { message: string };
  /** Absent if the error is a refusal of ours, which kustomize would not print. */
  keyPhrase?: string | undefined;
  warnings: string[];
}

function view(built: Built): BuildView {
  const { result } = built;
  const { warnings } = result;
  return result.ok
    ? { ok: true, output: nextOutputDelta(built), warnings }
    : { ok: false, error: { message: result.error.message }, keyPhrase: keyPhraseOf(result), warnings };
}
