// The copy of a course that goes to other people. A secret gets the same stand-in in every lesson and every goal.
import { asText, getOrCreate, quoted } from '../../base/index.ts';
import type { Engine } from '../../engine/index.ts';
import {
  SecretReplacer,
  type FoundSecret,
  type SharedCopy,
  type SharingChoices,
} from '../../exchange/secrets/index.ts';
import { filesIn, type Workspace } from '../../model/index.ts';
import { sourceOf } from '../../yaml/index.ts';
import { testsIn, versionOf, type Course, type Files, type Lesson } from '../course.ts';
import { COURSE_FILE, movedInto } from '../format/layout.ts';
import { CourseError, readCourse } from '../format/read-course.ts';
import { checkCourse } from '../judging/check-course.ts';
import { judge } from '../judging/judge.ts';
import { goalInStep } from './goal-in-step.ts';

/** Its `workspace` is what goes into the link. `attempt` is a learner's work on the first lesson. */
export function sharedCourse(
  files: Files,
  { replacesSecrets = true, keptSecrets = [] }: Partial<SharingChoices>,
  engine: Engine,
  attempt?: Workspace,
): SharedCopy {
  const course = readCourse(files);
  const parts = partsOf(course);
  const attempts = attempt ? course.lessons[0]!.goal.builds.map((dir) => ({ ...attempt, dir })) : [];
  const work = attempt ? [attempt] : [];
  const built = [...work, ...attempts, ...course.lessons.flatMap(buildsOf)];
  const replacer = new SecretReplacer([...built, ...parts.map(({ held }) => held)], engine);
  const replace = (workspace: Workspace) => (replacesSecrets ? replacer.replace(workspace, keptSecrets) : workspace);

  const copy: Files = {};
  const secrets = new Map<number, FoundSecret>();
  for (const secret of replacer.list(work)) secrets.set(secret.id, secret);
  for (const { path, held, lesson } of parts) {
    for (const { field: _, file, ...secret } of replacer.list([held]))
      getOrCreate(secrets, secret.id, () => ({ ...secret, file: file === undefined ? path : `${path}/${file}` }));
    const replaced = lesson ? replaceInGoal(held, lesson, replace) : replace(held);
    const text = replaced.note ?? replaced.expectedOutput;
    Object.assign(copy, text === undefined ? movedInto(path, replaced.files) : { [path]: text });
  }
  const sentAttempt = attempt && replace(attempt);
  const isChanged = replacesSecrets && secrets.size > 0;
  return {
    workspace: sentAttempt ? { ...sentAttempt, attemptAt: copy } : { files: copy, dir: '.', isCourse: true },
    secrets: [...secrets.values()],
    unreadFiles: [],
    differences: isChanged ? differencesBetween(course, copy, engine, attempt && [attempt, sentAttempt!]) : [],
  };
}

/** A file or a folder of the course, in the field of a workspace whose rules for secrets suit it. */
interface Part {
  path: string;
  held: Workspace;
  /** Set for a goal. */
  lesson?: Lesson;
}

function partsOf({ files, lessons }: Course): Part[] {
  const textAt = (path: string) => asText(files[path]!) ?? sourceOf(path, files[path]!).text;
  const folder = (path: string): Part => ({ path, held: { files: filesIn(files, path), dir: '.' } });
  const prose = (path: string): Part => ({ path, held: { files: {}, dir: '.', note: textAt(path) } });
  const partsOfLesson = (lesson: Lesson): Part[] => {
    const goal = `${lesson.folder}/goal.yaml`;
    return [
      ...versionNames(lesson).map((version) => folder(`${lesson.folder}/${version}`)),
      { path: goal, held: { files: {}, dir: '.', expectedOutput: textAt(goal) }, lesson },
      prose(`${lesson.folder}/text.md`),
    ];
  };
  return [folder('common'), ...lessons.flatMap(partsOfLesson), prose(COURSE_FILE)];
}

function versionNames({ wrongTurns }: Lesson): string[] {
  return ['start', 'solution', ...[...wrongTurns.keys()].map((name) => `wrong/${name}`)];
}

/** A file is a secret because of what names it, so each version is searched whole, with what its goal expects. */
function buildsOf(lesson: Lesson): Workspace[] {
  const { builds, checks, hints } = lesson.goal;
  const tests = [...checks, ...hints].flatMap(({ condition }) => testsIn(condition));
  const questions = tests.flatMap(({ test }) => (test.kind === 'expected' ? { expected: test.yaml } : []));
  return versionNames(lesson).flatMap((version) =>
    builds.map((dir) => ({ ...versionOf(lesson, version), dir, questions })),
  );
}

function replaceInGoal(held: Workspace, lesson: Lesson, replace: (workspace: Workspace) => Workspace): Workspace {
  const expectedIn = ({ questions = [] }: Workspace) =>
    questions.map((each) => ('expected' in each ? each.expected : ''));
  const pairs = buildsOf(lesson).flatMap((build) => {
    const copies = expectedIn(replace(build));
    return expectedIn(build).map((original, at) => ({ original, copy: copies[at]! }));
  });
  const goal = { original: held.expectedOutput!, copy: replace(held).expectedOutput! };
  return { ...held, expectedOutput: goalInStep(goal, pairs) };
}

function differencesBetween(course: Course, files: Files, engine: Engine, attempts?: [Workspace, Workspace]): string[] {
  try {
    const copy = readCourse(files);
    if (attempts) {
      const [before, after] = [course, copy].map(({ lessons }, at) => judge(lessons[0]!, attempts[at]!, engine));
      return before!.passed.join() === after!.passed.join()
        ? []
        : ['With the stand-ins, your attempt gets another verdict.'];
    }
    const known = new Set(checkCourse(course, engine).map(({ path }) => path));
    return checkCourse(copy, engine)
      .filter(({ path }) => !known.has(path))
      .map(({ path, line, message }) => `With the stand-ins, ${quoted(`${path}:${line}`)} has a problem. ${message}`);
  } catch (thrown) {
    if (thrown instanceof CourseError)
      return [`With the stand-ins, the course cannot be opened. ${thrown.problems[0]!.message}`];
    throw thrown;
  }
}
