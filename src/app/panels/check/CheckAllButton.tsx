import { useState } from 'react';
import { Button } from 'react-aria-components';
import { CheckAllDialog } from './CheckAllDialog.tsx';

export function CheckAllButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="button" onPress={() => setOpen(true)}>
        Check all…
      </Button>
      {isOpen && <CheckAllDialog onClose={() => setOpen(false)} />}
    </>
  );
}
