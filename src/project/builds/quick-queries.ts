import {
  askForAddition,
  askForResource,
  askForValue,
  describeLine,
  fieldGroupsAtLine,
  findResources,
  indexOfResource,
  inputEffectOf,
  layersOfLines,
  questionsAtLine,
  resourceHistory,
  resourceRefs,
  stepDetail,
  stepRows,
  summarizeResources,
  type ResourceRef,
  type ResourceSummary,
} from '../../analysis/index.ts';
import { pack, type PackedText } from '../../base/index.ts';
import { keyPhraseOf } from '../../diagnostics/index.ts';
import type { FieldPath } from '../../model/index.ts';
import type { Built, Query } from './builds.ts';

/** What `BuildClient.ask` can ask. These share a Worker with the build, so the next build waits for them. */
export const QUICK_QUERIES = {
  view,
  history: ({ result }, resourceIndex: number) => resourceHistory(result, resourceIndex),
  origins: ({ result }, line: number, limit: number) => describeLine(result, line, limit),
  layers: ({ result }, firstLine: number, count: number) => layersOfLines(result, firstLine, count),
  inputEffect: ({ result }, file: string, line: number) => inputEffectOf(result, file, line),
  findResources: ({ result }, filter: string, limit: number) => findResources(result, filter, limit),
  steps,
  stepDetail: ({ result }, id: number, only: ResourceRef | undefined, limit: number) =>
    stepDetail(result, id, only && indexOfResource(result, only), limit),
  questionsAtLine: ({ result }, line: number) => questionsAtLine(result, line),
  fieldGroupsAtLine: ({ result }, line: number) => fieldGroupsAtLine(result, line),
  askForValue: ({ result }, line: number, typed: string) => askForValue(result, line, typed),
  askForAddition: ({ result }, line: number, path: FieldPath, typed: string) =>
    askForAddition(result, line, path, typed),
  askForResource: ({ result }, kind: string, name: string, hasHash: boolean) =>
    askForResource(result, kind, name, hasHash),
} satisfies Record<string, Query>;

export type QuickQueries = typeof QUICK_QUERIES;

/** The part of a result that the page gets after every build. */
export type BuildView = (
  | { ok: true; output: PackedText; buildMs: number }
  | { ok: false; error: { message: string }; keyPhrase?: string | undefined }
) & {
  warnings: string[];
  resources: ResourceSummary[];
};

function view({ result, buildMs }: Built): BuildView {
  const { warnings } = result;
  return result.ok
    ? { ok: true, output: pack(result.yaml), buildMs, warnings, resources: summarizeResources(result) }
    : { ok: false, error: { message: result.error.message }, keyPhrase: keyPhraseOf(result), warnings, resources: [] };
}

/** `found` is the resource `only` as it is in this build. If it is gone, the rows are those of all resources. */
function steps({ result }: Built, only: ResourceRef | undefined) {
  const index = only && indexOfResource(result, only);
  const found = index === undefined ? undefined : resourceRefs(result)[index];
  return { rows: stepRows(result, found && index), found };
}
