import type { BuildResult, Engine } from '../../engine/index.ts';
import { RECORDED_RELEASES, type RecordedRelease, type Workspace } from '../../model/index.ts';
import { ReleaseBuilder } from './release-builder.ts';

/** Neighbouring releases that agree: equal output, or failure for the same reason. */
export interface ReleaseRun {
  releases: RecordedRelease[];
  /** That of the newest of them. */
  result: BuildResult;
  /** The release flags that make it differ from the next older run. */
  switches: string[];
}

/** Builds on every recorded release. Newest first. */
export function compareReleases(workspace: Workspace, engine: Engine): ReleaseRun[] {
  const runs = new ReleaseBuilder(workspace, engine).runs(RECORDED_RELEASES);
  return runs.map(({ releases, result, causes }) => ({
    releases: releases as RecordedRelease[],
    result,
    switches: causes().map(({ name }) => name),
  }));
}
