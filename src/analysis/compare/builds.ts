// Compares builds of one workspace: two folders, or with and without components.
import { getOrCreate, type FileContent } from '../../base/index.ts';
import { traceOf, type BuildResult, type Engine } from '../../engine/index.ts';
import { withDir, type Step, type Workspace } from '../../model/index.ts';
import { removeNodes } from '../../yaml/index.ts';
import { allSteps } from '../steps/steps.ts';
import { applyEdits } from '../workspace-edits.ts';
import { BY_ORIGIN, comparedOutput, compareResources, type Comparison } from './resources.ts';

export type BuildComparison = Comparison | { failures: [left: string | undefined, right: string | undefined] };

const LONGEST_ERROR = 1000;

export function compareFolders(workspace: Workspace, engine: Engine, left: string, right: string): BuildComparison {
  return compareBuilds(engine.build(withDir(workspace, left)), engine.build(withDir(workspace, right)));
}

/** What each changed file held when the workspace was opened; undefined for a new one. */
export type Originals = [path: string, content: FileContent | undefined][];

/** The workspace with its files as they were opened. */
export function withOriginals(workspace: Workspace, originals: Originals): Workspace {
  const merged = new Map<string, FileContent | undefined>([...Object.entries(workspace.files), ...originals]);
  const files = [...merged].filter((file): file is [string, FileContent] => file[1] !== undefined);
  return { ...workspace, files: Object.fromEntries(files) };
}

export interface ComponentEntry {
  /** The key of its step, which stays the same when the files are edited. */
  key: string;
  layer: string;
  path: string;
}

export function componentsOf(result: BuildResult): ComponentEntry[] {
  return [...componentSteps(result)].map(([key, [step]]) => ({
    key,
    layer: step?.layer ?? '',
    path: step?.subject ?? '',
  }));
}

/** The build, against the same build with some `components` entries left out of a copy of the files. */
export function compareWithout(
  result: BuildResult,
  engine: Engine,
  keys: string[],
): { comparison: BuildComparison; yaml: string | undefined } {
  const { workspace } = traceOf(result);
  const steps = componentSteps(result);
  const entries = new Set(keys.flatMap((key) => steps.get(key) ?? []).map(({ node }) => node));
  const without = engine.build(applyEdits(workspace, removeNodes(...entries)) ?? workspace);
  return { comparison: compareBuilds(result, without), yaml: without.ok ? without.yaml : undefined };
}

function componentSteps(result: BuildResult): Map<string, Step[]> {
  const steps = new Map<string, Step[]>();
  for (const step of allSteps(traceOf(result).layer)) {
    if (step.kind === 'component') getOrCreate(steps, step.key, () => []).push(step);
  }
  return steps;
}

function compareBuilds(left: BuildResult, right: BuildResult): BuildComparison {
  if (left.ok && right.ok)
    return compareResources(comparedOutput(traceOf(left)), comparedOutput(traceOf(right)), BY_ORIGIN);
  const errorOf = (result: BuildResult): string | undefined =>
    result.ok ? undefined : result.error.message.slice(-LONGEST_ERROR);
  return { failures: [errorOf(left), errorOf(right)] };
}
