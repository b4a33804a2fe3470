import { explainResult } from '../insight/explain.ts';
import type { Query } from './protocol.ts';

/** What `BuildClient.askSlow` can ask. These run in the second Worker, which an edit kills if it is busy. */
export const SLOW_QUERIES = {
  explain: ({ workspace, result, builder }) => explainResult(workspace, result, builder),
} satisfies Record<string, Query>;

export type SlowQueries = typeof SLOW_QUERIES;
