export { build, createBuilder, type Builder, type BuildResult } from './engine/build.ts';
export type { Place, Workspace } from './engine/workspace.ts';
export { fromLink, LinkError, toLink } from './exchange/link.ts';
export { references, type Reference } from './insight/references/index.ts';
export { compareReleases, type ReleaseRun } from './insight/releases/compare.ts';
export type { Release } from './engine/releases.ts';
export { originsAt } from './insight/origins/writes.ts';
export { explain } from './insight/explain.ts';
export type { Explanation, Fix } from './insight/views.ts';
