export { build, createBuilder } from './library/build.ts';
export * from './library/on-first-use.ts';
export type { Builder, BuildResult } from './engine/index.ts';
export type { AbsentField, FluxReference, HelmVersion, Question, Report, Workspace } from './model/index.ts';
export type { Place } from './base/index.ts';
export { LinkError } from './exchange/index.ts';
export type { Reference } from './analysis/index.ts';
export type { ReleaseRun } from './analysis/index.ts';
export type { RecordedRelease as Release } from './model/index.ts';
export type { UpstreamThread } from './analysis/index.ts';
export { originsAt } from './analysis/index.ts';
export type { Explanation, Fix } from './diagnostics/index.ts';
export { ImportError } from './exchange/index.ts';
export type {
  CheckFinding,
  CheckReport,
  FoundBuilds,
  RepositoryBuild,
  RepositoryDiff,
} from './project/builds/index.ts';
export type { FoundSecret } from './exchange/secrets/index.ts';
export type { Update, UpdateItem } from './diagnostics/index.ts';
export type { ClusterFinding, ClusterReport, NotChecked } from './cluster/index.ts';
