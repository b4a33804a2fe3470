import { useMemo } from 'react';
import { Button } from 'react-aria-components';
import { counted } from '../../../base/index.ts';
import { CourseError, formatProblem, readCourse, type Files } from '../../../course/index.ts';
import { lessonAddress } from '../../../project/files/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { addCourse } from '../../state/courses.ts';
import { navigate } from '../../state/session.ts';

interface CoursePreviewProps {
  files: Files;
  onBack: () => void;
  onDone: () => void;
  /** Takes the files as those of a build instead. */
  onPreview: () => void;
}

/** The lessons of an imported course, or the mistakes in its files. */
export function CoursePreview({ files, onBack, onDone, onPreview }: CoursePreviewProps) {
  const course = useMemo(() => {
    try {
      return readCourse(files);
    } catch (error) {
      if (error instanceof CourseError) return error;
      throw error;
    }
  }, [files]);

  async function open() {
    await navigate(lessonAddress('', await addCourse(files)));
    onDone();
  }

  const isBroken = course instanceof CourseError;
  return (
    <div className="import">
      {isBroken ? (
        <div className="callout" role="alert">
          <Icon name="error" />
          <div>
            <p>This is a course, but it has mistakes.</p>
            {course.problems.map((problem) => (
              <p key={problem.path}>
                <Prose text={formatProblem(problem)} />
              </p>
            ))}
          </div>
        </div>
      ) : (
        <>
          <p>
            <strong>{course.title}</strong> is a course of {counted(course.lessons.length, 'lesson')}. It will be kept
            in this browser, under Lessons. If you have an earlier version, your progress in it stays.
          </p>
          <ol className="import-lessons" aria-label="Lessons" tabIndex={0}>
            {course.lessons.map(({ id, title }) => (
              <li key={id}>{title}</li>
            ))}
          </ol>
        </>
      )}
      <div className="dialog-actions">
        <Button className="button" autoFocus={isBroken} onPress={onBack}>
          Back
        </Button>
        <span className="spacer" />
        <Button className="button" onPress={onPreview}>
          Import as plain files
        </Button>
        {!isBroken && (
          <Button className="button primary" autoFocus onPress={() => void open()}>
            Open the course
          </Button>
        )}
      </div>
    </div>
  );
}
