import { useState } from 'react';
import { Button } from 'react-aria-components';
import { onDemand } from '../../controls/on-demand.tsx';
import { useBuild } from '../../state/build.ts';
import { useIsTask } from '../../state/use-is-task.ts';

const UpdateAllDialog = onDemand(async () => (await import('./UpdateAllDialog.tsx')).UpdateAllDialog);

/** Appears if kustomize warns of a deprecated field. In a lesson or an exercise it could give the answer away. */
export function UpdateAllBar() {
  const isWarned = useBuild(({ report }) => report?.warnings.some((line) => line.includes("' is deprecated.")));
  const isTask = useIsTask();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {isWarned && !isTask && (
        <p className="update-all-bar">
          <Button className="button" onPress={() => setOpen(true)}>
            Update all…
          </Button>
          <span className="muted">Rewrites the deprecated fields of every folder, and keeps each output the same.</span>
        </p>
      )}
      {isOpen && <UpdateAllDialog onClose={() => setOpen(false)} />}
    </>
  );
}
