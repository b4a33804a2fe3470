import { isExercise } from '../../project/files/index.ts';
import { useSession } from './session.ts';
import { useWorkspace } from './workspace.ts';

/** In a lesson or an exercise, a fix is often the answer to the task. So it is shown only to someone who asks. */
export function useIsTask(): boolean {
  const isLesson = useSession((state) => state.lesson !== undefined);
  return useWorkspace(({ workspace, opened }) => isExercise(workspace, opened)) || isLesson;
}
