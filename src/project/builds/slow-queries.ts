import {
  checkExpectation,
  compareFolders,
  compareWithout,
  componentsOf,
  questionStatuses,
  releaseDiff,
  releaseGroups,
  withOriginals,
  type Originals,
} from '../../analysis/index.ts';
import { getOrCreate, sortedBy } from '../../base/index.ts';
import { checkBuild } from '../../cluster/index.ts';
import { judge, judgeExercise, writeLesson, type Lesson, type MakingWorkspace } from '../../course/index.ts';
import { explainRefusals } from '../../diagnostics/cluster/index.ts';
import {
  explainResult,
  ShrinkSession,
  UpdateSession,
  type UpdateOptions,
  type ExplainOptions,
  type Explanation,
  type ShrinkProgress,
  type Symptom,
} from '../../diagnostics/index.ts';
import type { BuildResult } from '../../engine/index.ts';
import { verdictOf } from '../../exchange/index.ts';
import { deltaBetween, type Release } from '../../model/index.ts';
import type { Built, Query } from './builds.ts';
import { diffWorkspaces } from './diff/diff-builds.ts';
import { LANGUAGE_QUERIES } from './language-queries.ts';

/** What `BuildClient.askSlow` can ask. These run in the second Worker, which an edit kills if it is busy. */
export const SLOW_QUERIES = {
  explain,
  clusterCoverage,
  questions: ({ workspace, result }) => questionStatuses(workspace, result),
  releaseGroups: ({ workspace, builder }, compared?: readonly Release[]) => releaseGroups(workspace, builder, compared),
  releaseDiff: ({ workspace, builder }, from: Release, to: Release) => releaseDiff(workspace, builder, from, to),
  expectation: ({ result, builder }) => checkExpectation(result, builder),
  compareFolders: ({ workspace, builder }, left: string, right: string) =>
    compareFolders(workspace, builder, left, right),
  compareEdits: ({ workspace, builder }, originals: Originals) =>
    diffWorkspaces({ before: withOriginals(workspace, originals), after: workspace }, builder, {
      also: workspace,
      masksSecrets: false,
    }),
  components: ({ result }) => componentsOf(result),
  compareWithout: ({ result, builder }, keys: string[]) => compareWithout(result, builder, keys),
  judge: ({ workspace, builder }, lesson: Lesson) => judge(lesson, workspace, builder),
  judgeExercise: ({ workspace, builder }, originals: Originals) => judgeExercise(workspace, originals, builder),
  /** The id only lets the page tell which build an answer is for. */
  writeLesson: ({ workspace, builder }, _resultId: number) => writeLesson(workspace as MakingWorkspace, builder),
  verdict: ({ workspace, builder }) => verdictOf(workspace, builder),
  shrink,
  updateAll,
  ...LANGUAGE_QUERIES,
} satisfies Record<string, Query>;

export async function loadCheckQueries() {
  return (await import('./check-queries.ts')).CHECK_QUERIES;
}

export type SlowQueries = typeof SLOW_QUERIES & Awaited<ReturnType<typeof loadCheckQueries>>;

export interface ExplainQuery extends ExplainOptions {
  /** With these, it also says what a cluster would refuse that has the output of the workspace as it was opened. */
  originals?: Originals;
}

/** Each fix is sent as a delta. A whole workspace would copy every file to the page. */
function explain(built: Built, { originals, fixes = true }: ExplainQuery = {}) {
  const { workspace, result, builder } = built;
  const own = explainResult(workspace, result, builder, { fixes });
  const refusals =
    originals && result.ok
      ? explainRefusals(result, builder, { fixes, before: buildAsOpened(built, originals) }).explanations
      : [];
  const all = sortedBy(
    [...own.filter((each) => !isRepeatedBy(refusals, each)), ...refusals],
    ({ refused, severity }) => (!refused ? 1 : severity === 'note' ? 2 : 0),
  );
  return all.map((explanation) => ({
    ...explanation,
    fixes: explanation.fixes.map(({ workspace: fixed, ...fix }) => ({
      ...fix,
      changes: deltaBetween(workspace.files, fixed),
    })),
  }));
}

/** This warning guesses at what the refusal knows, and has the same fix. */
function isRepeatedBy(refusals: Explanation[], { code, places }: Explanation): boolean {
  const isAtPlace = ({ code: other, places: [blamed] }: Explanation) =>
    other === 'cluster-conflict' &&
    places.some(({ file, line, endLine }) => file === blamed?.file && line <= blamed.line && blamed.line <= endLine);
  return code === 'merge-keeps-both' && refusals.some(isAtPlace);
}

function clusterCoverage(built: Built, originals: Originals) {
  const { kubernetesVersion, notChecked } = checkBuild(built.result, buildAsOpened(built, originals));
  return { kubernetesVersion, notChecked: notChecked.map(({ message }) => message) };
}

const openedBuilds = new WeakMap<Built, BuildResult>();

/** Undefined before the first edit. It is built aside, so that the caches stay those of the present files. */
function buildAsOpened(built: Built, originals: Originals): BuildResult | undefined {
  if (originals.length === 0) return undefined;
  return getOrCreate(openedBuilds, built, ({ workspace, builder }) =>
    builder.aside().build(withOriginals(workspace, originals)),
  );
}

const SLICE_MS = 150;
const shrinks = new WeakMap<Built, ShrinkSession>();

/** Starts shrinking if it gets a symptom. Each call works for a short time, and returns the progress. */
function shrink(built: Built, symptom?: Symptom): ShrinkProgress | undefined {
  if (symptom) shrinks.set(built, new ShrinkSession(built.workspace, symptom, built.builder));
  const until = performance.now() + SLICE_MS;
  return shrinks.get(built)?.advance(() => performance.now() < until);
}

const updates = new WeakMap<Built, UpdateSession>();

/** Like `shrink`: it starts if it gets options. The updated files are sent as a delta. */
function updateAll(built: Built, options?: UpdateOptions) {
  if (options) updates.set(built, new UpdateSession(built.workspace, built.builder.aside(), options));
  const until = performance.now() + SLICE_MS;
  const { builds = 0, update } = updates.get(built)?.advance(() => performance.now() < until) ?? {};
  if (!update) return updates.has(built) ? { builds } : undefined;
  const { workspace, ...summary } = update;
  return { builds, update: { ...summary, delta: deltaBetween(built.workspace.files, workspace) } };
}
