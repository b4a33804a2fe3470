import { readFileSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { contentOf, counted, LIMITS } from '../../base/index.ts';
import {
  checkCourse,
  CourseError,
  excessOf,
  formatProblem,
  isPartOfCourse,
  readCourse,
  sharedCourse,
  type Course,
  type CourseProblem,
  type Files,
} from '../../course/index.ts';
import { Engine } from '../../engine/index.ts';
import { renderChart } from '../../helm/index.ts';
import { seededRunner } from '../../project/builds/index.ts';
import type { Options } from '../arguments.ts';
import { statsOf } from '../disk.ts';
import { listBelow } from '../list-folder.ts';
import { printLink, tell } from '../print-link.ts';
import { printable } from '../terminal-text.ts';

export function check({ dir = '.' }: Options): number {
  const print = (text: string) => console.log(printable(text));
  const { course, problems } = provenCourse(dir);
  for (const problem of problems) print(formatIn(dir, problem));
  if (!course || problems.length > 0) return 1;
  const wrongTurns = course.lessons.reduce((sum, lesson) => sum + lesson.wrongTurns.size, 0);
  print(`${course.title}: ${counted(course.lessons.length, 'lesson')} and ${counted(wrongTurns, 'wrong turn')}.`);
  print('Each start misses its goal, each solution meets it, and each wrong turn gets its hint.');
  return 0;
}

export function link(options: Options): number {
  const { dir = '.', replacesSecrets } = options;
  const { course, problems } = provenCourse(dir);
  for (const problem of problems) tell(formatIn(dir, problem));
  if (!course || problems.length > 0) throw new Error('The course has mistakes, so no link was made.');
  printLink(
    sharedCourse(course.files, { replacesSecrets }, new Engine(seededRunner(renderChart))),
    options,
    ({ file = '', line }) => `${join(dir, file)}:${line}`,
  );
  return 0;
}

function formatIn(dir: string, problem: CourseProblem): string {
  return formatProblem({ ...problem, path: join(dir, problem.path) });
}

function provenCourse(dir: string): { course?: Course; problems: CourseProblem[] } {
  try {
    const course = readCourse(readFiles(dir));
    return { course, problems: checkCourse(course, new Engine(seededRunner(renderChart))) };
  } catch (thrown) {
    if (thrown instanceof CourseError) return { problems: thrown.problems };
    throw thrown;
  }
}

/** Only the files of the format, so that nothing else in a teacher's repository gets into a link. */
function readFiles(dir: string): Files {
  if (!statsOf(dir)?.isDirectory()) throw new Error(`${dir} is not a folder.`);
  const refusal = (path: string, message: string) => new CourseError([{ path, line: 1, message }]);
  const found = listCourse(dir);
  // A link could lead to any file of this machine.
  const odd = found.find(({ entry }) => !entry.isFile());
  if (odd) throw refusal(odd.path, 'A course holds only plain files. Copy the file here, or put it in `common/`.');
  const excess = excessOf(
    found.length,
    found.reduce((sum, { path }) => sum + statSync(join(dir, path)).size, 0),
  );
  if (excess) throw refusal('course.yaml', excess);
  return Object.fromEntries(found.map(({ path }) => [path, contentOf(new Uint8Array(readFileSync(join(dir, path))))]));
}

function listCourse(dir: string) {
  const top = resolve(dir);
  const listing = listBelow(top);
  if (listing.length > LIMITS.workspaceFiles)
    throw new Error(`${dir} has too many files to be the folder of a course.`);
  return listing
    .map(({ path, entry }) => ({ path: relative(top, path), entry }))
    .filter(({ path, entry }) => !entry.isDirectory() && (isPartOfCourse(path) || isPartOfCourse(`${path}/`)))
    .toSorted((a, b) => (a.path < b.path ? -1 : 1));
}
