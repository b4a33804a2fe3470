// What a Worker or the command holds: builds, and questions about their results.
export { Builds, type AnswerOf, type ArgumentsOf, type Built, type Query } from './builds.ts';
export { checkRepository, type CheckOptions, type CheckProgress } from './check/check.ts';
export { fixRepository } from './check/fix.ts';
export {
  describeCoverage,
  summarizeCheck,
  type CheckedBuild,
  type CheckFinding,
  type CheckReport,
} from './check/report.ts';
export { diffBuilds, diffWorkspaces, type DiffedFiles } from './diff/diff-builds.ts';
export { diffAsMarkdown } from './diff/markdown.ts';
export type {
  ChangedField,
  ChangedValue,
  ComparedBuild,
  InBuilds,
  RepositoryDiff,
  WholeResources,
} from './diff/types.ts';
export { signedLines } from './diff/signed-lines.ts';
export {
  DIFF_SECTIONS,
  failureTitle,
  pathAndLine,
  remarkOnCause,
  remarkOnField,
  remarkOnResources,
  remarkOnRestart,
  summaryOfDiff,
} from './diff/words.ts';
export { randomRunner, seededRunner } from './helm-runners.ts';
export { IMPORT_QUERIES, loadDiffQueries } from './import-queries.ts';
export type { OutputDelta, SentResource } from './output-delta.ts';
export {
  loadInspectionQueries,
  QUICK_QUERIES,
  type BuildView,
  type FailedView,
  type QuickQueries,
} from './quick-queries.ts';
export { findBuilds, type FindOptions, type FoundBuilds, type RepositoryBuild } from './repository/find-builds.ts';
export type { SkippedFlux } from './repository/flux-builds.ts';
export { Repository, type BuildSettings } from './repository/repository.ts';
export { SHARING_QUERIES, type BuiltExport, type SharingQueries } from './sharing-queries.ts';
export { loadCheckQueries, SLOW_QUERIES, type ExplainQuery, type SlowQueries } from './slow-queries.ts';
