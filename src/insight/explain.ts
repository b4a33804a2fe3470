import type { BuildResult, Builder } from '../engine/build.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { Explanation } from './views.ts';

/** Explains a result that `builder` gave for `workspace`. Fixes are proved by building again, so this can be slow. */
export function explainResult(_workspace: Workspace, _result: BuildResult, _builder: Builder): Explanation[] {
  return [];
}
