// Adds to each explanation how the same files build on other releases.
import {
  allSteps,
  describeReleases,
  flagsToNeighbours,
  questionStatuses,
  ReleaseBuilder,
  releaseFlagFacts,
  resultsAgree,
  threadsOfFlags,
} from '../analysis/index.ts';
import { traceOf, type BuildResult, type Engine } from '../engine/index.ts';
import {
  isRelease,
  NEWEST_RELEASE,
  RELEASES,
  releasesAfterRegressions,
  type Release,
  type Workspace,
} from '../model/index.ts';
import type { Explanation, Fix } from './explanation.ts';

/**
 * Explanations wait for these builds, so they stop once they may have made this many changes to resources: one or two
 * seconds. The Releases panel and a reply have no such limit.
 */
const MOST_CHANGES = 60_000;

export function withReleaseAdvice(explanations: Explanation[], result: BuildResult, engine: Engine): Explanation[] {
  const { workspace, layer } = traceOf(result);
  const { release = NEWEST_RELEASE } = workspace;
  if (!isRelease(release)) return explanations;
  const cost = RELEASES.length * allSteps(layer).reduce((sum, { changes }) => sum + changes.length, 0);
  let left = MOST_CHANGES;
  const canAfford = (): boolean => (left -= cost) >= 0;
  const withReleases = (fix: Fix): Fix => ({ ...fix, effect: `${fix.effect} ${reachOfFix(fix, engine).works}` });
  return explanations.map((explanation) => ({
    ...(explanation.severity === 'error' && canAfford()
      ? withWhereItBuilds(explanation, workspace, release, engine)
      : explanation),
    fixes: explanation.fixes.map((fix) => (canAfford() ? withReleases(fix) : fix)),
  }));
}

/** Such as "This builds on 5.0.4 and older. Since 5.1.0, components run after generators." */
function withWhereItBuilds(error: Explanation, workspace: Workspace, release: Release, engine: Engine): Explanation {
  const runs = new ReleaseBuilder(workspace, engine).runs();
  const building = runs.filter(({ result }) => result.ok).flatMap(({ releases }) => releases);
  if (building.length === 0) return error;
  const own = runs.findIndex(({ releases }) => releases.includes(release));
  const changes = flagsToNeighbours(
    runs,
    own,
    ({ result }) => result.ok,
    (run) => run.causes(),
  );
  const sentences = changes.map((name) => releaseFlagFacts(name).sentence);
  return {
    ...error,
    details: [...error.details, [`This builds on ${describeReleases(building)}.`, ...sentences].join(' ')],
    upstream: threadsOfFlags(changes, release),
  };
}

/**
 * A release can have a fault that a later one took back. Then the first fix is to leave that release, because an edit
 * that works around the fault may fail on all others.
 */
export function withWayOutOfRegression(error: Explanation, workspace: Workspace, engine: Engine): Explanation {
  const { release = NEWEST_RELEASE } = workspace;
  if (!isRelease(release)) return error;
  const mended = releasesAfterRegressions(release)
    .map((later) => ({ ...workspace, release: later }))
    .find((upgraded) => engine.aside().build(upgraded).ok);
  if (!mended) return error;
  const upgrade = {
    title: `Build with ${mended.release}`,
    effect: 'The build passes.',
    alsoChanges: [],
    workspace: mended,
  };
  return { ...error, fixes: [upgrade, ...error.fixes.filter((fix) => fix.workspace.release !== mended.release)] };
}

/** Where a fix works and where it does not, a sentence each. */
export interface FixReach {
  works: string;
  fails?: string;
}

/** A fix works where its build gets as far, and meets the same questions, as on the release that it was proved on. */
export function reachOfFix(
  { workspace }: Pick<Fix, 'workspace'>,
  engine: Engine,
  compared?: readonly Release[],
): FixReach {
  const { release = NEWEST_RELEASE } = workspace;
  const runs = new ReleaseBuilder(workspace, engine).runs(compared);
  const own = runs.find(({ releases }) => releases.some((each) => each === release)) ?? runs[0]!;
  const metIn = (result: BuildResult) => questionStatuses(workspace, result).map(({ isMet }) => isMet);
  const wanted = runs.length > 1 ? metIn(own.result) : [];
  const isAsGood = (result: BuildResult): boolean =>
    resultsAgree(result, own.result) || (result.ok && metIn(result).every((isMet, at) => isMet || !wanted[at]));
  const working = runs.filter(({ result }) => isAsGood(result)).flatMap(({ releases }) => releases);
  const failing = runs.flatMap(({ releases }) => releases).filter((each) => !working.includes(each));
  return {
    works: `It ${own.result.ok ? 'works' : 'gets this far'} on ${describeReleases(working)}.`,
    ...(failing.length > 0 && { fails: `It fails on ${describeReleases(failing)}.` }),
  };
}
