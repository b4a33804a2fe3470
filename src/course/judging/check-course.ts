// Proves a course: each start misses its goal, each solution meets it, and each wrong turn gets its hint.
import { folderName, nearest, quoted, sentence } from '../../base/index.ts';
import { ERROR_PAGES, LINT_PAGES } from '../../diagnostics/index.ts';
import type { Engine } from '../../engine/index.ts';
import { testsIn, versionOf, type Course, type CourseProblem, type Lesson } from '../course.ts';
import { Conditions } from './conditions.ts';
import { judge } from './judge.ts';

export function checkCourse({ lessons }: Course, engine: Engine): CourseProblem[] {
  return lessons.flatMap((lesson) => checkLesson(lesson, engine));
}

function checkLesson(lesson: Lesson, engine: Engine): CourseProblem[] {
  const isMetAtStart = judge(lesson, lesson.start, engine).isMet;
  return [
    ...unknownCodes(lesson),
    ...(isMetAtStart ? [inGoal(lesson, lesson.goal.checks[0]!.line, 'The start already meets the goal.')] : []),
    ...solutionProblems(lesson, engine),
    ...[...lesson.wrongTurns.keys()].flatMap((name) => wrongTurnProblems(lesson, name, engine)),
  ];
}

function inGoal({ folder }: Lesson, line: number, message: string): CourseProblem {
  return { path: `${folder}/goal.yaml`, line, message };
}

/** A misspelt code would make its hint silent for ever. */
function unknownCodes(lesson: Lesson): CourseProblem[] {
  const known = Object.keys({ ...ERROR_PAGES, ...LINT_PAGES });
  return [...lesson.goal.checks, ...lesson.goal.hints].flatMap(({ condition, line }) => {
    const codes = new Set(testsIn(condition).flatMap(({ test }) => (test.kind === 'problem' ? test.codes : [])));
    return [...codes]
      .filter((code) => !known.includes(code))
      .map((code) => {
        const advice = nearest(code, known).map((meant) => ` Did you mean ${quoted(meant)}?`);
        return inGoal(lesson, line, `No error or warning has the code ${quoted(code)}.${advice.join('')}`);
      });
  });
}

function solutionProblems(lesson: Lesson, engine: Engine): CourseProblem[] {
  const { isMet, passed } = judge(lesson, lesson.solution, engine);
  if (isMet) return [];
  const conditions = new Conditions(lesson, lesson.solution, engine);
  const failing = lesson.goal.builds.find((dir) => !conditions.build(dir).result.ok);
  if (failing !== undefined) {
    const { title, place } = conditions.build(failing).problems[0]!;
    const message = `The solution fails to build ${folderName(failing)}. ${sentence(title)}.`;
    return [place ? { path: pathInCourse(lesson, place.file), line: place.line, message } : inGoal(lesson, 1, message)];
  }
  return lesson.goal.checks
    .filter((_, index) => !passed[index])
    .map(({ condition, line, text }) => {
      const message = `The solution does not meet “${text}”. ${conditions.whyNot(condition) ?? ''}`;
      return inGoal(lesson, line, message.trimEnd());
    });
}

/** Where a file of the solution is written. */
function pathInCourse({ folder, sources }: Lesson, file: string): string {
  return sources.get(file) ?? `${folder}/solution/${file}`;
}

function wrongTurnProblems(lesson: Lesson, name: string, engine: Engine): CourseProblem[] {
  const turn = quoted(`wrong/${name}`);
  const own = lesson.goal.hints.find(({ wrongTurns }) => wrongTurns.includes(name));
  if (!own)
    return [inGoal(lesson, lesson.goal.hints[0]?.line ?? 1, `No hint is for ${turn}. Add \`wrong: ${name}\` to one.`)];
  const { isMet, hint } = judge(lesson, versionOf(lesson, `wrong/${name}`), engine);
  if (isMet) return [inGoal(lesson, own.line, `${turn} meets the goal.`)];
  if (hint === own.text) return [];
  return [inGoal(lesson, own.line, `${turn} does not get this hint. It gets ${hint ? `“${hint}”` : 'none.'}`)];
}
