import type { Release } from '../engine/releases.ts';
import { explainResult } from '../insight/explain.ts';
import { withReleaseAdvice } from '../insight/releases/advice.ts';
import { releaseDiff, releaseGroups } from '../insight/releases/groups.ts';
import type { Query } from './protocol.ts';

/** What `BuildClient.askSlow` can ask. These run in the second Worker, which an edit kills if it is busy. */
export const SLOW_QUERIES = {
  explain: ({ workspace, result, builder }) =>
    withReleaseAdvice(explainResult(workspace, result, builder), result, builder),
  releaseGroups: ({ workspace, builder }) => releaseGroups(workspace, builder),
  releaseDiff: ({ workspace, builder }, from: Release, to: Release) => releaseDiff(workspace, builder, from, to),
} satisfies Record<string, Query>;

export type SlowQueries = typeof SLOW_QUERIES;
