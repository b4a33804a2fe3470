// From the files of a course to its lessons. It builds nothing: `checkCourse` does.
import { quoted } from '../../base/index.ts';
import { ancestorsOf } from '../../go/index.ts';
import { fileAt, filesIn } from '../../model/index.ts';
import { field, sourceOf, textOf, type Node } from '../../yaml/index.ts';
import { formatProblem, type Course, type CourseProblem, type Files, type Lesson } from '../course.ts';
import {
  COURSE_FILE,
  COURSE_FORMAT,
  COURSE_LIMITS,
  excessOf,
  filesWhere,
  isPartOfCourse,
  topFolderNames,
} from './layout.ts';
import { readGoal } from './read-goal.ts';
import { CourseMistake, fieldsOf, readText, readYamlFile, refuse, required } from './yaml-file.ts';

/** Its message names the first mistake. */
export class CourseError extends Error {
  override readonly name = 'CourseError';
  /** The first mistake of each lesson. */
  readonly problems: CourseProblem[];

  constructor(problems: CourseProblem[]) {
    super(`This course cannot be opened. ${formatProblem(problems[0]!)}`);
    this.problems = problems;
  }
}

/** Throws a `CourseError`. */
export function readCourse(all: Files): Course {
  const files = filesWhere(all, isPartOfCourse);
  const problems: CourseProblem[] = [];
  const attempt = <Value>(read: () => Value): Value[] => {
    try {
      return [read()];
    } catch (thrown) {
      if (!(thrown instanceof CourseMistake)) throw thrown;
      problems.push(thrown.problem);
      return [];
    }
  };
  const folders = topFolderNames(Object.keys(files)).filter((name) => name !== 'common');
  const [header] = attempt(() => readHeader(files, folders.length));
  if (!header) throw new CourseError(problems);
  const common = filesIn(files, 'common');
  const lessons = folders.flatMap((folder, index) =>
    attempt(() => {
      const namesake = folders.slice(0, index).find((other) => idOf(other) === idOf(folder));
      if (namesake)
        throw new CourseMistake(
          `${folder}/goal.yaml`,
          1,
          `Without its number, this lesson has the same name as ${quoted(namesake)}.`,
        );
      return readLesson(folder, index + 1, filesIn(files, folder), common);
    }),
  );
  if (problems.length > 0) throw new CourseError(problems);
  return { ...header, lessons, files };
}

const idOf = (folder: string) => folder.replace(/^\d+[-_. ]+(?=.)/, '').normalize();

function readHeader(files: Files, lessonCount: number): Pick<Course, 'id' | 'title'> {
  const mistake = (message: string) => new CourseMistake(COURSE_FILE, 1, message);
  const content = fileAt({ files }, COURSE_FILE);
  if (content === undefined) throw mistake('This file is missing. It needs `format: 1`, an `id` and a `title`.');
  const contents = Object.values(files);
  const excess = excessOf(
    contents.length,
    contents.reduce((sum, { length }) => sum + length, 0),
  );
  if (excess) throw mistake(excess);
  const header = readYamlFile(COURSE_FILE, content, readNames);
  if (lessonCount === 0) throw mistake('The course has no lesson. Add a folder with `text.md` and `goal.yaml`.');
  if (lessonCount > COURSE_LIMITS.lessons) throw mistake(`A course may have at most ${COURSE_LIMITS.lessons} lessons.`);
  return header;
}

function readNames(root: Node): Pick<Course, 'id' | 'title'> {
  // A newer format may have other fields, so its number is read first.
  const version = field(root, 'format');
  if (version && Number(textOf(version)) > COURSE_FORMAT)
    refuse(version, `This course has format ${textOf(version)}, which needs a newer playground.`);
  const { format, id, title } = fieldsOf(root, ['format', 'id', 'title']);
  if (readText(required(format, root, 'format')) !== String(COURSE_FORMAT)) refuse(format!, 'The format must be `1`.');
  const name = readText(required(id, root, 'id'));
  if (!/^\w[\w.-]{0,99}$/.test(name))
    refuse(id!, 'An id has up to 100 letters, digits, dots and dashes, such as `acme-intro`.');
  return { id: name, title: readText(required(title, root, 'title')) };
}

function readLesson(folder: string, number: number, own: Files, common: Files): Lesson {
  const mistake = (path: string, message: string) => new CourseMistake(`${folder}/${path}`, 1, message);
  const [markdown, goalFile] = [own['text.md'], own['goal.yaml']];
  if (own['goal.yml'] !== undefined) throw mistake('goal.yml', 'Name this file `goal.yaml`.');
  if (markdown === undefined || goalFile === undefined)
    throw mistake(goalFile === undefined ? 'goal.yaml' : 'text.md', 'Each lesson needs this file.');
  const source = sourceOf('', markdown);
  if (source.badBytes) throw mistake('text.md', 'This is not UTF-8 text. Save it as UTF-8.');
  const [heading = '', ...text] = source.text.trimStart().split(/\r\n?|\n/);
  const title = /^#(?!#)\s*(\S.*)/.exec(heading)?.[1]?.trim();
  if (!title) throw mistake('text.md', 'The first line must be the title, such as `# A first overlay`.');

  const start = { ...common, ...filesIn(own, 'start') };
  const solution = { ...start, ...filesIn(own, 'solution') };
  const wrong = filesIn(own, 'wrong');
  const loose = Object.keys(wrong).find((path) => !path.includes('/'));
  if (loose) throw mistake(`wrong/${loose}`, 'Give each wrong turn a folder of its own: `wrong/NAME/`.');
  const names = topFolderNames(Object.keys(wrong));
  if (names.length > COURSE_LIMITS.wrongTurns)
    throw mistake('goal.yaml', `A lesson may have at most ${COURSE_LIMITS.wrongTurns} wrong turns.`);
  const clash = Object.keys(solution)
    .flatMap(ancestorsOf)
    .find((path) => Object.hasOwn(start, path));
  if (clash !== undefined) throw mistake('goal.yaml', `${quoted(clash)} is both a file and a folder in this lesson.`);
  const wrongTurns = new Map(names.map((name) => [name, filesIn(wrong, name)]));
  const read = readYamlFile(`${folder}/goal.yaml`, goalFile, (root) => readGoal(root, { start, solution, wrongTurns }));
  const sourceOfFile = (path: string) => {
    const version = [`solution/${path}`, `start/${path}`].find((each) => Object.hasOwn(own, each));
    return version ? `${folder}/${version}` : `common/${path}`;
  };
  const sources = new Map(Object.keys(solution).map((path) => [path, sourceOfFile(path)]));
  return { id: idOf(folder), folder, number, title, text: text.join('\n'), wrongTurns, sources, ...read };
}
