import { useMemo, useState, type ReactNode } from 'react';
import type { Workspace } from '../../engine/workspace.ts';
import { findSecrets, replaceSecrets } from '../../exchange/export/secrets.ts';
import { Prose } from '../common/controls.tsx';
import { counted } from '../common/format.ts';
import { Icon } from '../common/Icon.tsx';
import './secrets.css';

const MOST_LISTED = 4;

/**
 * Looks for secrets in workspaces that are about to leave. Gives the copies to send, and a notice to show over them
 * that offers to replace what was found. `workspaces` must keep its identity from render to render.
 */
export function useSecretCheck(workspaces: Workspace[]): { copies: Workspace[]; notice: ReactNode } {
  const [isReplacing, setReplacing] = useState(false);
  const found = useMemo(() => {
    const all = workspaces.flatMap(findSecrets);
    return [...new Map(all.map((secret) => [`${secret.file}\n${secret.line}\n${secret.what}`, secret])).values()];
  }, [workspaces]);
  const copies = useMemo(() => {
    const standIns = new Map<string, string>();
    return isReplacing ? workspaces.map((workspace) => replaceSecrets(workspace, standIns)) : workspaces;
  }, [workspaces, isReplacing]);

  const notice = found.length > 0 && (
    <section className="callout secrets" aria-label="Secrets">
      <Icon name="warning" />
      <div>
        <p role="alert">
          <strong>These files hold {counted(found.length, 'secret value')}.</strong> Anyone you send them to can read{' '}
          {found.length === 1 ? 'it' : 'them'}.
        </p>
        <ul>
          {found.slice(0, MOST_LISTED).map(({ file, line, what }, index) => (
            <li key={index}>
              <Prose text={what} />:{' '}
              {file === undefined ? `the expected output, line ${line}` : <code>{`${file}:${line}`}</code>}
            </li>
          ))}
          {found.length > MOST_LISTED && <li>and {found.length - MOST_LISTED} more</li>}
        </ul>
        <label>
          <input type="checkbox" checked={isReplacing} onChange={({ target }) => setReplacing(target.checked)} />
          Replace with stand-ins in what is sent. Your own files do not change.
        </label>
      </div>
    </section>
  );
  return { copies, notice };
}
