import { describe, expect, test } from 'vitest';
import { encodeUtf16 } from '../../src/base/file-content.ts';
import { formatProblem } from '../../src/course/course.ts';
import { courseFilesIn, movedInto } from '../../src/course/format/layout.ts';
import { readCourse } from '../../src/course/format/read-course.ts';
import { checkCourse } from '../../src/course/judging/check-course.ts';
import { Engine } from '../../src/engine/build.ts';
import { GOAL, SMALL_COURSE } from '../support/courses.ts';

function problemsIn(files): string[] {
  try {
    return checkCourse(readCourse(files), new Engine()).map(formatProblem);
  } catch (error) {
    return error.problems.map(formatProblem);
  }
}

const mapped = (change) => Object.fromEntries(Object.entries(SMALL_COURSE).map(([path, text]) => [path, change(text)]));

test('the example in the docs passes its check', () => {
  expect(readCourse(SMALL_COURSE)).toMatchObject({
    id: 'acme-intro',
    lessons: [{ id: 'scale', title: 'Scale production', goal: { builds: ['prod', 'base'] } }],
  });
  expect(problemsIn(SMALL_COURSE)).toEqual([]);
});

test.each([
  ['CRLF and a byte order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => encodeUtf16(`\ufeff${text}`, 'utf-16le')],
  ['blank lines and trailing spaces', (text) => `\n${text.replaceAll('\n', '  \n')}`],
])('files with %s give the same course', (_, change) => {
  expect(readCourse(mapped(change)).lessons[0]!.title).toBe('Scale production');
  expect(problemsIn(mapped(change))).toEqual([]);
});

describe('a mistake is named by its path and line', () => {
  const SOLUTION = '01-scale/solution/prod/kustomization.yaml';
  test.each([
    ['course.yaml', 'format: 1', 'format: 2\nnew: 1', 'course.yaml:1: This course has format 2, which needs a newer'],
    ['course.yaml', 'acme-intro', 'a/b', 'course.yaml:2: An id has'],
    ['01-scale/text.md', '# ', '', '01-scale/text.md:1: The first line must be the title'],
    [GOAL, 'sameAs', 'sameas', `${GOAL}:11: \`sameas\` is not a field here. Did you mean \`sameAs\`?`],
    [GOAL, 'in: base', 'in: bas', `${GOAL}:10: Neither the start nor the solution has \`bas\``],
    [GOAL, 'in: base', 'in: base\n    in: prod', `${GOAL}:11: \`in\` is given twice`],
    [GOAL, '    in: base', '\tin: base', `${GOAL}:10: `],
    [GOAL, '    sameAs: start\n', '', `${GOAL}:9: This has no condition`],
    [GOAL, 'sameAs: start', 'absent: web', `${GOAL}:11: This must be \`KIND/NAME\``],
    [GOAL, 'sameAs: start', 'expected: web', `${GOAL}:11: This must have fields`],
    [GOAL, 'base/deployment.yaml', 'prod', `${GOAL}:2: This locks \`prod/kustomization.yaml\`, which the solution`],
    [GOAL, 'wrong: in-base', 'wrong: inbase', `${GOAL}:14: \`inbase\` is not a folder in \`wrong/\``],
    [GOAL, 'replicas: 3', 'replicas: 4', `${GOAL}:4: The solution does not meet “\`prod\` has 3 replicas”. `],
    [GOAL, 'spec: { replicas: 3 }', '', `${GOAL}:4: The start already meets the goal.`],
    [GOAL, /hints:[^]*/, '', `${GOAL}:1: No hint is for \`wrong/in-base\``],
    [GOAL, /$/, '    builds: false\n', `${GOAL}:13: \`wrong/in-base\` does not get this hint. It gets “`],
    [GOAL, /$/, '  - { text: x, problem: cycl }\n', `${GOAL}:15: No error or warning has the code \`cycl\`. Did you`],
    [GOAL, / +- text: The base[^]*start\n/, '', `${GOAL}:10: \`wrong/in-base\` meets the goal.`],
    [SOLUTION, 'count', 'cont', `${SOLUTION}:5: The solution fails to build \`prod\`.`],
  ])('%s: %s to %j', (path, from, to, expected) => {
    const problems = problemsIn({ ...SMALL_COURSE, [path]: SMALL_COURSE[path]!.replace(from, to) });
    expect(problems[0]?.slice(0, expected.length)).toBe(expected);
  });
});

test('lessons are in the order of their numbers, and two cannot have one id', () => {
  const own = Object.entries(SMALL_COURSE).filter(([path]) => path.startsWith('01-'));
  const copy = (name: string) => Object.fromEntries(own.map(([path, text]) => [path.replace('01-scale', name), text]));
  const { lessons } = readCourse({ ...copy('10-a'), ...copy('2-b'), ...SMALL_COURSE });
  expect(lessons.map(({ id }) => id)).toEqual(['scale', 'b', 'a']);
  expect(problemsIn({ ...SMALL_COURSE, ...copy('02-scale') })).toEqual([expect.stringContaining('the same name')]);
});

test('a course is found inside other folders, without the files beside it', () => {
  expect(courseFilesIn(movedInto('repo/intro', { ...SMALL_COURSE, '.env': 'A=b', 'README.md': '' }))).toEqual(
    SMALL_COURSE,
  );
  expect(courseFilesIn({ 'course.yaml': 'kind: Course', 'kustomization.yaml': '' })).toBeUndefined();
});

test('what is past a limit is refused', () => {
  expect(problemsIn({ ...SMALL_COURSE, 'common/big': 'x'.repeat(9 * 2 ** 20) })[0]).toContain('at most 8 MB');
  const nested = `${'{ in: [prod, base], not: '.repeat(30)}{ builds: true }${' }'.repeat(30)}`;
  const goal = `build: prod\nchecks: [{ text: x, not: ${nested} }]`;
  expect(problemsIn({ ...SMALL_COURSE, [GOAL]: goal })[0]).toContain('at most 500 conditions');
});
