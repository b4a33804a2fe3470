import { useMemo } from 'react';
import { originalsOf } from '../../../project/files/index.ts';
import { useSlowAnswer } from '../../state/use-answer.ts';
import { goTo, useWorkspace } from '../../state/workspace.ts';
import { DiffView } from './DiffView.tsx';
import { Pending } from './Pending.tsx';

export function EditsMode({ resultId }: { resultId: number }) {
  const opened = useWorkspace((state) => state.opened);
  const workspace = useWorkspace((state) => state.workspace);
  const originals = useMemo(() => originalsOf(opened, workspace), [opened, workspace]);
  const { answer, errorMessage } = useSlowAnswer('compareEdits', resultId, [originals], '');

  if (originals.length === 0)
    return <p className="muted">Edit a file to see here how that changes each overlay that uses it.</p>;
  if (!answer) return <Pending errorMessage={errorMessage} />;
  return (
    <DiffView
      diff={answer}
      labels={['As opened', 'Now']}
      onOpen={({ build, place }) => goTo(place?.file ?? build.dir, place)}
    />
  );
}
