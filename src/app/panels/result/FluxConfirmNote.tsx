import { buildCommand } from '../../../exchange/export/index.ts';
import { FLUX_VERSION } from '../../../model/index.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { CommandNote } from './CommandNote.tsx';

export function FluxConfirmNote() {
  const command = useWorkspace((state) => buildCommand(state.workspace));
  return <CommandNote program={`Flux ${FLUX_VERSION}`} command={command} />;
}
