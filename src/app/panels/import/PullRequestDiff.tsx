import { useState } from 'react';
import { Button } from 'react-aria-components';
import { messageOf } from '../../../base/index.ts';
import { fileAt } from '../../../model/index.ts';
import type { RepositoryDiff } from '../../../project/builds/index.ts';
import type { ImportedPullRequest } from '../../../project/files/index.ts';
import { Alert } from '../../controls/Alert.tsx';
import { Prose } from '../../controls/controls.tsx';
import { showView } from '../../state/result-view.ts';
import { openAsDraft, reopenDraft } from '../../state/session.ts';
import { goTo } from '../../state/workspace.ts';
import { DiffView, type DiffTarget } from '../compare/DiffView.tsx';
import { useCompare } from '../compare/store.ts';
import { openImport } from './store.ts';

interface PullRequestDiffProps extends ImportedPullRequest<RepositoryDiff> {
  onBack: () => void;
  onDone: () => void;
}

export function PullRequestDiff({ name, text, notes, outcome, onBack, onDone }: PullRequestDiffProps) {
  const [openError, setOpenError] = useState<string>();
  const errorMessage = 'errorMessage' in outcome ? outcome.errorMessage : openError;
  const firstBuild =
    'diff' in outcome
      ? (outcome.diff.builds.find(({ status }) => status !== 'unchanged') ?? outcome.diff.builds[0])
      : undefined;

  /** The draft starts as the old files, so that "My edits" shows the pull request. */
  function open({ build: { dir, flux, status }, place }: DiffTarget) {
    if (!('diff' in outcome)) return;
    const [before, after] = [outcome.sides.before, outcome.sides.after].map((side) => ({
      ...side,
      dir,
      ...(flux && { flux }),
    }));
    const isGone = status === 'removed' || (place && fileAt(after!, place.file) === undefined);
    try {
      openAsDraft(isGone ? `${name} (before)` : name, before!);
      if (!isGone) {
        reopenDraft(after!);
        useCompare.setState({ mode: 'My edits' });
        showView('Compare');
      }
      onDone();
      goTo(place?.file ?? dir, place);
    } catch (error) {
      setOpenError(messageOf(error));
    }
  }

  return (
    <div className="import pull-request">
      <h3>{name}</h3>
      {'diff' in outcome && (
        <section className="import-lists" aria-label="What the pull request changes" tabIndex={0}>
          <DiffView diff={outcome.diff} labels={['Before', 'After']} onOpen={open} />
          {notes.map((note) => (
            <p key={note} className="muted">
              <Prose text={note} />
            </p>
          ))}
        </section>
      )}
      {errorMessage && <Alert severity="error" text={errorMessage} />}
      <div className="dialog-actions">
        <Button className="button" autoFocus={!firstBuild} onPress={onBack}>
          Back
        </Button>
        <span className="spacer" />
        {text.trim() !== '' && (
          <Button className="button" onPress={() => openImport({ text, name })}>
            Read its text as a report
          </Button>
        )}
        {firstBuild && (
          <Button className="button primary" autoFocus onPress={() => open({ build: firstBuild })}>
            Open as a new draft
          </Button>
        )}
      </div>
    </div>
  );
}
