import { CopyButton } from '../../controls/controls.tsx';

export function CommandNote({ program, command }: { program: string; command: string }) {
  return (
    <div className="pane-foot confirm-note">
      <span className="truncate">
        Our own implementation<span className="confirm-release"> of {program}</span>. To confirm:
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
