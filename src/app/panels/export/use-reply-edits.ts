import { useEffect, useState } from 'react';
import { mapEditedParts } from '../../../exchange/export/index.ts';
import type { Project } from '../../../project/files/index.ts';
import { BuildClient } from '../../../worker/index.ts';
import { useSession } from '../../state/session.ts';
import { currentProject } from '../../state/workspace.ts';
import { REPLY_FORMAT, type SavedReply } from '../../storage/drafts.ts';
import type { SecretCheckState } from './use-shared-copy.ts';

type ReplyEdits = Omit<SavedReply, 'format'>;

/** A lesson has no draft, so its edited reply lasts only while it is open. */
const withoutDraft = new WeakMap<Project, SavedReply | undefined>();

/** The edited reply of the open workspace, and a function that saves another one, or none. */
export function useReplyEdits(): [ReplyEdits | undefined, (edits: ReplyEdits | undefined) => void] {
  const autosave = useSession((state) => state.autosave);
  const [saved, setSaved] = useState(autosave ? autosave.reply : withoutDraft.get(currentProject()));
  function save(edits: ReplyEdits | undefined) {
    const reply = edits && { ...edits, format: REPLY_FORMAT };
    if (autosave) autosave.saveReply(reply);
    else withoutDraft.set(currentProject(), reply);
    setSaved(reply);
  }
  return [saved, save];
}

const PAUSE_MS = 200;

/**
 * `text` with stand-ins for the secrets that were typed into it, or left in it from earlier choices. Undefined until a
 * Worker has checked it.
 */
export function useCheckedText(
  { source, choices, found }: SecretCheckState,
  original: string,
  text: string,
): { checked?: string; hasFailed: boolean } {
  const hasSecrets = found !== undefined && found.secrets.length + found.unreadFiles.length > 0;
  const needsCheck = text !== original && choices.replacesSecrets && hasSecrets;
  const [client] = useState(() => new BuildClient());
  const [answer, setAnswer] = useState<{ text: string; checked?: string }>();
  useEffect(() => () => client.dispose(), [client]);
  useEffect(() => {
    if (!needsCheck || !source) return undefined;
    let isWanted = true;
    const replace = async (parts: string[]) => {
      const replaced = await client.askSharing(source.workspace, 'withoutSecrets', parts, {
        ...choices,
        opened: source.opened,
      });
      if (!replaced) throw new Error('The check was cancelled.');
      return replaced;
    };
    const timer = setTimeout(() => {
      mapEditedParts({ original, text }, replace).then(
        (checked) => isWanted && setAnswer({ text, checked }),
        () => isWanted && setAnswer({ text }),
      );
    }, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [client, source, choices, needsCheck, original, text]);
  if (!needsCheck) return { checked: text, hasFailed: false };
  const isAnswered = answer?.text === text;
  return { checked: isAnswered ? answer.checked : undefined, hasFailed: isAnswered && answer.checked === undefined };
}
