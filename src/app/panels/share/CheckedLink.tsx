import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import { adviseOnLength, LinkError, toLink } from '../../../exchange/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { CopyButton } from '../../controls/controls.tsx';
import { download } from '../../controls/download.ts';
import { Icon } from '../../controls/Icon.tsx';
import { embedSnippet, pageAddress } from '../../embed.ts';
import { SecretCheck } from '../export/SecretCheck.tsx';
import type { SecretCheckState } from '../export/use-shared-copy.ts';
import './share.css';

/** Laying out a longer link in a field would freeze the page. */
const SHOWN_CHARACTERS = 100_000;

/** What the check for secrets found, and the link once it is safe to make. */
export function CheckedLink({ check }: { check: SecretCheckState }) {
  return (
    <>
      <SecretCheck check={check} />
      {(check.copy || !check.hasFailed) && <Link workspace={check.copy?.workspace} />}
    </>
  );
}

function Link({ workspace }: { workspace: Workspace | undefined }) {
  const [made, setMade] = useState<{ workspace: Workspace; link: string | LinkError; isFirst: boolean }>();
  useEffect(() => {
    if (!workspace) return undefined;
    // Wait until the dialog is drawn, because compressing a large tree takes a moment.
    const timer = setTimeout(() => {
      const link = makeLink(workspace);
      setMade((before) => ({ workspace, link, isFirst: !before }));
    }, 20);
    return () => clearTimeout(timer);
  }, [workspace]);

  const link = made?.workspace === workspace ? made?.link : undefined;
  if (link === undefined) return <p className="share-pending muted">Making the link…</p>;
  if (link instanceof LinkError) return <Advice severity="error" message={link.message} />;
  const advice = adviseOnLength(link.length);
  return (
    <>
      {link.length <= SHOWN_CHARACTERS && (
        <input
          className="input share-link"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(e) => e.target.select()}
        />
      )}
      {advice && <Advice {...advice} />}
      <div className="dialog-actions share-actions">
        <span className="muted">{counted(link.length, 'character')}</span>
        <span className="spacer" />
        {advice && advice.severity !== 'note' && (
          <Button className="button" onPress={() => download('playground-link.txt', `${link}\n`)}>
            Download as a text file
          </Button>
        )}
        <CopyButton className="button" label="Copy as an iframe" text={embedSnippet(link)}>
          Copy as an iframe
        </CopyButton>
        <CopyButton className="button primary" label="Copy link" text={link} autoFocus={made?.isFirst}>
          Copy link
        </CopyButton>
      </div>
    </>
  );
}

function Advice({ severity, message }: { severity: 'note' | 'warning' | 'error'; message: string }) {
  return (
    <p className="callout" role="alert">
      <Icon name={severity} />
      {message}
    </p>
  );
}

function makeLink(workspace: Workspace): string | LinkError {
  try {
    return pageAddress(toLink(workspace));
  } catch (error) {
    if (error instanceof LinkError) return error;
    throw error;
  }
}
