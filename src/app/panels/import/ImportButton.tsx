import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { useDropTarget } from '../../state/drop-target.ts';
import { closeImport, openImport, useImport } from './store.ts';
import './drop.css';

const ImportDialog = onDemand(async () => (await import('./ImportDialog.tsx')).ImportDialog);

export function ImportButton() {
  const request = useImport((state) => state.request);
  const target = useDropTarget((state) => (request ? undefined : state.target));
  const isDragging = useFileDrop();
  return (
    <>
      <Button className="button quiet word-or-icon" onPress={() => openImport()}>
        <Icon name="upload" />
        <span className="header-word">Import</span>
      </Button>
      {request && <ImportDialog {...request} onClose={closeImport} />}
      {isDragging && <div className="drop-veil">{target?.label ?? 'Drop to import as a new draft'}</div>}
    </>
  );
}

/** Accepts files that are dropped anywhere on the page. Without this, the browser would leave the page to show them. */
function useFileDrop(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        setDragging(type === 'dragover');
        if (type !== 'drop') return;
        // The items can be read only during the event.
        const local = [...event.dataTransfer.items].flatMap(
          (item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? [],
        );
        const { target } = useDropTarget.getState();
        if (target && !useImport.getState().request) target.take(local, () => openImport({ local }));
        else openImport({ local });
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isDragging;
}
