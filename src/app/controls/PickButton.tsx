import { Button, FileTrigger } from 'react-aria-components';
import { Icon } from './Icon.tsx';

interface PickButtonProps {
  picks: 'file' | 'files' | 'folder';
  onPick: (files: File[]) => unknown;
  children: string;
}

/** A button that opens the browser's dialog for choosing from the disk. */
export function PickButton({ picks, onPick, children }: PickButtonProps) {
  return (
    <FileTrigger
      allowsMultiple={picks === 'files'}
      acceptDirectory={picks === 'folder'}
      onSelect={(files) => files && onPick([...files])}
    >
      <Button className="button">
        <Icon name={picks === 'folder' ? 'folder' : 'file'} />
        {children}
      </Button>
    </FileTrigger>
  );
}
