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

/**
 * In an exercise, an answer says why the goal is not met. How to meet it is the task, so answers are taken from `early`,
 * the explanations that were made without fixes. Even the reason why a fix is not offered would name that fix.
 */
export function withoutSolutions(explanations: Explanation[], early = explanations): Explanation[] {
  const isAnswer = ({ answers, severity }: Explanation) => Boolean(answers?.length) && severity !== 'error';
  const answers = early.filter(isAnswer).map((answer) => ({ ...answer, help: undefined }));
  return [...answers, ...explanations.filter((each) => !isAnswer(each))];
}
