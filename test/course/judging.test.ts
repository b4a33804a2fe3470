import { expect, test } from 'vitest';
import { judgeExercise } from '../../src/course/judging/exercise.ts';
import { judge } from '../../src/course/judging/judge.ts';
import { Engine } from '../../src/engine/build.ts';
import { build } from '../../src/index.ts';
import { GOAL, lessonWith, SMALL_COURSE, withFiles } from '../support/courses.ts';

const [PROD, DEPLOYMENT] = ['prod/kustomization.yaml', 'base/deployment.yaml'];
const pod = (fields: string) =>
  `${SMALL_COURSE[`common/${DEPLOYMENT}`]}  template: {spec: {containers: [{name: web, ${fields}}]}}\n`;
const APP = {
  [`common/${DEPLOYMENT}`]: pod('args: [-a, -b], env: [{name: A, value: a}, {name: B, value: b}]'),
  'common/dev/kustomization.yaml': 'resources: [../base]\n',
};

function verdictOn(condition: string, files = {}, settings = '') {
  const lesson = lessonWith({ ...APP, [GOAL]: `build: prod\n${settings}\nchecks: [{text: x, ${condition}}]` });
  return judge(lesson, withFiles(lesson.solution, files), new Engine());
}

test.each([
  ['expected: {env: [{name: B}, {name: A}]}', true],
  ['expected: {args: [-b, -a]}', false],
  ['exactly: {kind: Deployment, metadata: {name: web}}', false],
  ['sameAs: solution', true],
  ['sameAs: start', false],
  ['in: [base, dev], sameAs: start', true],
  ['in: [base, prod], sameAs: start', false],
  ['present: Deployment/*/spec.replicas, absent: Service/*', true],
  ['absent: Deployment/web/spec.replicas', false],
  ['present: Deployment/web@other', false],
  ['count: {Deployment/web/spec.template.spec.containers.0.args: 2, "*/*": 1}', true],
  ['count: {Deployment/*: 2}', false],
  ['origin: {Deployment/web/spec.replicas: {from: prod, by: replicas}}', true],
  ['origin: {Deployment/web/spec.replicas: {by: patches}}', false],
  ['origin: {Deployment/web/spec.template: base/deployment.yaml}', true],
  ['origin: {Deployment/web/spec: base}', false],
  ['origin: {Deployment/web/spec.paused: base}', false],
  ['effect: "prod/kustomization.yaml:2"', true],
  ['setting: {Replicas.0.count: 3}', true],
  ['any: [{builds: false}, {problem: cycle}]', false],
])('%s is %s of the solution', (condition, isMet) => {
  const verdict = verdictOn(condition);
  expect(verdict.isMet).toBe(isMet);
  if (!isMet && !condition.startsWith('any')) expect(verdict.hint).toMatch(/\w/);
});

test('the order of a list counts only where it can matter', () => {
  expect(verdictOn('expected: {args: [-b, -a]}', {}, 'anyOrder: args').isMet).toBe(true);
  const using = { [DEPLOYMENT]: pod('env: [{name: A, value: $(B)}, {name: B, value: b}]') };
  expect(verdictOn('expected: {env: [{name: B}, {name: A, value: $(B)}]}', using).isMet).toBe(false);
});

test('a failing build meets neither a condition nor its opposite', () => {
  expect(verdictOn('not: {present: Service/web}', { [PROD]: 'resources: [gone]' }).passed).toEqual([false]);
});

test('the goal is not met while a folder that it does not name is broken, or a locked file is changed', () => {
  expect(verdictOn('sameAs: solution', { 'dev/kustomization.yaml': 'resources: [gone]' })).toEqual({
    isMet: false,
    passed: [true],
    hint: expect.stringContaining('`dev` does not build'),
  });
  const changed = verdictOn('sameAs: solution', { 'dev/kustomization.yaml': '{resources: [../base]}' }, 'locked: dev');
  expect(changed).toMatchObject({ isMet: false, hint: expect.stringContaining('is locked') });
});

test('a hint with no conditions is for any files that give what its wrong turn gives', () => {
  const lesson = lessonWith({});
  const files = { 'base/kustomization.yaml': '{replicas: [{count: 3, name: web}], resources: [deployment.yaml]}' };
  expect(judge(lesson, withFiles(lesson.start, files), new Engine()).hint).toContain('scales every overlay');
});

test('an exercise link accepts another order of env, and not a broken overlay', () => {
  const { solution } = lessonWith(APP);
  const exercise = { ...solution, expectedOutput: build(solution).yaml };
  const after = (path: string, text: string) =>
    judgeExercise(withFiles(exercise, { [path]: text }), [[path, exercise.files[path]]], new Engine());
  expect(after(DEPLOYMENT, pod('args: [-a, -b], env: [{name: B, value: b}, {name: A, value: a}]')).isMet).toBe(true);
  expect(after(DEPLOYMENT, pod('args: [-b, -a], env: [{name: A, value: a}, {name: B, value: b}]')).isMet).toBe(false);
  expect(after('dev/kustomization.yaml', 'resources: [gone]')).toEqual({ status: expect.stringContaining('`dev`') });
  const brokenBefore = withFiles(exercise, { 'dev/kustomization.yaml': 'resources: [gone]' });
  expect(judgeExercise(brokenBefore, [], new Engine()).isMet).toBe(true);
});
