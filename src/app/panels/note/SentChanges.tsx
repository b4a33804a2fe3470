import { useMemo } from 'react';
import { counted, listed } from '../../../base/index.ts';
import { withContents } from '../../../exchange/index.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { EditsDiff } from './EditsDiff.tsx';

const FIELD_NAMES = new Map([
  ['release', 'the release'],
  ['loadRestrictor', 'the load restrictor'],
  ['helm', 'the Helm setting'],
  ['flux', 'the Flux Kustomization'],
  ['note', 'the note'],
  ['expectedOutput', 'the expected output'],
]);

/** What the sender of a link changed in the link that they had opened. */
export function SentChanges() {
  const opened = useWorkspace((state) => state.opened);
  const before = useMemo(() => withContents(opened, Object.entries(opened.edited?.before ?? {})), [opened]);
  if (!opened.edited) return null;
  const { hidesRemoved, deletedFiles, fields = [] } = opened.edited;
  const names = fields.flatMap((field) => FIELD_NAMES.get(field) ?? []);
  return (
    <div className="guide-changes" role="group" aria-label="What the sender changed">
      <h2>What the sender changed</h2>
      <EditsDiff before={before} after={opened} />
      {deletedFiles ? <p>They deleted {counted(deletedFiles, 'file')}.</p> : null}
      {names.length > 0 && <p>They changed {listed(names)}.</p>}
      {hidesRemoved && <p className="muted">What they removed was not sent. A removed line is shown as “…”.</p>}
    </div>
  );
}
