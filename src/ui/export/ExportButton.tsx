import { useState } from 'react';
import { Button } from 'react-aria-components';
import { onDemand } from '../common/on-demand.tsx';

const ExportDialog = onDemand(async () => (await import('./ExportDialog.tsx')).ExportDialog);

export function ExportButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="button quiet" onPress={() => setOpen(true)}>
        Export
      </Button>
      {isOpen && <ExportDialog onClose={() => setOpen(false)} />}
    </>
  );
}
