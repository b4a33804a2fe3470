// The public functions that a plain build does not need. Those that build give the engine Helm and Flux.
import { compareReleases as compareWith, type ReleaseRun } from '../analysis/index.ts';
import { checkBuild, type ClusterFinding, type ClusterReport } from '../cluster/index.ts';
import {
  explainResult,
  updateDeprecated as updateWith,
  type ExplainOptions,
  type Explanation,
  type Update,
  type UpdateOptions,
} from '../diagnostics/index.ts';
import { Engine, treeOf } from '../engine/index.ts';
import { readReport as readWith } from '../exchange/report/index.ts';
import { SecretReplacer, type FoundSecret } from '../exchange/secrets/index.ts';
import { runFlux } from '../flux/index.ts';
import { renderChart } from '../helm/index.ts';
import type { Workspace } from '../model/index.ts';
import {
  checkRepository as checkWith,
  diffWorkspaces,
  type DiffedFiles,
  type RepositoryDiff,
  findBuilds as findIn,
  Repository,
  seededRunner,
  type BuildSettings,
  type CheckOptions,
  type CheckReport,
  type FoundBuilds,
} from '../project/builds/index.ts';

export { references } from '../analysis/index.ts';
export { fromLink, toLink } from '../exchange/index.ts';

/** Why the build fails, or what may be wrong in a build that passes. Each fix is proved by building again. */
export function explain(workspace: Workspace, options: ExplainOptions = {}): Explanation[] {
  const engine = comparingEngine();
  return explainResult(workspace, engine.build(workspace), engine, options);
}

/** What an API server would refuse in the output. `before` is the workspace whose output the cluster already has. */
export function checkCluster(workspace: Workspace, options: { before?: Workspace } = {}): ClusterFinding[] {
  return clusterReport(workspace, options).findings;
}

/** The findings of `checkCluster`, with what was not checked and the Kubernetes version that they speak for. */
export function clusterReport(workspace: Workspace, { before }: { before?: Workspace } = {}): ClusterReport {
  const engine = comparingEngine();
  return checkBuild(engine.build(workspace), before && engine.build(before));
}

/** Builds on every recorded release. Newest first. */
export function compareReleases(workspace: Workspace): ReleaseRun[] {
  return compareWith(workspace, comparingEngine());
}

/** Rewrites each deprecated field for which the output of every build is proved to stay identical. */
export function updateDeprecated(workspace: Workspace, options: Pick<UpdateOptions, 'skipFailing'> = {}): Update {
  return updateWith(workspace, comparingEngine(), options);
}

/**
 * Reads the files, the folder to build, the release and what the reporter says happened from an issue, a question or a
 * terminal transcript. A script in it is read, never run. Throws an `ImportError` whose message names the cause.
 */
export function readReport(text: string): Workspace {
  return readWith(text, comparingEngine());
}

/** The kustomizations that no other takes in, and the folders that Flux Kustomizations name. */
export function findBuilds(workspace: Pick<Workspace, 'files' | 'folders' | 'remotes'>): FoundBuilds {
  return findIn(treeOf(workspace), { remotes: workspace.remotes });
}

/** Runs every build of a repository, and gives each finding once. Secrets are masked. */
export function checkRepository(
  workspace: Pick<Workspace, 'files' | 'folders'> & BuildSettings,
  options: CheckOptions = {},
): CheckReport {
  return checkWith(new Repository(treeOf(workspace), workspace), comparingEngine, options);
}

/** What the change from one set of files to another does to every build. Secret values are masked. */
export function diff(before: DiffedFiles, after: DiffedFiles): RepositoryDiff {
  return diffWorkspaces({ before, after }, comparingEngine());
}

export function findSecrets(workspace: Workspace): FoundSecret[] {
  return new SecretReplacer([workspace], comparingEngine()).list([workspace]);
}

/** A copy with stand-ins for every secret but those whose `id` is in `keep`. */
export function replaceSecrets(workspace: Workspace, { keep = [] }: { keep?: readonly number[] } = {}): Workspace {
  return new SecretReplacer([workspace], comparingEngine()).replace(workspace, keep);
}

/** In all its builds a chart makes the same random values, so that these are no difference between two of them. */
function comparingEngine(): Engine {
  return new Engine(seededRunner(renderChart), runFlux);
}
