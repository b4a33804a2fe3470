import type { BuildResult } from '../engine/build.ts';
import { describeLine, layersOfLines } from '../insight/origins/describe.ts';
import { fateOf } from '../insight/origins/fate.ts';
import { findResources, historyOf, resourceNames, summarize } from '../insight/resources.ts';
import { stepDetail, stepRows } from '../insight/step-tree.ts';
import type { ResourceSummary } from '../insight/views.ts';
import { pack, type PackedText } from './packed-text.ts';
import type { Built, Query } from './protocol.ts';

/** What `BuildClient.ask` can ask. These share a Worker with the build, so the next build waits for them. */
export const QUICK_QUERIES = {
  view,
  history: ({ result }, resourceIndex: number) => historyOf(result, resourceIndex),
  origins: ({ result }, line: number, limit: number) => describeLine(result, line, limit),
  layers: ({ result }, firstLine: number, count: number) => layersOfLines(result, firstLine, count),
  fate: ({ result }, file: string, line: number) => fateOf(result, file, line),
  findResources: ({ result }, filter: string, limit: number) => findResources(result, filter, limit),
  steps: ({ result }, resource: string | undefined) => stepRows(result, positionOf(result, resource)),
  stepDetail: ({ result }, id: number, resource: string | undefined, limit: number) =>
    stepDetail(result, id, positionOf(result, resource), limit),
} satisfies Record<string, Query>;

export type QuickQueries = typeof QUICK_QUERIES;

/** The part of a result that the page gets unasked. */
export type BuildView = (
  { ok: true; output: PackedText; buildMs: number } | { ok: false; error: { message: string } }
) & {
  warnings: string[];
  resources: ResourceSummary[];
};

function view({ result, buildMs }: Built): BuildView {
  const { warnings } = result;
  return result.ok
    ? { ok: true, output: pack(result.yaml), buildMs, warnings, resources: summarize(result) }
    : { ok: false, error: { message: result.error.message }, warnings, resources: [] };
}

/** A resource is asked for by name, which outlasts an edit. One that is gone is at -1, and no step changed it. */
function positionOf(result: BuildResult, name: string | undefined): number | undefined {
  return name === undefined ? undefined : resourceNames(result).indexOf(name);
}
