import { useMemo, useState } from 'react';
import { Button } from 'react-aria-components';
import { carryEdits, lengthCaveat, LINK_MARK } from '../../../exchange/export/index.ts';
import type { ExportFormat } from '../../../project/files/index.ts';
import { Alert } from '../../controls/Alert.tsx';
import { useSession } from '../../state/session.ts';
import { ExportActions, SHOWN_CHARACTERS, Status } from './parts.tsx';
import { useExport, type Copy } from './use-export.ts';
import { useCheckedText, useReplyEdits } from './use-reply-edits.ts';
import type { SecretCheckState } from './use-shared-copy.ts';

interface ReplyTabProps {
  format: ExportFormat;
  copy: Copy;
  check: SecretCheckState;
}

export function ReplyTab({ format, copy, check }: ReplyTabProps) {
  const editing = useReplyEdits();
  const [edits, save] = editing;
  const [fixIndex, setFixIndex] = useState(edits?.fixIndex ?? 0);
  const { exported, errorMessage, fixTitles } = useExport(format, copy, fixIndex);
  function chooseFix(index: number) {
    setFixIndex(index);
    if (edits) save({ ...edits, fixIndex: index });
  }
  return (
    <>
      {fixTitles.length > 1 && (
        <label className="export-choice">
          Fix
          <select className="input" value={fixIndex} onChange={({ target }) => chooseFix(Number(target.value))}>
            {fixTitles.map((title, index) => (
              <option key={index} value={index}>
                {title}
              </option>
            ))}
          </select>
        </label>
      )}
      {typeof exported?.content === 'string' ? (
        <ReplyEditor {...{ format, check, editing, fixIndex }} written={exported.content} link={exported.link} />
      ) : (
        <>
          <Status>{errorMessage ?? 'Working…'}</Status>
          <ExportActions format={format} content={undefined} />
        </>
      )}
    </>
  );
}

interface ReplyEditorProps extends Omit<ReplyTabProps, 'copy'> {
  editing: ReturnType<typeof useReplyEdits>;
  fixIndex: number;
  /** The reply for the files as they are now. */
  written: string;
  link?: string;
}

function ReplyEditor({ format, check, editing: [edits, save], fixIndex, written, link = '' }: ReplyEditorProps) {
  const withMark = (text: string) => (link ? text.replaceAll(link, LINK_MARK) : text);
  const withLink = (text: string) => text.replaceAll(LINK_MARK, () => link);
  const original = withMark(written);
  const isOutdated = edits !== undefined && edits.original !== original;
  const carried = useMemo(() => (isOutdated ? carryEdits(edits, original) : undefined), [isOutdated, edits, original]);
  const hasConflict = isOutdated && carried === undefined;
  const text = carried ?? edits?.text ?? original;
  const { checked, hasFailed } = useCheckedText(check, original, text);
  const content = checked === undefined ? undefined : withLink(checked);
  const [discarded, setDiscarded] = useState<typeof edits>();

  function edit(changed: string) {
    setDiscarded(undefined);
    // A conflict stays until the user has chosen, so that typing on does not hide it.
    save(
      changed === original ? undefined : { original: hasConflict ? edits.original : original, text: changed, fixIndex },
    );
  }
  function discard() {
    setDiscarded(edits);
    save(undefined);
  }
  return (
    <>
      {hasConflict && (
        <section className="callout reply-conflict" aria-label="The reply has changed">
          <p role="alert">
            The reply has changed in a part that you edited. Below is your text, which may be out of date.
          </p>
          <details>
            <summary>Show the new reply</summary>
            <textarea className="input export-text" aria-label="The new reply" readOnly value={original} />
          </details>
          <div>
            <Button className="button" onPress={() => save({ original, text, fixIndex })}>
              Keep my text
            </Button>{' '}
            <Button className="button" onPress={discard}>
              Use the new reply
            </Button>
          </div>
        </section>
      )}
      <textarea
        className="input export-text"
        aria-label={format.label}
        value={link.length < SHOWN_CHARACTERS ? withLink(text) : text}
        onChange={({ target }) => edit(withMark(target.value))}
      />
      {checked !== undefined && checked !== text && (
        <Alert
          severity="warning"
          text="Your text holds a secret from the files. Copy and Download put a stand-in in its place."
        />
      )}
      {hasFailed && (
        <Alert
          severity="warning"
          text="Your edits could not be checked for secrets. Read the text, then select and copy it."
        />
      )}
      {lengthCaveat(withLink(text)).map((caveat) => (
        <Alert severity="warning" key={caveat} text={caveat} />
      ))}
      <ExportActions format={format} content={content}>
        <output className="muted reply-state">
          {edits ? <SaveNote isCarried={carried !== undefined} /> : !discarded && 'You can edit this text.'}
        </output>
        {edits && !hasConflict && (
          <Button className="button quiet" onPress={discard}>
            Discard my edits
          </Button>
        )}
        {!edits && discarded && (
          <Button className="button" onPress={() => save({ ...discarded, fixIndex })}>
            Bring my edits back
          </Button>
        )}
      </ExportActions>
    </>
  );
}

function SaveNote({ isCarried }: { isCarried: boolean }) {
  const state = useSession(({ autosave, status }) => (autosave ? status.state : 'failed'));
  if (state === 'failed') return 'Your edits are not saved: a reload would lose them.';
  if (isCarried) return 'The reply has changed. Your edits are kept in it.';
  return state === 'saved' ? 'Your edits are saved with the draft.' : 'Saving…';
}
