import { create } from 'zustand';
import { isExercise } from '../../../project/files/index.ts';
import { useSession } from '../../state/session.ts';
import { useWorkspace } from '../../state/workspace.ts';

export const useGuide = create(() => ({ isEditing: false, isFolded: false }));

useWorkspace.subscribe(({ project }, previous) => {
  if (project !== previous.project) useGuide.setState({ isEditing: false, isFolded: false });
});

export function editNote(): void {
  useGuide.setState({ isEditing: true, isFolded: false });
}

/** What is shown beside the playground, if anything. */
export function useGuideKind() {
  const isLesson = useSession((state) => state.lesson !== undefined);
  const isEditing = useGuide((state) => state.isEditing);
  return useWorkspace(({ workspace, opened }) => {
    if (isLesson) return 'Lesson';
    if ('lessonDraft' in workspace) return 'Make a lesson';
    if (opened.attemptAt && !isEditing) return 'Attempt';
    return isEditing || workspace.note || opened.edited || isExercise(workspace, opened) ? 'Note' : undefined;
  });
}
