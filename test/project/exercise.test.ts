import { expect, test } from 'vitest';
import { goalFolder, isExercise } from '../../src/project/files/exercise.ts';

const plain = { dir: 'prod', files: { 'prod/kustomization.yaml': '', 'dev/kustomization.yaml': '' } };
const exercise = { ...plain, expectedOutput: 'kind: Pod' };

test('only a workspace that comes with an expected output, and is no report, is an exercise', () => {
  const report = { ...exercise, report: {} };
  expect([isExercise(exercise, exercise), isExercise(exercise, plain), isExercise(report, report)]).toEqual([
    true,
    false,
    false,
  ]);
});

test('the goal stays with its folder, until that goes or a new goal is set', () => {
  expect(goalFolder({ ...exercise, dir: 'dev' }, exercise)).toBe('prod');
  expect(goalFolder({ ...exercise, dir: 'dev', expectedOutput: 'kind: Job' }, exercise)).toBe('dev');
  expect(goalFolder({ ...exercise, dir: 'live', files: { 'live/kustomization.yaml': '' } }, exercise)).toBe('live');
});

test('a partial expected output is an exercise only with a note', () => {
  const partial = { ...exercise, expectedPartial: true };
  expect(isExercise(partial, partial)).toBe(false);
  expect(isExercise(partial, { ...partial, note: 'Add a Pod.' })).toBe(true);
});
