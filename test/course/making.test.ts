import { expect, test } from 'vitest';
import { readCourse } from '../../src/course/format/read-course.ts';
import { judge } from '../../src/course/judging/judge.ts';
import { OWN_COURSE } from '../../src/course/lessons.ts';
import { atStep, startMaking } from '../../src/course/making/lesson-draft.ts';
import { writeLesson } from '../../src/course/making/write-lesson.ts';
import { engineWithHelm } from '../support/charts.ts';
import { lessonWith, withFiles } from '../support/courses.ts';

const PROD = 'prod/kustomization.yaml';

function made({ start, solution }, ticks = {}) {
  const solving = atStep(startMaking(start, 'mine'), 'solution');
  const lessonDraft = { ...solving.lessonDraft, title: 'Mine: yes', ticks };
  return writeLesson({ ...solving, files: solution.files, lessonDraft }, engineWithHelm());
}

test.each(OWN_COURSE.lessons.filter(({ id }) => id !== 'from-vars'))('$id can be made in the page', (own) => {
  const { files, problem } = made(own);
  expect(problem).toBeUndefined();
  expect(readCourse(files!).lessons[0]).toMatchObject({ start: { files: own.start.files }, title: 'Mine: yes' });
  expect(readCourse(files!).lessons[0]!.solution.files).toEqual(own.solution.files);
});

test('only what is ticked counts, and another overlay must stay as it is', () => {
  const { start } = lessonWith({ 'common/dev/kustomization.yaml': 'resources: [../base]\n' });
  const scaled = 'resources: [../base]\nreplicas: [{name: web, count: 3}]\n';
  const solution = withFiles(start, { [PROD]: `${scaled}namePrefix: prod-\n` });
  const { choices } = made({ start, solution });
  expect(choices.map(({ dir, text }) => `${dir}: ${text}`)).toEqual([
    'prod: Deployment `prod-web` should be in the output',
    'prod: Deployment `prod-web` should have `3` at `spec.replicas`',
    'dev: The output stays as it is',
  ]);
  const isMet = (ticks, files) => {
    const [lesson] = readCourse(made({ start, solution }, ticks).files!).lessons;
    return judge({ ...lesson!, goal: { ...lesson!.goal, locked: [] } }, withFiles(start, files), engineWithHelm())
      .isMet;
  };
  const [anyName, ownOrigin] = [{ [choices[0]!.key]: false }, { [choices[1]!.origin!.key]: true }];
  expect([isMet({}, { [PROD]: scaled }), isMet(anyName, { [PROD]: scaled })]).toEqual([false, true]);
  const inBase = { 'base/kustomization.yaml': scaled.replace('../base', 'deployment.yaml') };
  const anyDev = { ...anyName, [choices[2]!.key]: false };
  expect([anyName, anyDev, { ...anyDev, ...ownOrigin }].map((ticks) => isMet(ticks, inBase))).toEqual([
    false,
    true,
    false,
  ]);
});

test("a goal quotes a Secret's namespace, and never its data", () => {
  const generator = (pin) =>
    `secretGenerator: [{name: db, literals: [PIN=${pin}], options: {disableNameSuffixHash: true}}]\n`;
  const start = { dir: 'prod', files: { [PROD]: generator('otter') } };
  const solution = withFiles(start, { [PROD]: `${generator('badger')}namespace: shop\n` });
  expect(made({ start, solution }).choices.map(({ text }) => text)).toEqual([
    '`data.PIN` in Secret `db` should have the value of the solution',
    'Secret `db` should have `shop` at `metadata.namespace`',
  ]);
});

test('a lesson that is not ready says why', () => {
  const { start, solution } = lessonWith({});
  expect(made({ start, solution: start }).problem).toContain('the same output');
  expect(made({ start, solution: withFiles(start, { [PROD]: 'x' }) }).problem).toContain('does not build');
  const [{ key }] = made({ start, solution }).choices;
  expect(made({ start, solution }, { [key]: false }).problem).toContain('Tick at least one');
});

test('a later change to the start reaches the solution', () => {
  const { start, solution } = lessonWith({});
  const solved = { ...atStep(startMaking(start, 'mine'), 'solution'), files: solution.files };
  const back = atStep(solved, 'start');
  expect(back.files).toEqual(start.files);
  const corrected = withFiles(back, { [PROD]: `# Edit here.\n${String(start.files[PROD])}`, 'new.txt': '' });
  expect(atStep(corrected, 'goal').files).toEqual({
    ...solution.files,
    [PROD]: `# Edit here.\n${String(solution.files[PROD])}`,
    'new.txt': '',
  });
});
