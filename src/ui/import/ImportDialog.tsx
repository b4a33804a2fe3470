import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { ModalDialog } from '../common/controls.tsx';
import { messageOf } from '../stores/notices.ts';
import { Preview } from './Preview.tsx';
import { propose, type Proposal } from './proposal.ts';
import { Sources } from './Sources.tsx';
import { openImport, type ImportSource } from './store.ts';
import './import.css';

/** How far the reading of one request has come. */
interface Reading {
  id: number;
  percent?: number;
  words?: string;
  proposal?: Proposal;
  fault?: string;
}

export function ImportDialog({ id, source, onClose }: { id: number; source?: ImportSource; onClose: () => void }) {
  const [text, setText] = useState('');
  const [latest, setReading] = useState<Reading>();
  useEffect(() => {
    if (!source) return undefined;
    const work = new AbortController();
    const publish = (reading: Omit<Reading, 'id'>) => work.signal.aborted || setReading({ id, ...reading });
    let shown = -1;
    const onProgress = (share: number, words?: string) => {
      const percent = Math.floor(share * 100);
      if (percent > shown || words) publish({ percent: (shown = percent), words });
    };
    propose(source, work.signal, onProgress).then(
      (proposal) => publish({ proposal }),
      (error: unknown) => publish({ fault: messageOf(error) }),
    );
    return () => work.abort();
  }, [id, source]);

  const { percent, words, proposal, fault } = latest?.id === id ? latest : ({} as Partial<Reading>);
  return (
    <ModalDialog title="Import" onClose={onClose}>
      {proposal ? (
        <Preview key={id} initial={proposal} onBack={() => openImport()} onDone={onClose} />
      ) : source && ('local' in source || 'github' in source) && !fault ? (
        <div className="import">
          <label className="field">
            {words ?? ('github' in source ? 'Asking GitHub…' : 'Reading the files…')}
            <progress max={100} value={percent} />
          </label>
          <div className="dialog-actions">
            <Button className="button" autoFocus onPress={() => openImport()}>
              Cancel
            </Button>
          </div>
        </div>
      ) : (
        <Sources text={text} onTextChange={setText} fault={fault} />
      )}
    </ModalDialog>
  );
}
