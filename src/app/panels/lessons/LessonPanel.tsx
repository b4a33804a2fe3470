import { useEffect, useRef, useState } from 'react';
import { Button, MenuTrigger, Popover } from 'react-aria-components';
import { listed, quoted } from '../../../base/index.ts';
import { lessonFiles, type Files, type Lesson } from '../../../course/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { changeBetween } from '../../../project/files/index.ts';
import { IconButton } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import type { OpenCourse } from '../../state/courses.ts';
import { flushDeferredEdit } from '../../state/deferred-edit.ts';
import { runOrNotify, replaceWorkspace } from '../../state/file-actions.ts';
import { navigate, useSession } from '../../state/session.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { Markdown } from '../note/Markdown.tsx';
import { GuideBar } from '../note/parts.tsx';
import { CourseLinkDialog } from './CourseLinkDialog.tsx';
import { Callout, GoalStatus } from './GoalStatus.tsx';
import { LessonList } from './LessonList.tsx';
import { Solution } from './Solution.tsx';
import { goToLesson, useLesson } from './store.ts';

export function LessonPanel() {
  const lesson = useSession((state) => state.lesson);
  const course = useSession((state) => state.course);
  const isMet = useLesson((state) => state.verdict?.isMet);
  if (!course || !lesson) return null;
  return (
    <>
      <GuideBar isMet={isMet}>
        <MenuTrigger>
          <Button className="button quiet lesson-picker">
            Lesson {lesson.number} of {course.lessons.length}
            <Icon name="chevronDown" />
          </Button>
          <Popover className="popover" placement="bottom start" offset={4}>
            <LessonList />
          </Popover>
        </MenuTrigger>
        <span className="spacer" />
      </GuideBar>
      <LessonBody key={`${course.key} ${lesson.id}`} course={course} lesson={lesson} />
    </>
  );
}

function LessonBody({ course, lesson }: { course: OpenCourse; lesson: Lesson }) {
  const conflicts = useSession((state) => state.conflicts) ?? [];
  const { verdict, isStored } = useLesson();
  const isUntouched = useWorkspace(({ workspace }) => changeBetween(workspace, lesson.start).files.length === 0);
  const [showsSolution, setShowsSolution] = useState(false);
  const next = course.lessons[lesson.number];
  const text = useRef<HTMLElement>(null);
  // The button that opened this lesson is gone, and a screen reader should start at the new text.
  useEffect(() => {
    // This panel is downloaded late, so the learner may already be typing.
    if (!document.activeElement?.closest('main')) text.current?.focus({ preventScroll: true, focusVisible: false });
  }, []);

  const status = useRef<HTMLDivElement>(null);
  // On a narrow page the goal is below the text, where someone who is typing cannot see it.
  useEffect(() => {
    if (useWorkspace.getState().edits > 0 && (verdict?.hint || verdict?.isMet))
      status.current?.scrollIntoView({ block: 'nearest' });
  }, [verdict?.hint, verdict?.isMet]);

  function reset() {
    runOrNotify(() => replaceWorkspace(lesson.start, 'the reset', 'The lesson is back at its start.'));
    useSession.setState({ conflicts: [] });
  }

  return (
    <div className="guide-body">
      <section ref={text} className="guide-text" aria-label={lesson.title} tabIndex={0}>
        {conflicts.length > 0 && (
          <Callout
            text={`The teacher has corrected ${listed(conflicts.map(quoted))} where you had edited it. Your version is kept. Reset gives the new one.`}
          />
        )}
        <Markdown text={`# ${lesson.title}\n${lesson.text}`} />
        {showsSolution && <Solution lesson={lesson} />}
      </section>
      <div className="goal">
        <GoalStatus ref={status} lesson={lesson} verdict={verdict}>
          {next
            ? `Done. Next up: ${next.title}.`
            : course.key
              ? 'Done, and that was the last lesson.'
              : 'Done, and that was the last lesson. Now try files of your own.'}
        </GoalStatus>
        {!isStored && (
          <p className="muted">This browser will not save your progress. It lasts until you close the tab.</p>
        )}
        <div className="lesson-actions">
          <Button className="button" aria-expanded={showsSolution} onPress={() => setShowsSolution(!showsSolution)}>
            Solution
          </Button>
          <Button className="button" isDisabled={isUntouched} onPress={reset}>
            Reset
          </Button>
          <span className="spacer" />
          {lesson.number > 1 && (
            <IconButton
              icon="chevronLeft"
              label="Previous lesson"
              onPress={() => goToLesson(course, course.lessons[lesson.number - 2]!)}
            />
          )}
          <Button
            className={verdict?.isMet ? 'button primary' : 'button'}
            onPress={() => (next ? goToLesson(course, next) : void navigate(course.madeAt ?? ''))}
          >
            {next ? 'Next' : course.madeAt ? 'Back to making it' : 'Finish'}
            <Icon name="chevronRight" />
          </Button>
        </div>
        {!course.madeAt && <Sending course={course} lesson={lesson} />}
      </div>
    </div>
  );
}

function Sending({ course, lesson }: { course: OpenCourse; lesson: Lesson }) {
  const [sent, setSent] = useState<{ files: Files; attempt?: Workspace }>();

  function sendAttempt() {
    flushDeferredEdit();
    setSent({ files: lessonFiles(course, lesson), attempt: useWorkspace.getState().workspace });
  }

  return (
    <p className="muted">
      <Button className="link" onPress={sendAttempt}>
        Send my attempt
      </Button>
      {course.key && (
        <>
          {' · '}
          <Button className="link" onPress={() => setSent({ files: course.files })}>
            Share the course
          </Button>
        </>
      )}
      {sent && <CourseLinkDialog {...sent} onClose={() => setSent(undefined)} />}
    </p>
  );
}
