import type { ClipboardEvent, KeyboardEvent } from 'react';
import { Button } from 'react-aria-components';
import { isGitHubUrl } from '../../../exchange/github/index.ts';
import { Alert } from '../../controls/Alert.tsx';
import { PickButton } from '../../controls/PickButton.tsx';
import { openImport } from './store.ts';

interface SourcesProps {
  text: string;
  onTextChange: (text: string) => void;
  /** Why the last attempt failed. */
  errorMessage?: string;
}

/** The first page of the dialog, where the user chooses what to import. */
export function Sources({ text, onTextChange, errorMessage }: SourcesProps) {
  const isUrl = isGitHubUrl(text);
  const read = (report: string) => openImport(isGitHubUrl(report) ? { github: report } : { text: report });
  const pick = (files: File[]) => openImport({ local: files });

  /**
   * Text that is pasted into the empty field is read at once. A URL is not, because we fetch only when the user asks.
   */
  function onPaste(event: ClipboardEvent) {
    const pasted = event.clipboardData.getData('text/plain');
    if (text.trim() !== '' || pasted.trim() === '' || isGitHubUrl(pasted)) return;
    event.preventDefault();
    onTextChange(pasted);
    read(pasted);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey || isUrl)) return;
    event.preventDefault();
    read(text);
  }

  return (
    <div className="import">
      <label className="field">
        Paste an issue, a question, a script or a terminal transcript, or a GitHub URL
        <textarea
          className="input import-text"
          placeholder="Markdown, or text copied from the page. A script is read, never run. A URL can be that of a public repository's folder, an issue, a pull request or a comment."
          spellCheck={false}
          autoFocus
          value={text}
          onChange={(event) => onTextChange(event.target.value)}
          onPaste={onPaste}
          onKeyDown={onKeyDown}
        />
      </label>
      {errorMessage && <Alert severity="error" text={errorMessage} />}
      <p className="muted">
        Or drop files, a folder, a zip, a tar.gz or a txtar anywhere on the page. It can also be a course. Nothing is
        uploaded, and what is open now stays as it is.
      </p>
      <div className="dialog-actions">
        <PickButton picks="files" onPick={pick}>
          Choose files or an archive
        </PickButton>
        <PickButton picks="folder" onPick={pick}>
          Choose a folder
        </PickButton>
        <span className="spacer" />
        <Button className="button primary" isDisabled={text.trim() === ''} onPress={() => read(text)}>
          {isUrl ? 'Fetch from GitHub' : 'Preview'}
        </Button>
      </div>
    </div>
  );
}
