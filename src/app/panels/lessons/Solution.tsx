import { useEffect, useMemo, useRef } from 'react';
import { Button } from 'react-aria-components';
import type { Lesson } from '../../../course/index.ts';
import { changeBetween } from '../../../project/files/index.ts';
import { runOrNotify, replaceWorkspace } from '../../state/file-actions.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { FixDiff } from '../problems/FixDiff.tsx';

/** The diff from the learner's files to the solution. It updates as they type. */
export function Solution({ lesson }: { lesson: Lesson }) {
  const workspace = useWorkspace((state) => state.workspace);
  const solved = useMemo(() => ({ ...workspace, files: lesson.solution.files }), [workspace, lesson]);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const apply = () => runOrNotify(() => replaceWorkspace(lesson.solution, 'the solution', 'Applied the solution.'));

  return (
    <div ref={element} className="guide-changes lesson-solution" role="group" aria-label="Solution">
      <h2>From your files to the solution</h2>
      {changeBetween(workspace, solved).files.length === 0 ? (
        <p className="muted">Your files are the same as the solution.</p>
      ) : (
        <>
          <FixDiff fixed={solved} built={workspace} />
          <Button className="button" onPress={apply}>
            Apply the solution
          </Button>
        </>
      )}
    </div>
  );
}
