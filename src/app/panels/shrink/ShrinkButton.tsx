import { useState } from 'react';
import { IconButton } from '../../controls/controls.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { IS_EMBEDDED } from '../../embed.ts';
import { unaskedIn, useBuild } from '../../state/build.ts';
import { useSession } from '../../state/session.ts';
import { useReleases } from '../releases/store.ts';

const ShrinkDialog = onDemand(async () => (await import('./ShrinkDialog.tsx')).ShrinkDialog);

/** Appears only if there is a problem to reproduce. It creates a draft, so it is not shown in embeds or lessons. */
export function ShrinkButton() {
  const hasProblem = useBuild(({ report, explained }) => report?.ok === false || unaskedIn(explained).length > 0);
  const disagree = useReleases((state) => (state.compared?.groups.length ?? 0) > 1);
  const makesDrafts = useSession(({ lesson }) => !lesson && !IS_EMBEDDED);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {makesDrafts && (hasProblem || disagree) && (
        <IconButton icon="shrink" label="Shrink to a small example" onPress={() => setOpen(true)} />
      )}
      {isOpen && <ShrinkDialog onClose={() => setOpen(false)} />}
    </>
  );
}
