import { useMemo } from 'react';
import { Button } from 'react-aria-components';
import { lineDiff } from '../../../analysis/index.ts';
import { messageOf } from '../../../base/index.ts';
import { acceptAsOnDisk, takeFromDisk, type UnsavedEdit } from '../../../project/files/index.ts';
import { DiffLines } from '../../controls/DiffLines.tsx';
import { notify } from '../../state/notices.ts';
import { currentProject } from '../../state/workspace.ts';

const MOST_LINES = 2000;

interface EditedFileProps {
  edit: UnsavedEdit;
  obstacle: string | undefined;
  isChosen: boolean;
  onChoose: (isChosen: boolean) => void;
}

/** What saving one file would change on disk. */
export function EditedFile({ edit, obstacle, isChosen, onChoose }: EditedFileProps) {
  const { path, onDisk, inPage, isConflict } = edit;
  const diff = useMemo(
    () =>
      typeof onDisk === 'object' || typeof inPage === 'object'
        ? undefined
        : lineDiff(onDisk ?? '', inPage ?? '', MOST_LINES),
    [onDisk, inPage],
  );
  const tags = [onDisk === undefined && 'new', inPage === undefined && 'deleted', !diff && 'binary'].filter(Boolean);

  function takeDisks() {
    try {
      takeFromDisk(currentProject(), edit);
    } catch (error) {
      notify({ text: messageOf(error), isProblem: true });
    }
  }

  return (
    <figure className="diff-box">
      <figcaption>
        <label>
          <input
            type="checkbox"
            checked={isChosen}
            disabled={isConflict || obstacle !== undefined}
            onChange={({ target }) => onChoose(target.checked)}
          />
          {path}
          {tags.length > 0 && <span className="tag">{tags.join(', ')}</span>}
        </label>
      </figcaption>
      {obstacle && <p className="callout">{obstacle}</p>}
      {isConflict && (
        <div className="callout disk-problem">
          <p>It has changed on disk too. Keeping yours would change the disk’s version as shown.</p>
          <Button className="button" onPress={() => acceptAsOnDisk(currentProject(), [[path, onDisk]])}>
            Keep mine
          </Button>
          <Button className="button" onPress={takeDisks}>
            Take the disk’s
          </Button>
        </div>
      )}
      {diff && <DiffLines diff={diff} />}
    </figure>
  );
}
