import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Project } from '../../src/project/files/project.ts';
import { acceptAsOnDisk, followDisk, takeFromDisk, unsavedEdits } from '../../src/project/files/served/follow-disk.ts';
import { obstacleTo, toGitPatch } from '../../src/project/files/served/git-patch.ts';

const TEXT = 'a\nb\nc\nd\ne\n';
const folder = (files, folders?) => ({ dir: '.', files, ...(folders && { folders }) });
const only = (content) => folder({ other: '', ...(content !== undefined && { file: content }) });

function edited(before, inPage, onDisk) {
  const project = new Project(only(before));
  project.replace('the edit', () => only(inPage));
  followDisk(project, only(onDisk));
  return { project, edits: () => unsavedEdits(project, only(onDisk)) };
}

test.each([
  ['changed on disk', TEXT, TEXT, 'x', 'x', []],
  ['new on disk', undefined, undefined, 'x', 'x', []],
  ['deleted on disk', TEXT, TEXT, undefined, undefined, []],
  ['changed in the page', TEXT, 'x', TEXT, 'x', [false]],
  ['changed alike', TEXT, 'x', 'x', 'x', []],
  ['changed on lines apart', TEXT, 'A\nb\nc\nd\ne\n', 'a\nb\nc\nd\nE', 'A\nb\nc\nd\nE', [false]],
  ['changed on the same line', TEXT, `${TEXT}f`, `${TEXT}g`, `${TEXT}f`, [true]],
  ['changed here and deleted on disk', TEXT, 'x', undefined, 'x', [true]],
  ['deleted here and changed on disk', TEXT, undefined, 'x', undefined, [true]],
  ['new in both', undefined, 'x', 'y', 'x', [true]],
])('a file that is %s', (_, before, inPage, onDisk, result, conflicts) => {
  const { project, edits } = edited(before, inPage, onDisk);
  expect(project.state.workspace.files.file).toBe(result);
  expect(edits().map(({ isConflict }) => isConflict)).toEqual(conflicts);
});

test('a conflict ends with either version, and taking the disk’s can be undone', () => {
  const kept = edited('old', 'mine', 'theirs');
  acceptAsOnDisk(kept.project, [['file', 'theirs']]);
  expect(kept.edits()).toEqual([{ path: 'file', onDisk: 'theirs', inPage: 'mine', isConflict: false }]);
  const { project, edits } = edited('old', 'mine', 'theirs');
  takeFromDisk(project, edits()[0]);
  expect([project.state.workspace.files.file, edits()]).toEqual(['theirs', []]);
  project.undo();
  expect(edits()).toEqual(kept.edits());
});

test('folders follow, a file can take a folder’s name, and neither replaces an edit', () => {
  const project = new Project(folder({ 'a/x': '1', 'b/x': '1', 'c/x': '1' }, ['gone']));
  project.write('b/x', 'mine');
  project.write('d', 'mine');
  project.createFolder('own');
  followDisk(project, folder({ a: '2', b: '2', 'd/x': '2' }, ['empty']));
  const { files, folders } = project.state.workspace;
  expect([files, folders.toSorted()]).toEqual([{ a: '2', 'b/x': 'mine', d: 'mine' }, ['empty', 'own']]);
});

const SERVED = { writableFolder: 'work', patchPrefix: 'deploy', linkedPaths: ['work/link'] };

test('a path outside the folder or behind a link is not offered', () => {
  const paths = ['work/a', 'work/linked', 'work/link/a', 'workshop/a'];
  expect(paths.filter((path) => obstacleTo(path, SERVED))).toEqual(['work/link/a', 'workshop/a']);
});

test('git applies the patch, to the byte', () => {
  const numbered = (word) => Array.from({ length: 1100 }, (_, at) => `${word} ${at}`).join('\n');
  const files = {
    plain: [TEXT, TEXT.replace('c', 'C')],
    'new/file': [undefined, TEXT],
    deleted: [TEXT, undefined],
    'new-empty': [undefined, ''],
    'deleted-empty': ['', undefined],
    emptied: [TEXT, ''],
    filled: ['', 'a'],
    ending: ['a\nb', 'a\nb\n'],
    windows: ['\ufeffa\r\né\r\nc\r\n', '\ufeffa\r\nü\r\nc\r\n'],
    'a "b"\té.yaml': ['-- a\n', '++ b\n'],
    binary: [new Uint8Array([0, 255, 10, 13, 1]), new Uint8Array([0, 254, 10, 13, 1, 0])],
    rewritten: [numbered('old'), numbered('new')],
  };
  const root = mkdtempSync(join(tmpdir(), 'playground-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const pathOf = (name) => join(root, 'deploy', name);
  mkdirSync(dirname(pathOf('plain')));
  for (const [name, [before]] of Object.entries(files)) if (before !== undefined) writeFileSync(pathOf(name), before);
  const edits = Object.entries(files).map(([name, [onDisk, inPage]]) => ({ path: `work/${name}`, onDisk, inPage }));
  execFileSync('git', ['init', '-q'], { cwd: root });
  execFileSync('git', ['apply'], { cwd: root, input: toGitPatch(edits, SERVED), stdio: 'pipe' });
  for (const [name, [, after]] of Object.entries(files)) {
    const found = existsSync(pathOf(name)) ? readFileSync(pathOf(name)) : undefined;
    expect(found, name).toEqual(after === undefined ? undefined : Buffer.from(after));
  }
});
