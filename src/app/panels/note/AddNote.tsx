import { Button } from 'react-aria-components';
import { useWorkspace } from '../../state/workspace.ts';
import { writeNote } from './write-note.ts';

/** For the Share dialog, which `onLeave` closes. */
export function AddNote({ onLeave }: { onLeave: () => void }) {
  const hasNote = useWorkspace((state) => Boolean(state.workspace.note) || 'lessonDraft' in state.workspace);
  if (hasNote) return null;

  function write() {
    onLeave();
    writeNote();
  }

  return (
    <p className="muted">
      <Button className="link" onPress={write}>
        Add a note
      </Button>{' '}
      for whoever opens it, or make it an exercise with a goal.
    </p>
  );
}
