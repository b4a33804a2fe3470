import {
  askForAddition,
  askForResource,
  askForValue,
  chartLines,
  describeLine,
  fieldGroupsAtLine,
  findResources,
  indexOfResource,
  inputEffectOf,
  manifestsIn,
  questionsAtLine,
  resourceRefs,
  stepDetail,
  stepRows,
  type ResourceRef,
} from '../../analysis/index.ts';
import { treeOf } from '../../engine/index.ts';
import type { FieldPath } from '../../model/index.ts';
import type { Built, Query } from './builds.ts';
import { findBuilds } from './repository/find-builds.ts';

/**
 * The quick queries that the first screen does not need. One that calls `traceOf` costs a whole build, so `BuildClient`
 * keeps it until a pause in typing.
 */
export const INSPECTION_QUERIES = {
  origins: ({ result }, line: number, limit: number) => describeLine(result, line, limit),
  chartLines: ({ result }, firstLine: number, count: number) => chartLines(result, firstLine, count),
  inputEffect: ({ result }, file: string, line: number) => inputEffectOf(result, file, line),
  findResources: ({ result }, filter: string, limit: number) => findResources(result, filter, limit),
  steps,
  fluxBuilds,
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

/** For the folder picker. */
function fluxBuilds({ workspace }: Built) {
  const withFlux = new Set(manifestsIn(workspace, 'flux').map(({ file }) => file));
  if (withFlux.size === 0) return [];
  const { builds } = findBuilds(treeOf(workspace), {
    remotes: workspace.remotes,
    mayNameFolders: (path) => withFlux.has(path),
  });
  return builds.flatMap(({ dir, flux }) => (flux ? { dir, flux } : []));
}

/** `found` is the resource `only` as it is in this build. If it is gone, the rows are those of all resources. */
function steps({ result }: Built, only: ResourceRef | undefined) {
  const index = only && indexOfResource(result, only);
  const found = index === undefined ? undefined : resourceRefs(result)[index];
  return { rows: stepRows(result, found && index), found };
}
