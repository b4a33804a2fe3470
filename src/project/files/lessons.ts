import { isSameContent } from '../../base/index.ts';
import type { Lesson } from '../../course/index.ts';
import { fileAt, type Workspace } from '../../model/index.ts';
import { Project, type ProjectOptions } from './project.ts';

/** A lesson as a project, with its locks. `workspace` is the learner's work so far. */
export function openLesson({ start, goal }: Lesson, workspace: Workspace, options?: ProjectOptions): Project {
  // A correction may lock a file that the learner has already edited. It stays editable, so Reset still works.
  const locked = goal.locked.filter((path) => isSameContent(fileAt(workspace, path), fileAt(start, path)));
  const locks = new Map(locked.map((path) => [path, 'You do not need to change it in this lesson.']));
  return new Project(workspace, { ...options, locks });
}
