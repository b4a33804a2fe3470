// The difference between two workspaces. A fix applies one to a third workspace, and an undo applies one in reverse.
import { isSameContent, type FileContent } from '../../base/index.ts';
import { ancestorsOf } from '../../go/index.ts';
import { fileAt, type Workspace } from '../../model/index.ts';
import { FileError } from './file-error.ts';
import type { WorkspaceVolume } from './volume.ts';

/** All of a workspace but its files, with any fields that this release does not know. */
export type WorkspaceSettings = Omit<Workspace, 'files' | 'folders'>;

export interface WorkspaceChange {
  /** Undefined content means that the file does not exist. */
  files: { path: string; from: FileContent | undefined; to: FileContent | undefined }[];
  addedFolders: string[];
  removedFolders: string[];
  settings: Partial<WorkspaceSettings>;
}

export function changeBetween(before: Workspace, after: Workspace): WorkspaceChange {
  const paths = new Set([...Object.keys(before.files), ...Object.keys(after.files)]);
  const [oldFolders, newFolders] = [allFolders(before), allFolders(after)];
  return {
    files: [...paths]
      .map((path) => ({ path, from: fileAt(before, path), to: fileAt(after, path) }))
      .filter(({ from, to }) => !isSameContent(from, to)),
    addedFolders: [...newFolders].filter((folder) => !oldFolders.has(folder)),
    removedFolders: [...oldFolders].filter((folder) => !newFolders.has(folder)),
    settings: changedSettings(settingsOf(before), settingsOf(after)),
  };
}

/** Each file that was edited, as it was when it was opened. */
export function originalsOf(opened: Workspace, workspace: Workspace): [string, FileContent | undefined][] {
  return changeBetween(opened, workspace).files.map(({ path, from }) => [path, from]);
}

/** Changes the files, unless that would overwrite an edit that was made after the change was computed. */
export function applyChange(volume: WorkspaceVolume, change: WorkspaceChange): void {
  const current = volume.snapshot();
  const files = change.files.filter(({ path, to }) => !isSameContent(fileAt(current, path), to));
  const edited = files.find(({ path, from }) => !isSameContent(fileAt(current, path), from));
  if (edited) throw new FileError(`\`${edited.path}\` has changed since, and that edit would be lost.`);
  const removed = new Set([
    ...change.removedFolders,
    ...files.filter(({ to }) => to === undefined).map(({ path }) => path),
  ]);
  const needed = [
    ...change.addedFolders.filter((folder) => volume.kindOf(folder) === 'file'),
    ...files.filter(({ from }) => from === undefined).map(({ path }) => path),
  ];
  // Check that the new paths are free before anything changes. A path that the change itself removes counts as free.
  for (const path of needed) {
    if (![path, ...ancestorsOf(path)].some((taken) => removed.has(taken))) volume.assertFree(path);
  }

  for (const { path, to } of files) if (to === undefined) volume.remove(path);
  // Longest path first, so that subfolders are removed before their parent is checked.
  for (const folder of change.removedFolders.toSorted((a, b) => b.length - a.length)) volume.removeIfEmpty(folder);
  for (const folder of change.addedFolders) volume.makeFolder(folder);
  for (const { path, to } of files) if (to !== undefined) volume.write(path, to);
}

export function firstChangedLine({ from, to }: WorkspaceChange['files'][number]): number {
  if (typeof from !== 'string' || typeof to !== 'string') return 1;
  const [before, after] = [from.split('\n'), to.split('\n')];
  return after.findIndex((line, index) => line !== before[index]) + 1 || after.length;
}

export function settingsOf({ files: _files, folders: _folders, ...settings }: Workspace): WorkspaceSettings {
  return settings;
}

function changedSettings(before: Record<string, unknown>, after: Record<string, unknown>): Partial<WorkspaceSettings> {
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => before[key] !== after[key] && JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  return Object.fromEntries(changed.map((key) => [key, after[key]]));
}

function allFolders({ files, folders = [] }: Workspace): Set<string> {
  return new Set([...folders, ...[...folders, ...Object.keys(files)].flatMap(ancestorsOf)]);
}
