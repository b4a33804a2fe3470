import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import { draftAddress } from '../../../project/files/index.ts';
import { IconButton, ModalDialog } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { dateAndTime } from '../../format.ts';
import { navigate, useSession } from '../../state/session.ts';
import type { DraftSummary } from '../../storage/tab-drafts.ts';
import { changeDraftName, refreshDrafts, removeDraft, useDraftList } from './actions.ts';
import './drafts.css';

export function DraftsDialog({ onClose }: { onClose: () => void }) {
  const { drafts, isBlocked } = useDraftList();
  useEffect(() => void refreshDrafts(), []);
  return (
    <ModalDialog title="Drafts" onClose={onClose}>
      {isBlocked ? (
        <p className="callout">
          <Icon name="warning" />
          The browser does not let this page store anything, so drafts last only as long as this tab. To keep your work,
          choose Export, then “Download my files”.
        </p>
      ) : (
        <p className="muted">Whatever you edit is saved as a draft, in this browser only.</p>
      )}
      {drafts?.length === 0 && <p className="empty">No drafts yet.</p>}
      <ul className="drafts">
        {drafts?.map((draft) => (
          <DraftRow key={draft.id} draft={draft} onOpened={onClose} />
        ))}
      </ul>
    </ModalDialog>
  );
}

function DraftRow({ draft, onOpened }: { draft: DraftSummary; onOpened: () => void }) {
  const { id, name, savedAt } = draft;
  const isOpen = useSession((state) => state.autosave?.id === id);
  const [mode, setMode] = useState<'shown' | 'renaming' | 'renamed'>('shown');

  function open() {
    onOpened();
    if (!isOpen) void navigate(draftAddress(id));
  }

  function finishRenaming(typed: string) {
    setMode('renamed');
    if (typed.trim() !== '' && typed !== name) void changeDraftName(id, typed.trim());
  }

  if (mode === 'renaming') {
    return (
      <li>
        <input
          className="input"
          aria-label="Name of the draft"
          defaultValue={name}
          autoFocus
          onFocus={(event) => event.target.select()}
          onBlur={(event) => finishRenaming(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' && event.key !== 'Escape') return;
            event.preventDefault();
            event.stopPropagation();
            if (event.key === 'Escape') event.currentTarget.value = name;
            event.currentTarget.blur();
          }}
        />
      </li>
    );
  }
  return (
    <li>
      <Button className="draft" onPress={open} autoFocus={mode === 'renamed'}>
        <span className="draft-name">
          <strong className="truncate">{name}</strong>
          {isOpen && <span className="tag">open</span>}
        </span>
        <span className="truncate muted">
          {savedAt === undefined ? 'Not saved' : dateAndTime(savedAt)} · {counted(draft.fileCount, 'file')} · builds{' '}
          {draft.dir}
        </span>
      </Button>
      {savedAt !== undefined && (
        <>
          <IconButton icon="edit" label={`Rename ${name}`} onPress={() => setMode('renaming')} />
          <IconButton icon="trash" label={`Delete ${name}`} onPress={() => void removeDraft(id)} />
        </>
      )}
    </li>
  );
}
