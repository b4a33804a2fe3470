import { historyOf, summarize } from '../insight/resources.ts';
import type { ResourceSummary } from '../insight/views.ts';
import type { Built, Query } from './protocol.ts';

/** What `BuildClient.ask` can ask. These share a Worker with the build, so the next build waits for them. */
export const QUICK_QUERIES = {
  view,
  history: ({ result }, resourceIndex: number) => historyOf(result, resourceIndex),
} satisfies Record<string, Query>;

export type QuickQueries = typeof QUICK_QUERIES;

/** The part of a result that the page gets unasked. */
export type BuildView = ({ ok: true; yaml: string } | { ok: false; error: { message: string } }) & {
  warnings: string[];
  resources: ResourceSummary[];
};

function view({ result }: Built): BuildView {
  const { warnings } = result;
  return result.ok
    ? { ok: true, yaml: result.yaml, warnings, resources: summarize(result) }
    : { ok: false, error: { message: result.error.message }, warnings, resources: [] };
}
