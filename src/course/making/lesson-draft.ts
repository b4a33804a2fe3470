// A lesson that is being made in the page. It is kept in the draft, and the editor shows its start or its solution.
import { unreadFiles, withoutFiles, type ServedWorkspace } from '../../exchange/secrets/index.ts';
import type { Workspace } from '../../model/index.ts';
import { carryEdits } from '../carry-edits.ts';
import type { Files } from '../course.ts';

export type MakingStep = 'start' | 'solution' | 'goal';

export interface LessonDraft {
  format: 1;
  /** The id of the course. It stays the same, so that learners keep their progress when the lesson is corrected. */
  id: string;
  title: string;
  text: string;
  step: MakingStep;
  /** Each as it was when its step was last left. */
  start: Files;
  solution: Files;
  /** By key, the choices that the teacher has ticked or unticked. */
  ticks: Record<string, boolean>;
  /** Whether the files that the solution leaves alone are locked. */
  locks: boolean;
}

export type MakingWorkspace = Workspace & { lessonDraft: LessonDraft };

/** A served folder has files that nobody chose to send, and a lesson sends all of its own. So those are left out. */
export function startMaking(given: ServedWorkspace, id: string): MakingWorkspace {
  const workspace = given.isServedFolder ? withoutFiles(given, unreadFiles(given)) : given;
  const { files, folders, dir, release, loadRestrictor, helm, openFile, remotes, note: text = '' } = workspace;
  const lessonDraft = { format: 1, id, title: '', text, step: 'start', start: files, solution: files } as const;
  return {
    files,
    folders,
    dir,
    release,
    loadRestrictor,
    helm,
    openFile,
    remotes,
    lessonDraft: { ...lessonDraft, ticks: {}, locks: true },
  };
}

/** A change to the start is made in the solution too. `conflicts` are the files where that was not possible. */
export function versionsOf({ files, lessonDraft }: MakingWorkspace) {
  const { step, start, solution } = lessonDraft;
  if (step !== 'start') return { start, solution: files, conflicts: [] };
  const carried = carryEdits(start, solution, files);
  return { start: files, solution: carried.files, conflicts: carried.conflicts };
}

export function atStep(workspace: MakingWorkspace, step: MakingStep): MakingWorkspace {
  const { start, solution } = versionsOf(workspace);
  const lessonDraft = { ...workspace.lessonDraft, step, start, solution };
  return { ...workspace, files: step === 'start' ? start : solution, folders: undefined, lessonDraft };
}
