import type { Workspace } from './workspace.ts';

export type BuildResult =
  | { ok: true; yaml: string; warnings: string[] }
  | { ok: false; error: { message: string }; warnings: string[] };

export interface Builder {
  build(workspace: Workspace): BuildResult;
}

/** Does what `kustomize build` does. It never throws on the user's files. */
export function build(workspace: Workspace): BuildResult {
  return createBuilder().build(workspace);
}

/** Gives the same results as `build`, and keeps parsed files and finished bases for its next call. */
export function createBuilder(): Builder {
  return { build: () => ({ ok: false, error: { message: 'the engine is not built yet' }, warnings: [] }) };
}
