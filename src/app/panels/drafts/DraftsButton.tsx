import { useState } from 'react';
import { Button } from 'react-aria-components';
import { onDemand } from '../../controls/on-demand.tsx';

const DraftsDialog = onDemand(async () => (await import('./DraftsDialog.tsx')).DraftsDialog);

export function DraftsButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="button quiet" onPress={() => setOpen(true)}>
        Drafts
      </Button>
      {isOpen && <DraftsDialog onClose={() => setOpen(false)} />}
    </>
  );
}
