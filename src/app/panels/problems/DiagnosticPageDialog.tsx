import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { CLUSTER_PAGES } from '../../../diagnostics/cluster/index.ts';
import {
  ANSWER_PAGES,
  ERROR_PAGES,
  LINT_PAGES,
  threadsOfCode,
  type DiagnosticPage,
} from '../../../diagnostics/index.ts';
import { toLink } from '../../../exchange/index.ts';
import { ModalDialog, Prose } from '../../controls/controls.tsx';
import { IS_EMBEDDED, openFullPage } from '../../embed.ts';
import { navigate } from '../../state/session.ts';
import { FixDiff } from './FixDiff.tsx';
import { UpstreamThreads } from './UpstreamThreads.tsx';

const PAGES: Record<string, DiagnosticPage | undefined> = {
  ...ERROR_PAGES,
  ...LINT_PAGES,
  ...ANSWER_PAGES,
  ...CLUSTER_PAGES,
};

export interface DiagnosticPageProps {
  code: string;
  onClose: () => void;
}

/** What a code means, with the example that docs/errors has for it. */
export function DiagnosticPageDialog({ code, onClose }: DiagnosticPageProps) {
  return (
    <ModalDialog title={code} onClose={onClose}>
      <CodeExample code={code} onClose={onClose} />
    </ModalDialog>
  );
}

/** The body of a code's page. `actions` are shown before its own button. */
export function CodeExample({ code, onClose, actions }: DiagnosticPageProps & { actions?: ReactNode }) {
  const page = PAGES[code];
  if (!page) return <p>This code has no page.</p>;
  const { summary, files, options, repair } = page;
  const threads = threadsOfCode(code);
  const workspace = { files, dir: '.', ...options };
  const repaired = Object.entries({ ...files, ...repair }).flatMap(([path, text]) =>
    text === null ? [] : [[path, text] as const],
  );

  function open() {
    onClose();
    // An embed has no draft that Back could return to, so it opens a new tab.
    if (IS_EMBEDDED) openFullPage(workspace);
    else void navigate(toLink(workspace));
  }

  return (
    <>
      <p>
        <Prose text={summary} />
      </p>
      {threads.length > 0 && <UpstreamThreads threads={threads} />}
      <div className="code-page" role="group" aria-label="Example" tabIndex={0}>
        {Object.entries(files).map(([path, text]) => (
          <figure key={path} className="diff-box">
            <figcaption>
              <code>{path}</code>
            </figcaption>
            <pre>{typeof text === 'string' ? text : '(binary)'}</pre>
          </figure>
        ))}
        {repair && <h3>The repair</h3>}
        {repair && <FixDiff fixed={{ ...workspace, files: Object.fromEntries(repaired) }} built={workspace} />}
      </div>
      <p className="muted">
        {repair ? '' : 'Open the example to see its fix. '}
        {IS_EMBEDDED ? 'It opens in a new tab.' : 'The browser’s Back button brings you to your own files again.'}
      </p>
      <div className="dialog-actions">
        {actions}
        <Button className="button primary" onPress={open}>
          Open the example
        </Button>
      </div>
    </>
  );
}
