import { useState } from 'react';
import { Button } from 'react-aria-components';
import { withoutLocalFields } from '../../../model/index.ts';
import { ModalDialog } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { useSession } from '../../state/session.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { useCheckedCopy, type CopyRequest, type SecretCheckState } from '../export/use-shared-copy.ts';
import { AddNote } from '../note/AddNote.tsx';
import { CheckedLink } from './CheckedLink.tsx';

export function ShareButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="button primary" onPress={() => setOpen(true)}>
        <Icon name="link" />
        <span className="header-word">Share</span>
      </Button>
      {isOpen && (
        <ModalDialog title="Share" onClose={() => setOpen(false)}>
          <p className="muted">
            The link itself holds the files and options, as they are now. Nothing is uploaded, and anyone who has the
            link can read all of it.
          </p>
          <WorkspaceLink />
          <AddNote onLeave={() => setOpen(false)} />
        </ModalDialog>
      )}
    </>
  );
}

/** This code is not loaded on demand, because a link may be the user's only way to keep their work. */
function WorkspaceLink() {
  const [request] = useState((): CopyRequest => {
    const { workspace, opened } = useWorkspace.getState();
    const link = 'isFromLink' in opened ? opened : undefined;
    return {
      ask: (client, choices) => client.askSharing(workspace, 'linkCopy', link, choices),
      unchecked: { workspace: withoutLocalFields(workspace) },
    };
  });
  const check = useCheckedCopy(request);
  const isInLesson = useSession(({ lesson }) => lesson !== undefined);
  const hasLesson = useWorkspace(({ workspace }) => 'lessonDraft' in workspace || 'attemptAt' in workspace);
  return (
    <>
      {(isInLesson || hasLesson) && (
        <p>This link has only the files. To send the lesson too, use the lesson’s panel.</p>
      )}
      {check.found?.hasEdits && <EditChoices check={check} />}
      <CheckedLink check={check} />
    </>
  );
}

function EditChoices({ check: { choices, choose } }: { check: SecretCheckState }) {
  const { sendsEdits = true, sendsRemoved = false } = choices;
  return (
    <div>
      <label className="share-choice">
        <input type="checkbox" checked={sendsEdits} onChange={() => choose({ sendsEdits: !sendsEdits })} />
        Show what was changed in the link that I opened
      </label>
      <label className="share-choice">
        <input
          type="checkbox"
          disabled={!sendsEdits}
          checked={sendsEdits && sendsRemoved}
          onChange={() => choose({ sendsRemoved: !sendsRemoved })}
        />
        Also send the lines and files that were removed
      </label>
    </div>
  );
}
