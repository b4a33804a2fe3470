import { useEffect } from 'react';
import { Button } from 'react-aria-components';
import { Icon } from '../../controls/Icon.tsx';
import { DiskDialog } from './DiskDialog.tsx';
import { startFollowing, useDisk } from './store.ts';

/** Only the page that the command serves has it. The page follows the disk for as long as it is mounted. */
export function DiskButton() {
  useEffect(startFollowing, []);
  const { disk, draft, edits, problem, isDialogOpen } = useDisk();
  if (draft === 'unrelated') return null;
  const needsAttention = problem !== undefined || draft !== 'follows' || edits.some(({ isConflict }) => isConflict);
  return (
    <>
      <Button className="button quiet disk-button" onPress={() => useDisk.setState({ isDialogOpen: true })}>
        <Icon name={needsAttention ? 'warning' : 'folder'} />
        <span className="header-word">{disk?.canWrite ? 'Save to disk' : 'Patch'}</span>
        {edits.length > 0 && <span className="tag">{edits.length}</span>}
        {needsAttention && <span className="visually-hidden">needs attention</span>}
      </Button>
      {isDialogOpen && <DiskDialog onClose={() => useDisk.setState({ isDialogOpen: false })} />}
    </>
  );
}
