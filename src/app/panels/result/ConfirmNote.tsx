import { buildCommand } from '../../../exchange/export/index.ts';
import { labelOfRelease, NEWEST_RELEASE } from '../../../model/index.ts';
import { CopyButton } from '../../controls/controls.tsx';
import { useWorkspace } from '../../state/workspace.ts';

export function ConfirmNote() {
  const release = useWorkspace((state) => state.workspace.release ?? NEWEST_RELEASE);
  const command = useWorkspace((state) => buildCommand(state.workspace));
  return (
    <div className="pane-foot confirm-note">
      <span className="truncate">
        Our own implementation<span className="confirm-release"> of kustomize {labelOfRelease(release)}</span>. To
        confirm:
      </span>
      <span className="confirm-command">
        <code className="truncate" title={command}>
          {command}
        </code>
        <CopyButton label="Copy the command" text={command} />
      </span>
    </div>
  );
}
