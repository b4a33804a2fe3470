import { expect, test } from 'vitest';
import { askAboutInput, lineOfQuestion } from '../../src/analysis/input-questions.ts';
import { Project } from '../../src/project/files/project.ts';
import { SMALL } from '../support/workspaces.ts';

const FILE = 'overlay/kustomization.yaml';
const [ONE, TWO] = [{ expected: 'a: 1\n' }, { expected: 'a: 2\n' }];
const questionsIn = (project: Project) => project.state.workspace.questions;

function askedAboutPrefix() {
  const project = new Project(SMALL);
  project.ask(askAboutInput(SMALL, FILE, 3));
  return project;
}

test('a question is asked once, changed and removed, and an undo keeps those asked since', () => {
  const project = new Project(SMALL);
  expect([project.ask(ONE), project.ask(ONE)]).toEqual(['questions.0', 'questions.0']);
  project.changeQuestion('questions.0', TWO);
  project.removeQuestion('questions.0');
  expect(questionsIn(project)).toBeUndefined();
  project.ask(ONE);
  project.undo();
  expect(questionsIn(project)).toEqual([ONE, TWO]);
});

test('the expected output and absent fields are removed like any question', () => {
  const wanted = { expectedOutput: 'a: 1', expectedPartial: true, expectedAbsent: [{ kind: 'Job', name: 'a' }] };
  const project = new Project({ ...SMALL, ...wanted });
  project.removeQuestion('expectedOutput');
  project.removeQuestion('expectedAbsent.0');
  expect(project.state.workspace).toEqual({ ...SMALL, openFile: FILE });
  project.undo();
  project.undo();
  expect(project.state.workspace).toMatchObject(wanted);
});

test('the question past the limit is refused', () => {
  const project = new Project({ ...SMALL, questions: Array(200).fill(ONE) });
  expect(() => project.ask(TWO)).toThrow('at most 200 questions');
});

test('stored files open without their damaged questions', () => {
  const project = new Project({ ...SMALL, questions: [null, ONE, { absent: 5 }], expectedAbsent: 'x' } as never);
  expect(project.state.workspace).toMatchObject({ ...SMALL, questions: [ONE], expectedAbsent: [] });
});

test('a question about a line follows it through edits and moves', () => {
  const project = askedAboutPrefix();
  project.write(FILE, '# one\r\nresources:\r\n- ../base\r\nnamePrefix: prod-\r\n');
  project.move('overlay', 'prod');
  expect(questionsIn(project)).toEqual([
    { input: { file: 'prod/kustomization.yaml', line: 4, text: 'namePrefix: prod-' } },
  ]);
});

test('a deleted line is gone, and is found again when it comes back', () => {
  const project = askedAboutPrefix();
  const line = () => lineOfQuestion(project.state.workspace, questionsIn(project)![0] as never);
  project.write(FILE, 'resources:\n- ../base\n');
  expect(line()).toBeUndefined();
  project.write(FILE, 'namePrefix: dev-\nresources:\n- ../base\n');
  expect(line()).toBe(1);
});

test('undoing a fix moves a question back, and keeps a later one', () => {
  const project = askedAboutPrefix();
  const [asked] = questionsIn(project)!;
  const built = project.state.workspace;
  project.applyFix({ ...built, files: { ...built.files, [FILE]: `# one\n${SMALL.files[FILE]}` } }, built);
  project.ask(ONE);
  project.undo();
  expect(questionsIn(project)).toEqual([asked, ONE]);
});
