import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { FileContent } from '../../../base/index.ts';
import type { ExportFormat } from '../../../project/files/index.ts';
import { CopyButton } from '../../controls/controls.tsx';
import { download } from '../../controls/download.ts';
import { Icon } from '../../controls/Icon.tsx';

/** Laying out a longer text in a field would freeze the page. */
export const SHOWN_CHARACTERS = 100_000;

export function Status({ children }: { children: ReactNode }) {
  return <output className="export-text export-status muted">{children}</output>;
}

interface ExportActionsProps {
  format: ExportFormat;
  /** Missing until it is ready. */
  content: FileContent | undefined;
  /** Shown before the buttons. */
  children?: ReactNode;
}

export function ExportActions({ format, content, children }: ExportActionsProps) {
  const isZip = format.id === 'zip';
  return (
    <div className="dialog-actions">
      {children}
      <Button
        className={isZip ? 'button primary' : 'button'}
        isDisabled={content === undefined}
        onPress={() => content !== undefined && download(format.fileName, content)}
      >
        <Icon name="download" />
        Download
      </Button>
      {!isZip && (
        <CopyButton className="button primary" label="Copy" text={String(content)} isDisabled={content === undefined}>
          Copy
        </CopyButton>
      )}
    </div>
  );
}
