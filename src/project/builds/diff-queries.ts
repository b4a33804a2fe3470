import type { BothSides } from '../../analysis/index.ts';
import type { Query } from './builds.ts';
import { diffWorkspaces, pathsNeeded, type DiffedFiles } from './diff/diff-builds.ts';

/** What the import of a pull request asks. */
export const DIFF_QUERIES = {
  pathsNeeded: (_built, sides: BothSides<DiffedFiles>) => pathsNeeded(sides),
  diff: ({ builder }, sides: BothSides<DiffedFiles>) => diffWorkspaces(sides, builder),
} satisfies Record<string, Query>;
