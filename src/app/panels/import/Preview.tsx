import { useMemo, useState } from 'react';
import { Button } from 'react-aria-components';
import { kustomizationFolders } from '../../../analysis/index.ts';
import { counted, messageOf } from '../../../base/index.ts';
import { missingFiles } from '../../../exchange/index.ts';
import {
  INFERRED_RELEASES,
  labelOfRelease,
  NEWEST_RELEASE,
  RECORDED_RELEASES,
  type Workspace,
} from '../../../model/index.ts';
import {
  proposedWorkspace,
  withMissingFiles,
  type ImportProposal,
  type ProposedFile,
} from '../../../project/files/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { openAsDraft } from '../../state/session.ts';
import { FileRow, Guess } from './FileRow.tsx';
import { PreviewVerdict } from './PreviewVerdict.tsx';

const MOST_ROWS = 200;

interface PreviewProps {
  initial: ImportProposal;
  takesFocus: boolean;
  onBack: () => void;
  onDone: () => void;
}

export function Preview({ initial, takesFocus, onBack, onDone }: PreviewProps) {
  const [proposal, setProposal] = useState(initial);
  const [errorMessage, setErrorMessage] = useState<string>();
  const { rows, settings, notes } = proposal;
  const { workspace, pathErrors } = useMemo(() => proposedWorkspace(proposal), [proposal]);
  const missing = useMemo(() => missingFiles(workspace), [workspace]);
  const [taken, leftOut] = [rows.filter((row) => !row.isLeftOut), rows.filter((row) => row.isLeftOut)];
  const count = Object.keys(workspace.files).length;

  const changeRow = (row: ProposedFile) => setProposal({ ...proposal, rows: rows.with(row.id, row) });
  const change = (changed: Partial<ImportProposal['settings']>, rest?: Partial<ImportProposal>) =>
    setProposal({ ...proposal, ...rest, settings: { ...settings, ...changed } });
  const list = (some: ProposedFile[]) => (
    <ul>
      {some.slice(0, MOST_ROWS).map((row) => (
        <FileRow key={row.id} row={row} errorMessage={pathErrors.get(row.id)} onChange={changeRow} />
      ))}
      {some.length > MOST_ROWS && <li className="muted">and {counted(some.length - MOST_ROWS, 'more file')}</li>}
    </ul>
  );

  function open(opened: Workspace) {
    try {
      openAsDraft(proposal.name, opened);
      onDone();
    } catch (error) {
      setErrorMessage(messageOf(error));
    }
  }

  const canOpen = count > 0 && pathErrors.size === 0;
  return (
    <div className="import">
      {workspace.report && count > 0 && <PreviewVerdict workspace={workspace} report={workspace.report} />}
      <div className="import-settings">
        <label className="field">
          Folder to build
          <select
            className="input"
            value={workspace.dir}
            onChange={({ target }) => change({ dir: target.value, flux: undefined }, { dirGuess: undefined })}
          >
            {[...new Set([...kustomizationFolders(workspace), workspace.dir])].toSorted().map((dir) => (
              <option key={dir}>{dir}</option>
            ))}
          </select>
          <Guess why={proposal.dirGuess} />
        </label>
        <label className="field">
          Release
          <select
            className="input"
            value={settings.release ?? NEWEST_RELEASE}
            onChange={({ target }) => change({ release: target.value }, { releaseGuess: undefined })}
          >
            {Object.entries({ Recorded: RECORDED_RELEASES, Inferred: INFERRED_RELEASES }).map(([label, releases]) => (
              <optgroup key={label} label={label}>
                {releases.map((release) => (
                  <option key={release} value={release}>
                    {labelOfRelease(release)}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
          <Guess why={proposal.releaseGuess} />
        </label>
      </div>
      <div className="import-lists">
        {notes.map((note) => (
          <p key={note} className="muted">
            <Prose text={note} />
          </p>
        ))}
        <section aria-label="Files to import">
          <h3>{counted(count, 'file')}</h3>
          {list(taken)}
        </section>
        {missing.length > 0 && (
          <section aria-label="Missing files">
            <h3>Named by a kustomization, but missing</h3>
            <ul>
              {missing.slice(0, MOST_ROWS).map(({ path, from }) => (
                <li key={path} className="import-missing">
                  <Icon name="warning" />
                  <code>{path}</code>
                  <span className="muted">
                    {from.file}:{from.line}
                  </span>
                </li>
              ))}
            </ul>
          </section>
        )}
        {initial.settings.expectedOutput !== undefined && (
          <section aria-label="Expected output">
            <h3>Expected output</h3>
            <label className="import-check">
              <input
                type="checkbox"
                checked={settings.expectedOutput !== undefined}
                onChange={({ target }) =>
                  change({
                    expectedOutput: target.checked ? initial.settings.expectedOutput : undefined,
                    expectedPartial: target.checked ? initial.settings.expectedPartial : undefined,
                  })
                }
              />
              Keep its {counted(initial.settings.expectedOutput.trimEnd().split('\n').length, 'line')}, to compare the
              build with{initial.settings.expectedPartial && '. It has only a part of the output'}
            </label>
          </section>
        )}
        {leftOut.length > 0 && (
          <section aria-label="Left out">
            <h3>Left out: tick a block to add it as a file</h3>
            {list(leftOut)}
          </section>
        )}
      </div>
      {errorMessage && (
        <p className="field-error" role="alert">
          <Prose text={errorMessage} />
        </p>
      )}
      <div className="dialog-actions">
        <Button className="button" autoFocus={takesFocus && !canOpen} onPress={onBack}>
          Back
        </Button>
        <span className="spacer" />
        {missing.length > 0 && (
          <Button className="button" isDisabled={!canOpen} onPress={() => open(withMissingFiles(workspace))}>
            Create {counted(missing.length, 'missing file')} and open
          </Button>
        )}
        <Button className="button primary" autoFocus={takesFocus} isDisabled={!canOpen} onPress={() => open(workspace)}>
          Open as a new draft
        </Button>
      </div>
    </div>
  );
}
