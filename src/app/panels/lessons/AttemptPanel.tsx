import { useEffect, useMemo, useState } from 'react';
import { Button } from 'react-aria-components';
import { messageOf } from '../../../base/index.ts';
import { lessonFiles, OWN_COURSE, readCourse, type Course, type Files } from '../../../course/index.ts';
import { changedPaths, type Workspace } from '../../../model/index.ts';
import { useBuild } from '../../state/build.ts';
import { storedCourses } from '../../state/courses.ts';
import { useSlowAnswer } from '../../state/use-answer.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { EditsDiff } from '../note/EditsDiff.tsx';
import { Markdown } from '../note/Markdown.tsx';
import { GuideBar } from '../note/parts.tsx';
import { CourseLinkDialog } from './CourseLinkDialog.tsx';
import { Callout, GoalStatus } from './GoalStatus.tsx';
import './lessons.css';

/** A learner's attempt, as the teacher sees it. The verdict is worked out here, and is not taken from the link. */
export function AttemptPanel() {
  const files = useWorkspace(({ opened }) => opened.attemptAt);
  const course = useMemo(() => {
    try {
      return readCourse(files ?? {});
    } catch (error) {
      return messageOf(error);
    }
  }, [files]);
  return typeof course === 'string' ? <Callout text={course} /> : <Attempt course={course} />;
}

function Attempt({ course }: { course: Course }) {
  const lesson = course.lessons[0]!;
  const workspace = useWorkspace((state) => state.workspace);
  const isEdited = useWorkspace(({ opened, workspace: now }) => changedPaths(opened, now).length > 0);
  const resultId = useBuild((state) => state.report?.id);
  const { answer, errorMessage } = useSlowAnswer('judge', resultId ?? 0, resultId ? [lesson] : undefined, '');
  const isOtherVersion = useIsOtherVersion(course);
  const [sent, setSent] = useState<Workspace>();
  return (
    <>
      <GuideBar isMet={answer?.isMet}>
        <h2>An attempt</h2>
        <span className="spacer" />
      </GuideBar>
      <div className="guide-body">
        <section className="guide-text attempt" aria-label="The attempt" tabIndex={0}>
          <details>
            <summary>
              <strong>{lesson.title}</strong>
              {course.title !== lesson.title && `, in ${course.title}`}
            </summary>
            <Markdown text={lesson.text} />
          </details>
          {isOtherVersion && (
            <Callout text="The verdict is for the lesson in this link, which is not the same as yours. It may be another version, or have stand-ins for secrets." />
          )}
          {workspace.note && <Markdown text={workspace.note} />}
          <div className="guide-changes" role="group" aria-label="Edits">
            <h2>{isEdited ? 'The learner’s edits, and yours' : 'The learner’s edits'}</h2>
            {changedPaths(lesson.start, workspace).length === 0 && <p className="muted">No file was changed.</p>}
            <EditsDiff before={lesson.start} after={workspace} />
          </div>
        </section>
        <div className="goal">
          <GoalStatus lesson={lesson} verdict={answer}>
            {isEdited ? 'With your edits, the goal is met.' : 'This attempt meets the goal.'}
          </GoalStatus>
          {errorMessage && <Callout text={errorMessage} />}
          <div className="lesson-actions">
            <Button className="button" onPress={() => setSent(workspace)}>
              Send it back
            </Button>
          </div>
        </div>
      </div>
      {sent && <CourseLinkDialog files={course.files} attempt={sent} onClose={() => setSent(undefined)} />}
    </>
  );
}

/** Whether this browser has the course, with other files for this lesson. The teacher may have corrected it since. */
function useIsOtherVersion(course: Course): boolean {
  const [isOther, setOther] = useState(false);
  useEffect(() => {
    const differs = (files: Files | undefined) => {
      const own = files && lessonFiles({ files }, course.lessons[0]!);
      return own !== undefined && changedPaths({ files: own }, course).length > 0;
    };
    void storedCourses
      .get(course.id)
      .then((stored) =>
        setOther(differs(stored?.files ?? (course.id === OWN_COURSE.id ? OWN_COURSE.files : undefined))),
      );
  }, [course]);
  return isOther;
}
