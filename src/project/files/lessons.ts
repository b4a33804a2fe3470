// A lesson as a project: which files are locked, and whether the goal is met.
import { messageOf } from '../../base/index.ts';
import { judge, questionsByFolder, type Lesson, type LessonVerdict } from '../../course/index.ts';
import type { FolderOutputs, FolderQuestions } from '../../diagnostics/index.ts';
import type { Workspace } from '../../model/index.ts';
import { changeBetween } from './change.ts';
import { Project, type ProjectOptions } from './project.ts';

/** `workspace` is the learner's work so far. */
export function openLesson({ start, goal }: Lesson, workspace: Workspace, options?: ProjectOptions): Project {
  // A later playground may lock a file that the learner has already edited. It stays editable, so Reset still works.
  const locked = Object.keys(start.files).filter(
    (path) => !goal.editable.includes(path) && workspace.files[path] === start.files[path],
  );
  const locks = new Map(locked.map((path) => [path, 'You do not need to change it in this lesson.']));
  return new Project(workspace, { ...options, locks });
}

/**
 * Judges the project's current files. `buildFolders` asks the `outputs` query about them: a goal is code, so it cannot
 * be sent to a Worker. Gives `undefined` if the query was cancelled, or the files were edited in the meantime.
 */
export async function judgeLesson(
  { start, goal }: Lesson,
  project: Project,
  buildFolders: (folders: string[], questions: FolderQuestions) => Promise<FolderOutputs | undefined>,
): Promise<LessonVerdict | undefined> {
  const { workspace, edits } = project.state;
  // Before the first edit there is no wrong turn to explain.
  const isUntouched = changeBetween(start, workspace).files.length === 0;
  const verdict = await buildFolders(goal.builds, isUntouched ? {} : questionsByFolder(goal)).then(
    (outputs) => outputs && judge(goal, workspace, outputs),
    (error: unknown) => ({ isMet: false, passed: [], hint: `The goal could not be checked: ${messageOf(error)}` }),
  );
  return project.state.edits === edits ? verdict : undefined;
}
