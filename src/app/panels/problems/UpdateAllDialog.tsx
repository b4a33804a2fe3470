import { useState } from 'react';
import { Button } from 'react-aria-components';
import { counted, folderName, listed } from '../../../base/index.ts';
import type { Update, UpdateItem } from '../../../diagnostics/index.ts';
import { NEWEST_RELEASE, type Workspace } from '../../../model/index.ts';
import { ModalDialog, Prose } from '../../controls/controls.tsx';
import { applyFix, runOrNotify } from '../../state/file-actions.ts';
import { goTo } from '../../state/workspace.ts';
import { FixDiff } from './FixDiff.tsx';
import { useUpdate } from './use-update.ts';
import './update-all.css';

const DIFF_LINES = 1000;

export function UpdateAllDialog({ onClose }: { onClose: () => void }) {
  const [skipFailing, setSkipFailing] = useState(false);
  const state = useUpdate(skipFailing);
  const done = state.status === 'done' ? state : undefined;
  const failing = done?.update.failingFolders ?? [];
  // The box stays while the work that it started runs, so that it keeps the focus.
  const [wasAsked, setAsked] = useState(false);

  function apply({ update, built }: NonNullable<typeof done>) {
    const title = `Update ${counted(update.changes.length, 'deprecated field')}`;
    onClose();
    runOrNotify(() => applyFix({ title, workspace: update.workspace }, built), 'The update cannot be applied: ');
  }

  return (
    <ModalDialog title="Update all deprecated fields" onClose={onClose}>
      <output>
        {state.status === 'working' && `Proving each change. ${counted(state.builds, 'build')} so far.`}
        {state.status === 'failed' && state.message}
        {done && <Prose text={summaryOf(done.update, done.built, skipFailing)} />}
      </output>
      {(failing.length > 0 || wasAsked) && (
        <label className="update-all-option">
          <input
            type="checkbox"
            checked={skipFailing}
            onChange={({ target }) => {
              setSkipFailing(target.checked);
              setAsked(true);
            }}
          />
          Also change files that a failing build reads. I will check those builds myself.
        </label>
      )}
      <div className="update-all" role="group" aria-label="Preview" tabIndex={0}>
        {state.status === 'working' && <progress aria-label="Proving" />}
        {done && (
          <>
            <Items title="Left as it is" items={done.update.leftOut} onLeave={onClose} />
            <Items title="Changes" items={done.update.changes} onLeave={onClose} />
            <FixDiff fixed={done.update.workspace} built={done.built} lines={DIFF_LINES} />
          </>
        )}
      </div>
      <div className="dialog-actions">
        <Button className="button" onPress={onClose}>
          Cancel
        </Button>
        <Button
          className="button primary"
          isDisabled={!done?.update.changes.length}
          onPress={() => done && apply(done)}
        >
          Update all
        </Button>
      </div>
    </ModalDialog>
  );
}

function summaryOf(
  { changes, provedBuilds, failingFolders }: Update,
  { release = NEWEST_RELEASE }: Workspace,
  skipFailing: boolean,
): string {
  if (changes.length === 0) return 'No change could be proved to keep the output the same.';
  const builds =
    provedBuilds === 1
      ? 'the one build that passes and reads'
      : `the ${counted(provedBuilds, 'build')} that pass and read`;
  const unchecked =
    skipFailing && failingFolders.length > 0 ? ` Not checked: ${listed(failingFolders.map(folderName), 12)}.` : '';
  return `${counted(changes.length, 'change')}. On kustomize ${release}, the output stays identical in ${builds} the changed files.${unchecked}`;
}

function Items({ title, items, onLeave }: { title: string; items: UpdateItem[]; onLeave: () => void }) {
  if (items.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul aria-label={title}>
        {items.map(({ field, place, text }, index) => (
          <li key={index}>
            <Button
              className="link"
              onPress={() => {
                onLeave();
                goTo(place.file, place);
              }}
            >
              {place.file}:{place.line}
            </Button>{' '}
            <Prose text={`\`${field}\`: ${text}`} />
          </li>
        ))}
      </ul>
    </>
  );
}
