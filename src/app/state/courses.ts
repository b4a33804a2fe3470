// Opens lessons. This module has our own lessons in it, so it is loaded on demand.
import { getOrCreate, quoted } from '../../base/index.ts';
import { OWN_COURSE, readCourse, type Course, type Files, type Lesson } from '../../course/index.ts';
import { lessonAddress, type Project } from '../../project/files/index.ts';
import { IS_EMBEDDED } from '../embed.ts';
import { StoredCourses } from '../storage/courses.ts';
import { Progress } from '../storage/progress.ts';
import { PROJECT_OPTIONS } from './workspace.ts';

export interface OpenCourse extends Course {
  /** What its address and its progress are kept under. Our own lessons have none. */
  key?: string;
  madeAt?: string;
}

export interface OpenLesson {
  course: OpenCourse;
  lesson: Lesson;
  project: Project;
  /** The files in which a correction of the lesson could not be combined with the learner's edits. */
  conflicts: string[];
  /** Missing if the browser did not store the course. Its link then stays in the address bar. */
  address?: string;
}

/** No course can have this id. */
const TRIAL = '~trial';

export const storedCourses = new StoredCourses();

const progressByKey = new Map<string | undefined, Progress>();

export function progressOf({ key }: Pick<OpenCourse, 'key'>): Progress {
  return getOrCreate(progressByKey, key, () => new Progress(() => localStorage, key));
}

/** Without a lesson, it opens the first that is not done. Throws a message for the user. */
export async function resumeLesson(key: string | undefined, id?: string): Promise<OpenLesson> {
  const course = key === undefined ? OWN_COURSE : await loadCourse(key);
  const progress = progressOf({ key });
  const lesson =
    course.lessons.find((each) => each.id === id) ??
    // A teacher may have removed the lesson that the address names.
    (key === undefined ? undefined : (course.lessons.find((each) => !progress.isDone(each)) ?? course.lessons[0]));
  if (!lesson) throw new Error(`There is no lesson named ${quoted(id ?? '')}.`);
  const { conflicts } = progress.read(lesson);
  const address = key === undefined || storedCourses.isStored(key) ? lessonAddress(lesson.id, key) : undefined;
  return { course, lesson, project: progress.resume(lesson, PROJECT_OPTIONS), conflicts, address };
}

/** Keeps a course in this browser, and returns its key. Throws a `CourseError`. */
export async function addCourse(given: Files): Promise<string> {
  const { id, title, files } = readCourse(given);
  await storedCourses.put(id, { title, files });
  return id;
}

/** For a teacher's own try, which starts afresh each time. Returns its address. */
export async function addTrial(given: Files, madeAt: string): Promise<string> {
  const { title, files, lessons } = readCourse(given);
  await storedCourses.put(TRIAL, { title, files, madeAt });
  progressOf({ key: TRIAL }).forget(lessons[0]!);
  return lessonAddress(lessons[0]!.id, TRIAL);
}

async function loadCourse(key: string): Promise<OpenCourse> {
  const stored = await storedCourses.get(key);
  if (stored) return { ...readCourse(stored.files), key, madeAt: stored.madeAt };
  throw new Error('This course is not in this browser. Open the link that its teacher sent, or import its folder.');
}

addEventListener('beforeunload', (event) => {
  if (!IS_EMBEDDED && [...progressByKey.values()].some(({ hasUnstored }) => hasUnstored)) event.preventDefault();
});
