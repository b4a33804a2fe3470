import { kustomizeCommand } from '../../../exchange/export/index.ts';
import { labelOfRelease, NEWEST_RELEASE } from '../../../model/index.ts';
import { onDemand } from '../../controls/on-demand.tsx';
import { useWorkspace } from '../../state/workspace.ts';
import { CommandNote } from './CommandNote.tsx';

const FluxConfirmNote = onDemand(async () => (await import('./FluxConfirmNote.tsx')).FluxConfirmNote);

export function ConfirmNote() {
  const release = useWorkspace((state) => state.workspace.release ?? NEWEST_RELEASE);
  const command = useWorkspace((state) => kustomizeCommand(state.workspace));
  const isFlux = useWorkspace((state) => state.workspace.flux !== undefined);
  return isFlux ? (
    <FluxConfirmNote />
  ) : (
    <CommandNote program={`kustomize ${labelOfRelease(release)}`} command={command} />
  );
}
