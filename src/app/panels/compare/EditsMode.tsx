import { Fragment, useMemo } from 'react';
import { originalsOf } from '../../../project/files/index.ts';
import { useSlowAnswer } from '../../state/use-answer.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { Differences } from './Differences.tsx';
import { Pending } from './Pending.tsx';

export function EditsMode({ resultId }: { resultId: number }) {
  const opened = useWorkspace((state) => state.opened);
  const workspace = useWorkspace((state) => state.workspace);
  const originals = useMemo(() => originalsOf(opened, workspace), [opened, workspace]);
  const { answer, errorMessage } = useSlowAnswer('compareEdits', resultId, [originals], '');

  if (originals.length === 0)
    return <p className="muted">Edit a file to see here how that changes each overlay that uses it.</p>;
  if (!answer) return <Pending errorMessage={errorMessage} />;
  if (answer.length === 0) return <p className="muted">No kustomization uses the files that you changed.</p>;
  return answer.map(({ dir, comparison }) => (
    <Fragment key={dir}>
      <h2>
        <code>{dir}</code>
      </h2>
      <Differences comparison={comparison} labels={['As opened', 'Now']} />
    </Fragment>
  ));
}
