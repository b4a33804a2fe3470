import { useEffect, useState } from 'react';
import { Header, Menu, MenuItem, MenuSection, Separator } from 'react-aria-components';
import { OWN_COURSE } from '../../../course/index.ts';
import { lessonAddress } from '../../../project/files/index.ts';
import { Icon } from '../../controls/Icon.tsx';
import { IS_EMBEDDED } from '../../embed.ts';
import { progressOf, storedCourses, type OpenCourse } from '../../state/courses.ts';
import { notify } from '../../state/notices.ts';
import { navigate, useSession } from '../../state/session.ts';
import { openImport } from '../import/store.ts';
import { makeLesson } from './making.ts';
import { goToLesson } from './store.ts';
import './lessons.css';

/** The lessons of the open course, or else our own, and the way to every other course. */
export function LessonList() {
  const open = useSession((state) => state.lesson);
  const course: OpenCourse = useSession((state) => state.course) ?? OWN_COURSE;
  const [stored, setStored] = useState<{ key: string; title: string }[]>([]);
  useEffect(() => {
    void storedCourses
      .list()
      .then((all) => setStored([...all].flatMap(([key, { title, madeAt }]) => (madeAt ? [] : { key, title }))));
  }, []);
  const others = stored.filter(({ key }) => key !== course.key);
  return (
    <Menu className="menu lesson-list">
      <MenuSection aria-label={course.title}>
        {course.key && <Header className="lesson-heading truncate muted">{course.title}</Header>}
        {course.lessons.map((lesson) => (
          <MenuItem key={lesson.id} textValue={lesson.title} onAction={() => goToLesson(course, lesson)}>
            <span className="lesson-number muted">{lesson.number}</span>
            {lesson === open ? <strong>{lesson.title}</strong> : lesson.title}
            {progressOf(course).isDone(lesson) && (
              <span className="lesson-done" role="img" aria-label="done">
                <Icon name="check" />
              </span>
            )}
          </MenuItem>
        ))}
      </MenuSection>
      {(course.key || others.length > 0) && (
        <MenuSection>
          <Header className="lesson-heading muted">Other courses</Header>
          {course.key && (
            <MenuItem onAction={() => goToLesson(OWN_COURSE, OWN_COURSE.lessons[0]!)}>
              The playground’s lessons
            </MenuItem>
          )}
          {others.map(({ key, title }) => (
            <MenuItem key={key} onAction={() => void navigate(lessonAddress('', key))}>
              {title}
            </MenuItem>
          ))}
        </MenuSection>
      )}
      {!IS_EMBEDDED && (
        <>
          <Separator />
          <MenuItem onAction={makeLesson}>Make a lesson…</MenuItem>
          <MenuItem onAction={() => openImport()}>Open a course…</MenuItem>
          {course.key && !course.madeAt && (
            <MenuItem onAction={() => void remove(course)}>Remove this course from the browser</MenuItem>
          )}
        </>
      )}
    </Menu>
  );
}

async function remove({ key = '', title, files }: OpenCourse): Promise<void> {
  await storedCourses.delete(key);
  await navigate('');
  const undo = () => void storedCourses.put(key, { title, files }).then(() => navigate(lessonAddress('', key)));
  notify({ text: `Removed “${title}”. Your progress in it is kept.`, action: { label: 'Undo', run: undo } });
}
