import { useState } from 'react';
import { IconButton } from '../common/controls.tsx';
import { useReleases } from '../releases/store.ts';
import { useBuild } from '../stores/build.ts';
import { ShrinkDialog } from './ShrinkDialog.tsx';

/** Appears only where there is something to shrink towards. */
export function ShrinkButton() {
  const hasProblem = useBuild(
    ({ report, explained }) => report?.ok === false || Boolean(explained?.explanations.length),
  );
  const disagree = useReleases((state) => (state.compared?.groups.length ?? 0) > 1);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {(hasProblem || disagree) && (
        <IconButton icon="shrink" label="Shrink to a small example" onPress={() => setOpen(true)} />
      )}
      {isOpen && <ShrinkDialog onClose={() => setOpen(false)} />}
    </>
  );
}
