import { expect, test } from 'vitest';
import { EXAMPLES } from '../../src/course/examples/examples.ts';
import { explain } from '../../src/index.ts';
import { LANGUAGE_QUERIES } from '../../src/project/builds/language-queries.ts';
import { Project } from '../../src/project/files/project.ts';
import { parseFilePath } from '../../src/project/files/typed-paths.ts';
import { append, built, outputOf } from '../support/project.ts';
import { SMALL } from '../support/workspaces.ts';

const undoLabels = (project: Project) => project.state.undoSteps.map(({ label }) => label);
const neededPaths = (project: Project) => LANGUAGE_QUERIES.pathsAfterMoves(built(project), project.state.pendingMoves);

test('each change to the tree is one step, and an undo never discards typing', () => {
  const project = new Project(SMALL);
  project.createFolder('notes');
  project.createFile('notes/a.txt');
  append(project, 'hello');
  project.move('notes/a.txt', 'notes/b.txt');
  project.move('notes/b.txt', 'base/b.txt');
  project.duplicate('base');
  project.remove('base');
  expect(project.state.workspace).toMatchObject({ folders: ['notes'], files: { 'base-copy/b.txt': 'hello' } });
  expect(project.kindOf('base')).toBeUndefined();
  expect(undoLabels(project).slice(2)).toEqual(['moving a.txt', 'moving b.txt', 'duplicating base', 'deleting base']);

  for (let step = 0; step < 4; step++) expect(project.undo()).toBeUndefined();
  expect(project.undo()).toContain('`notes/a.txt` has changed since');
  expect(project.state.workspace.files).toEqual({ ...SMALL.files, 'notes/a.txt': 'hello' });
  project.skipUndoStep();
  expect(undoLabels(project)).toEqual(['creating notes']);
});

test('the folder to build, the open file and its id follow a move, and its undo', () => {
  const project = new Project(SMALL);
  const id = project.idOf('overlay/kustomization.yaml');
  project.move('overlay', 'overlays/dev');
  expect(project.state.workspace).toMatchObject({ dir: 'overlays/dev', openFile: 'overlays/dev/kustomization.yaml' });
  expect(project.idOf('overlays/dev/kustomization.yaml')).toBe(id);
  project.undo();
  expect(project.state.workspace).toEqual(project.state.opened);
});

test.each([
  ['base/map.yaml', 'A file named `base/map.yaml` already exists.'],
  ['base', 'A folder named `base` already exists.'],
  ['base/map.yaml/x', '`base/map.yaml` is a file'],
  ['../x', 'without `..`'],
  ['', 'Type a name.'],
])('a new file at %j is refused with the reason', (typed, reason) => {
  const project = new Project(SMALL);
  const before = project.state;
  expect(() => project.createFile(parseFilePath(typed))).toThrow(reason);
  expect(project.state).toBe(before);
});

test('in an empty workspace, a new base, component and overlay build together', () => {
  const project = new Project({ files: {}, dir: '.' });
  project.createLayer('base', 'base');
  project.createLayer('component', 'components/feature');
  project.createLayer('overlay', 'overlays/staging', 'base');
  expect(project.state.workspace.dir).toBe('overlays/staging');
  expect(project.state.newFileIds).toEqual([project.idOf('components/feature/kustomization.yaml')]);
  append(project, 'components: [../../components/feature]');
  expect(outputOf(project)).toContain('example.com/feature: enabled');
  expect(outputOf(project)).toContain('name: staging-base-settings');
});

test('a change that fails halfway leaves nothing behind', () => {
  const project = new Project({ dir: '.', files: { 'app/configmap.yaml': 'mine' } });
  expect(() => project.createLayer('base', 'app')).toThrow('already exists');
  project.changeSettings({});
  expect(project.state.workspace.files).toEqual({ 'app/configmap.yaml': 'mine' });
});

test('pending moves outlast other changes, and one update covers them all', () => {
  const project = new Project(SMALL);
  project.move('base/map.yaml', 'base/settings.yaml');
  project.move('base', 'v1.2');
  project.move('v1.2', 'shared');
  project.createFolder('notes');
  project.updatePaths(neededPaths(project), project.state.pendingMoves);
  expect(outputOf(project)).toContain('dev-settings');
  expect([project.kindOf('shared/settings.yaml'), project.state.pendingMoves]).toEqual(['file', []]);

  project.undo();
  expect(neededPaths(project)).toHaveLength(2);
});

test('a single move and its path update are undone together', () => {
  const project = new Project(SMALL);
  project.move('base', 'shared');
  project.updatePaths(neededPaths(project), project.state.pendingMoves);
  project.undo();
  expect([project.state.workspace.files, undoLabels(project)]).toEqual([SMALL.files, []]);
});

test('a fix keeps edits to other files, can be undone, and is refused if its own file was edited', async () => {
  const project = new Project(await EXAMPLES.find(({ id }) => id === 'generator-collides')!.load());
  const failed = built(project);
  const [fix] = explain(failed.workspace)[0].fixes;
  append(project, '# mine\n', 'base/deployment.yaml');
  project.applyFix(fix.workspace, failed.workspace);
  expect(outputOf(project)).toContain('SMTP_HOST');
  expect(project.state.workspace.files['base/deployment.yaml']).toContain('# mine');
  project.undo();
  expect(outputOf(project)).toContain('behavior must be merge or replace');

  append(project, '# typed\n', 'overlay/kustomization.yaml');
  expect(() => project.applyFix(fix.workspace, failed.workspace)).toThrow('has changed since');
});

test('typing keeps the listing and the other files, and opening a file is no edit', () => {
  const project = new Project({ ...SMALL, files: { ...SMALL.files, 'logo.png': new Uint8Array([0, 1]) } });
  const before = project.state;
  append(project, '#');
  project.openFile('base/map.yaml');
  expect(project.state.edits).toBe(1);
  expect(project.state.listing).toBe(before.listing);
  expect(project.state.workspace.files['logo.png']).toBe(before.workspace.files['logo.png']);
  expect(before.workspace.files['overlay/kustomization.yaml']).toBe(SMALL.files['overlay/kustomization.yaml']);
});

test('text that the editor has not written yet is written before a change, and survives its undo', () => {
  const deferred = [() => project.write('base/map.yaml', 'typed')];
  const project: Project = new Project(SMALL, { beforeChange: () => deferred.pop()?.() });
  project.remove('base');
  project.undo();
  expect(project.state.workspace.files['base/map.yaml']).toBe('typed');
});
