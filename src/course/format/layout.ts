// Which files make up a course. Any other file in its folder, such as a README, is never read or sent.
import { groupBy } from '../../base/index.ts';
import { baseName, parentOf } from '../../go/index.ts';
import { filesIn } from '../../model/index.ts';
import type { Course, Files, Lesson } from '../course.ts';

export const COURSE_FILE = 'course.yaml';
export const COURSE_FORMAT = 1;

export const COURSE_LIMITS = {
  bytes: 8 * 1024 * 1024,
  files: 5000,
  lessons: 100,
  /** In one lesson. */
  wrongTurns: 50,
  folders: 20,
  conditions: 500,
} as const;

const OF_LESSON = /^(?!common\/|\.)[^/]+\/(?:text\.md$|goal\.ya?ml$|(?:start|solution|wrong)\/)/;

export function isPartOfCourse(path: string): boolean {
  return path === COURSE_FILE || path.startsWith('common/') || OF_LESSON.test(path);
}

/** Why a course of this size is refused, if it is. */
export function excessOf(fileCount: number, bytes: number): string | undefined {
  if (fileCount > COURSE_LIMITS.files)
    return `A course may have at most ${COURSE_LIMITS.files.toLocaleString('en')} files.`;
  return bytes > COURSE_LIMITS.bytes
    ? `A course may have at most ${COURSE_LIMITS.bytes / 2 ** 20} MB of files.`
    : undefined;
}

/** How an import tells the folder of a course, and which of its files it takes. */
export const COURSE_FOLDER = {
  marker: COURSE_FILE,
  choose: (paths: string[]) => (findCourseFolder(paths) === '.' ? paths.filter(isPartOfCourse) : undefined),
  refuse: excessOf,
};

/** Undefined if there is no course among the files. */
export function courseFilesIn(files: Files): Files | undefined {
  const folder = findCourseFolder(Object.keys(files));
  return folder === undefined ? undefined : filesWhere(filesIn(files, folder), isPartOfCourse);
}

/** The highest folder that has a `course.yaml` and a lesson. */
function findCourseFolder(paths: readonly string[]): string | undefined {
  const withLesson = new Set(
    paths.filter((path) => /\/goal\.ya?ml$/.test(path)).map((path) => parentOf(parentOf(path))),
  );
  const folders = paths.filter((path) => baseName(path) === COURSE_FILE).map(parentOf);
  return folders.filter((folder) => withLesson.has(folder)).toSorted((a, b) => a.length - b.length)[0];
}

export function movedInto(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

export function filesWhere(files: Files, isWanted: (path: string) => boolean): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => isWanted(path)));
}

/** The folders at the top of some paths, where `2-b` comes before `10-a`. */
export function topFolderNames(paths: readonly string[]): string[] {
  const nameOf = (path: string) => path.split('/', 1)[0]!;
  const nested = paths.filter((path) => path.includes('/'));
  const names = groupBy(nested, nameOf).map(([path]) => nameOf(path));
  return names.toSorted(new Intl.Collator('en', { numeric: true }).compare);
}

/** The course that has only this lesson. */
export function lessonFiles({ files }: Pick<Course, 'files'>, { folder }: Lesson): Files {
  return filesWhere(files, (path) => [COURSE_FILE, 'common', folder].includes(path.split('/', 1)[0]!));
}
