// An exercise is a workspace that already had an expected output when it was opened. `opened` is the workspace at that
// time.
import type { Explanation } from '../../diagnostics/index.ts';
import { isInOrBelow } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';

/**
 * An expected output is only a question if it is part of a bug report, or if the user adds it to their own work. So is
 * a partial one that comes with no note, since a task needs either words or the whole output.
 */
export function isExercise(workspace: Workspace, opened: Workspace): boolean {
  const isTask = !opened.expectedPartial || Boolean(opened.note);
  return Boolean(workspace.expectedOutput && opened.expectedOutput) && isTask && !workspace.report;
}

/** The folder that must give the expected output. A newly set goal is for the folder that is being built. */
export function goalFolder(workspace: Workspace, opened: Workspace): string {
  const exists = Object.keys(workspace.files).some((path) => isInOrBelow(path, opened.dir));
  return exists && workspace.expectedOutput === opened.expectedOutput ? opened.dir : workspace.dir;
}

/** In an exercise, an answer says why the goal is not met. How to meet it is the task, so it does not say that. */
export function withoutSolutions(explanations: Explanation[]): Explanation[] {
  return explanations.map((each) => (each.answers?.length ? { ...each, help: undefined, fixes: [] } : each));
}
