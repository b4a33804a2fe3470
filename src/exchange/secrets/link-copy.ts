// The copy that Share sends. If the files came from a link, it also says what was changed since.
import type { Engine } from '../../engine/index.ts';
import { changedPaths, type Workspace } from '../../model/index.ts';
import { editsBetween, withContents } from '../link/sent-edits.ts';
import { sharedCopy, type SharedCopy, type SharingChoices } from './shared-copy.ts';

/** `opened` is the link as it was opened. */
export function linkCopy(
  workspace: Workspace,
  opened: Workspace | undefined,
  { sendsEdits = true, sendsRemoved = false, ...choices }: Partial<SharingChoices>,
  engine: Engine,
): SharedCopy {
  if (!opened) return sharedCopy(workspace, choices, engine);
  // A link that is only passed on still shows the edits that it came with.
  const received = changedPaths(opened, workspace).length === 0 ? opened.edited : undefined;
  const before = withContents(opened, Object.entries(received?.before ?? {}));
  const isWhole = sendsEdits && sendsRemoved && !received?.hidesRemoved;
  const { opened: sentBefore, ...copy } = sharedCopy(
    workspace,
    { ...choices, opened: before, listsOpened: isWhole },
    engine,
  );
  const own = editsBetween(sentBefore!, copy.workspace, !isWhole);
  if (!own && !received) return copy;
  const fields = [...new Set([...(received?.fields ?? []), ...(own?.fields ?? [])])];
  const edited = { ...received, before: {}, ...own, ...(fields.length > 0 && { fields }) };
  return { ...copy, hasEdits: true, ...(sendsEdits && { workspace: { ...copy.workspace, edited } }) };
}
