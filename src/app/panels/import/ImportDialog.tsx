import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { messageOf } from '../../../base/index.ts';
import { ModalDialog } from '../../controls/controls.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { ImportResult } from './ImportResult.tsx';
import { importClient, readSource, type ReadSource } from './read-source.ts';
import { Sources } from './Sources.tsx';
import { openImport, type DialogSource } from './store.ts';
import './import.css';

const PullRequestDiff = onDemand(async () => (await import('./PullRequestDiff.tsx')).PullRequestDiff);

/** The progress and the result of one import. */
interface Reading {
  id: number;
  percent?: number;
  statusText?: string;
  imported?: ReadSource;
  errorMessage?: string;
}

export function ImportDialog({ id, source, onClose }: { id: number; source?: DialogSource; onClose: () => void }) {
  const [text, setText] = useState('');
  const [latest, setReading] = useState<Reading>();
  useEffect(() => () => importClient.close(), []);
  useEffect(() => {
    if (!source) return undefined;
    const work = new AbortController();
    const publish = (reading: Omit<Reading, 'id'>) => work.signal.aborted || setReading({ id, ...reading });
    let shown = -1;
    const onProgress = (fraction: number, statusText?: string) => {
      const percent = Math.floor(fraction * 100);
      if (percent > shown || statusText) publish({ percent: (shown = percent), statusText });
    };
    readSource(source, work.signal, onProgress).then(
      (imported) => publish({ imported }),
      (error: unknown) => publish({ errorMessage: messageOf(error) }),
    );
    return () => work.abort();
  }, [id, source]);

  const { percent, statusText, imported, errorMessage } = latest?.id === id ? latest : ({} as Partial<Reading>);
  return (
    <ModalDialog title="Import" onClose={onClose}>
      {imported && 'outcome' in imported ? (
        <PullRequestDiff key={id} {...imported} onBack={() => openImport()} onDone={onClose} />
      ) : imported ? (
        <ImportResult key={id} {...imported} onBack={() => openImport()} onDone={onClose} />
      ) : source && !errorMessage ? (
        <div className="import">
          <label className="field">
            {statusText ?? ('github' in source ? 'Asking GitHub…' : 'Reading the files…')}
            <progress max={100} value={percent} />
          </label>
          <div className="dialog-actions">
            <Button className="button" autoFocus onPress={() => openImport()}>
              Cancel
            </Button>
          </div>
        </div>
      ) : (
        <Sources text={text} onTextChange={setText} errorMessage={errorMessage} />
      )}
    </ModalDialog>
  );
}
