import { Button } from 'react-aria-components';
import { Icon } from '../common/Icon.tsx';
import { useSession } from '../stores/session.ts';
import { useWorkspace } from '../stores/workspace.ts';
import './drafts.css';

export function SaveStatus() {
  const status = useSession((state) => state.status);
  const autosave = useSession((state) => state.autosave);
  if (status.state === 'untouched') return null;
  if (status.state === 'failed') {
    return (
      <span className="save-status save-failed">
        <Icon name="warning" />
        <strong title={`Not saved: ${status.reason}.`}>Not saved</strong>
        <Button className="link" onPress={() => autosave?.save(useWorkspace.getState().workspace)}>
          Retry
        </Button>
      </span>
    );
  }
  // A save takes milliseconds, so the words change only if one drags on.
  return (
    <span className="save-status" data-state={status.state}>
      {status.state === 'saving' && <span className="save-slow">Saving…</span>}
      <span>Draft saved</span>
    </span>
  );
}
