import { useMemo } from 'react';
import { Button } from 'react-aria-components';
import type { Files } from '../../../course/index.ts';
import { toZip } from '../../../exchange/export/index.ts';
import { withoutLocalFields, type Workspace } from '../../../model/index.ts';
import { ModalDialog } from '../../controls/controls.tsx';
import { download } from '../../controls/download.ts';
import { useCheckedCopy, type CopyRequest } from '../export/use-shared-copy.ts';
import { CheckedLink } from '../share/CheckedLink.tsx';

interface CourseLinkProps {
  files: Files;
  /** A learner's work on the one lesson in `files`. */
  attempt?: Workspace;
  onClose: () => void;
}

/** The link of a course, or that of an attempt at one of its lessons. */
export function CourseLinkDialog({ files, attempt, onClose }: CourseLinkProps) {
  const request = useMemo((): CopyRequest => {
    const work = attempt && withoutLocalFields(attempt);
    return {
      ask: (client, choices) => client.askSharing({ files: {}, dir: '.' }, 'sharedCourse', files, choices, work),
      unchecked: { workspace: work ? { ...work, attemptAt: files } : { files, dir: '.', isCourse: true } },
    };
  }, [files, attempt]);
  const check = useCheckedCopy(request);
  const { copy } = check;
  return (
    <ModalDialog title={attempt ? 'Send this attempt' : 'Share the course'} onClose={onClose}>
      <p className="muted">
        {attempt
          ? 'The link holds these files and the lesson. Whoever opens it sees whether the goal is met, and the edits since the start.'
          : 'The link holds the whole course, with its solutions, and no progress.'}{' '}
        Nothing is uploaded.
      </p>
      <CheckedLink check={check} />
      {!attempt && (
        <p className="muted">
          <Button
            className="link"
            isDisabled={!copy}
            onPress={() => download('course.zip', toZip(copy!.workspace).content)}
          >
            Download it as a zip
          </Button>{' '}
          of plain files, to keep in git and to add hints or more lessons.
        </p>
      )}
    </ModalDialog>
  );
}
