// Compares builds of one workspace: two folders, before and after edits, with and without components.
import { getOrCreate, type FileContent } from '../../base/index.ts';
import { traceOf, type BuildResult, type Engine } from '../../engine/index.ts';
import { parentOf, workspacePath } from '../../go/index.ts';
import { withDir, type Step, type Workspace } from '../../model/index.ts';
import { removeNodes } from '../../yaml/index.ts';
import { allSteps } from '../steps/steps.ts';
import { applyEdits } from '../workspace-edits.ts';
import { allReferences, isKustomizationFile, kustomizationFolders } from '../workspace-graph/references.ts';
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

/** What the edits changed in the built folder, and in each folder that they reach and that no other builds on. */
export function compareEdits(
  workspace: Workspace,
  engine: Engine,
  originals: Originals,
): { dir: string; comparison: BuildComparison }[] {
  const before = withOriginals(workspace, originals);
  const references = [...allReferences(before), ...allReferences(workspace)];
  const reached = new Set(
    originals.map(([path]) => (isKustomizationFile(path) ? workspacePath(parentOf(`/${path}`)) : path)),
  );
  for (const path of reached)
    for (const reference of references) if (reference.path === path) reached.add(reference.dir);
  const used = new Set(references.map(({ path }) => path));
  const earlier = engine.aside();
  return kustomizationFolders(workspace)
    .filter((dir) => reached.has(dir) && (dir === workspace.dir || !used.has(dir)))
    .toSorted((left, right) => Number(right === workspace.dir) - Number(left === workspace.dir))
    .map((dir) => ({
      dir,
      comparison: compareBuilds(earlier.build(withDir(before, dir)), engine.build(withDir(workspace, dir))),
    }));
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
