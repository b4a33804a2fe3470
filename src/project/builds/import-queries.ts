import { verdictOf } from '../../exchange/index.ts';
import { readPasted } from '../../exchange/report/index.ts';
import type { Query } from './builds.ts';

/**
 * What the Import dialog asks. These have their own Worker, so that only people who import download the report reader.
 */
export const IMPORT_QUERIES = {
  read: ({ builder }, text: string) => readPasted(text, builder),
  verdict: ({ workspace, builder }) => verdictOf(workspace, builder),
} satisfies Record<string, Query>;

export async function loadDiffQueries() {
  return (await import('./diff-queries.ts')).DIFF_QUERIES;
}
