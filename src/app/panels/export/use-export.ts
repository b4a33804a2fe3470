import { useEffect, useState } from 'react';
import { messageOf, type FileContent } from '../../../base/index.ts';
import type { Exported } from '../../../exchange/export/index.ts';
import type { BuiltExport } from '../../../project/builds/index.ts';
import type { ExportFormat } from '../../../project/files/index.ts';
import { BuildClient } from '../../../worker/index.ts';
import { pageAddress } from '../../embed.ts';
import type { SecretCheckState } from './use-shared-copy.ts';

export type Copy = NonNullable<SecretCheckState['copy']>;

type ExportResult = Exported<FileContent> & Omit<BuiltExport, 'content'>;

interface ExportState {
  exported?: ExportResult;
  errorMessage?: string;
  /** These stay while the export for another fix is made. */
  fixTitles: string[];
}

export function useExport(format: ExportFormat, { workspace, opened }: Copy, fixIndex = 0): ExportState {
  const [done, setDone] = useState<
    Omit<ExportState, 'fixTitles'> & { workspace: Copy['workspace']; fixIndex: number }
  >();
  useEffect(() => {
    const client = new BuildClient();
    let isWanted = true;
    // Not the page's own client: this copy may have stand-ins for secrets, so it needs builds of its own.
    const make = async (): Promise<ExportResult | undefined> =>
      typeof format.make === 'function'
        ? format.make(workspace)
        : client.askSharing(workspace, format.make, { pageUrl: pageAddress(''), opened, fixIndex });
    // Wait until the dialog is drawn, because compressing a large tree takes a moment.
    const timer = setTimeout(() => {
      void make()
        .then(
          (exported) => isWanted && setDone({ workspace, fixIndex, exported }),
          (error: unknown) => isWanted && setDone({ workspace, fixIndex, errorMessage: messageOf(error) }),
        )
        .finally(() => client.dispose());
    }, 20);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      client.dispose();
    };
  }, [format, workspace, opened, fixIndex]);

  // Never show an export that was made for earlier choices, even briefly: it may contain a secret.
  const { exported, errorMessage } = done?.workspace === workspace && done.fixIndex === fixIndex ? done : {};
  return { exported, errorMessage, fixTitles: done?.exported?.fixTitles ?? [] };
}
