// What a teacher does while making a lesson.
import { listed, quoted } from '../../../base/index.ts';
import {
  atStep,
  startMaking,
  versionsOf,
  type Files,
  type LessonDraft,
  type MakingStep,
  type MakingWorkspace,
} from '../../../course/index.ts';
import { draftAddress } from '../../../project/files/index.ts';
import { addTrial } from '../../state/courses.ts';
import { flushDeferredEdit } from '../../state/deferred-edit.ts';
import { notify } from '../../state/notices.ts';
import { navigate, openAsDraft, reopenDraft, useSession } from '../../state/session.ts';
import { currentProject } from '../../state/workspace.ts';

/** The lesson starts from a copy of the open files. */
export function makeLesson(): void {
  const random = crypto.getRandomValues(new Uint32Array(2));
  const id = `lesson-${Array.from(random, (part) => part.toString(36)).join('')}`;
  openAsDraft('A new lesson', startMaking(current(), id));
}

export function changeDraft(changes: Partial<LessonDraft>): void {
  const settings: Partial<MakingWorkspace> = { lessonDraft: { ...current().lessonDraft, ...changes } };
  currentProject().changeSettings(settings);
}

export function goToStep(step: MakingStep): void {
  const workspace = current();
  if ((step === 'start') === (workspace.lessonDraft.step === 'start')) return changeDraft({ step });
  // As a new project, so that Undo cannot put the files of one step into the other.
  reopenDraft(atStep(workspace, step));
  const { conflicts } = versionsOf(workspace);
  if (conflicts.length > 0)
    notify({
      text: `Your solution changes the same lines of ${listed(conflicts.map(quoted))}, so it is kept as it was there.`,
    });
}

export async function tryAsLearner(files: Files): Promise<void> {
  const { autosave } = useSession.getState();
  await autosave!.settled();
  await navigate(await addTrial(files, draftAddress(autosave!.id)));
}

function current(): MakingWorkspace {
  flushDeferredEdit();
  return currentProject().state.workspace as MakingWorkspace;
}
