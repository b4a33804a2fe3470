import { expect, test } from 'vitest';
import { OWN_COURSE } from '../../src/course/lessons.ts';
import { SLOW_QUERIES } from '../../src/project/builds/slow-queries.ts';
import { openLesson } from '../../src/project/files/lessons.ts';
import { append, built } from '../support/project.ts';

function start(id: string) {
  const lesson = OWN_COURSE.lessons.find((each) => each.id === id)!;
  const project = openLesson(lesson, lesson.start);
  const verdict = () => SLOW_QUERIES.judge(built(project), structuredClone(lesson));
  return { lesson, project, verdict };
}

test('lesson 10 is finished by edits to three files', () => {
  const { lesson, project, verdict } = start('component');
  const metCount = () => verdict().passed.filter(Boolean).length;
  expect(metCount()).toBe(1);
  append(project, 'patches:\n  - path: env.yaml\n');
  append(project, 'components:\n  - ../components/cache\n', 'prod/kustomization.yaml');
  expect(metCount()).toBe(2);

  const staging = 'staging/kustomization.yaml';
  append(project, '  - ../components/cache\n', staging);
  expect(verdict().hint).toContain('A component cannot go under `resources`');
  project.write(staging, `${String(lesson.start.files[staging])}components:\n  - ../components/cache\n`);
  expect(verdict()).toMatchObject({ isMet: true, passed: [true, true, true] });
});

test('locked files refuse edits, and a reset after the solution can be undone', () => {
  const { lesson, project, verdict } = start('base');
  expect(() => append(project, 'x', 'base/service.yaml')).toThrow('is read-only');
  expect(() => project.remove('base')).toThrow('is read-only');
  expect(project.state.workspace.files).toEqual(lesson.start.files);

  project.replace('the solution', () => lesson.solution);
  expect(verdict()).toMatchObject({ isMet: true });
  project.replace('the reset', () => lesson.start);
  expect(verdict()).toMatchObject({ isMet: false, hint: undefined });
  expect(project.state.workspace.files).toEqual(lesson.start.files);
  project.undo();
  expect(verdict()).toMatchObject({ isMet: true });
});

test('a file that the learner has already edited is not locked', () => {
  const { lesson } = start('base');
  const project = openLesson(lesson, { ...lesson.start, files: { ...lesson.start.files, 'base/service.yaml': '' } });
  expect([project.lockOn('base/service.yaml'), project.lockOn('base/ingress.yaml')]).toEqual([
    undefined,
    expect.any(String),
  ]);
});
