import { useMemo } from 'react';
import { counted } from '../../../base/index.ts';
import { withContents } from '../../../exchange/index.ts';
import { changedPaths, fileAt, type Workspace } from '../../../model/index.ts';
import { FixDiff } from '../problems/FixDiff.tsx';

/** The edits come from someone else's link, and drawing more would freeze the page. */
const [MOST_FILES, MOST_LINES] = [50, 500];

/** The diff of the files, and not of the settings. */
export function EditsDiff({ before, after }: Record<'before' | 'after', Workspace>) {
  const { shown, count } = useMemo(() => {
    const paths = changedPaths(before, after);
    const changes = new Map(paths.slice(0, MOST_FILES).map((path) => [path, fileAt(after, path)]));
    return { shown: withContents(before, changes), count: paths.length };
  }, [before, after]);
  return (
    <>
      <FixDiff fixed={shown} built={before} lines={MOST_LINES} />
      {count > MOST_FILES && <p className="muted">And {counted(count - MOST_FILES, 'more file')}.</p>}
    </>
  );
}
