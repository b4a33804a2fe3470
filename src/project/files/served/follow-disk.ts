// Keeps a project in step with a folder on disk. The project's `opened` workspace holds each file as it was on disk
// when the page last took it in. So a file that differs from that has an edit, in the page, on disk, or in both.
import { diff3Merge } from 'node-diff3';
import { isSameContent, type FileContent } from '../../../base/index.ts';
import { ancestorsOf } from '../../../go/index.ts';
import { fileAt, type Workspace } from '../../../model/index.ts';
import { changeBetween } from '../change.ts';
import type { Project } from '../project.ts';

type Content = FileContent | undefined;

/** An edit in the page that is not on disk. Undefined content means that the file does not exist. */
export interface UnsavedEdit {
  readonly path: string;
  readonly onDisk: Content;
  readonly inPage: Content;
  /** The file has changed on disk too, and the two changes cannot be merged. */
  readonly isConflict: boolean;
}

/** The time to merge grows faster than the square of this, where lines repeat. */
const MOST_MERGED_LINES = 2000;

/** Takes in the changes on disk. A file with a conflict stays as it is in the page. */
export function followDisk(project: Project, disk: Workspace): void {
  const { opened, workspace } = project.state;
  const { files: changed, addedFolders, removedFolders } = changeBetween(opened, disk);
  const [known, next] = [new Map(Object.entries(opened.files)), new Map(Object.entries(workspace.files))];
  const taken: string[] = [];
  // Deletions come first, since a new file may take the name of a deleted folder.
  for (const { path, from, to } of changed.toSorted(
    (a, b) => Number(a.to !== undefined) - Number(b.to !== undefined),
  )) {
    const result = project.lockOn(path) ? { content: next.get(path) } : merged(next.get(path), from, to);
    const isNew = result?.content !== undefined && !next.has(path);
    if (!result || (isNew && isInTheWay(path, next, project))) continue;
    put(next, path, result.content);
    put(known, path, to);
    taken.push(path);
  }
  const emptyFolders = disk.folders ?? [];
  if (taken.length === 0 && String(emptyFolders) === String(opened.folders ?? [])) return;

  const kept = (workspace.folders ?? []).filter((folder) => !removedFolders.includes(folder));
  const folders = [...kept, ...emptyFolders.filter((folder) => addedFolders.includes(folder))].filter(
    (folder) => ![folder, ...ancestorsOf(folder)].some((path) => next.has(path)),
  );
  project.rebase(
    { ...opened, files: Object.fromEntries(known), folders: emptyFolders },
    { ...workspace, files: Object.fromEntries(next), folders },
  );
}

/** Leaves out read-only files: the page fetched those, and the user did not write them. */
export function unsavedEdits(project: Project, disk: Workspace): UnsavedEdit[] {
  const { opened, workspace } = project.state;
  return changeBetween(opened, workspace)
    .files.map(({ path, from, to }) => {
      const onDisk = fileAt(disk, path);
      return { path, onDisk, inPage: to, isConflict: !isSameContent(from, onDisk) };
    })
    .filter(({ path, onDisk, inPage }) => !isSameContent(onDisk, inPage) && !project.lockOn(path));
}

/** Records what is on disk, and leaves the page's files alone. After a conflict, the page's version then counts as newer. */
export function acceptAsOnDisk(project: Project, files: readonly (readonly [path: string, content: Content])[]): void {
  const { opened, workspace } = project.state;
  const known = new Map(Object.entries(opened.files));
  for (const [path, content] of files) put(known, path, content);
  project.rebase({ ...opened, files: Object.fromEntries(known) }, workspace);
}

/** Drops an edit for the version on disk, as a step that can be undone. */
export function takeFromDisk(project: Project, { path, onDisk, inPage }: UnsavedEdit): void {
  project.rewrite('taking the file from disk', [{ path, from: inPage, to: onDisk }]);
  acceptAsOnDisk(project, [[path, onDisk]]);
}

/** Undefined for a conflict. */
function merged(inPage: Content, before: Content, onDisk: Content): { content: Content } | undefined {
  if (isSameContent(inPage, before) || isSameContent(inPage, onDisk)) return { content: onDisk };
  if (typeof inPage !== 'string' || typeof before !== 'string' || typeof onDisk !== 'string') return undefined;
  const [mine = [], base = [], theirs = []] = [inPage, before, onDisk].map((text) => text.split(/(?<=\n)/));
  if (Math.max(mine.length, base.length, theirs.length) > MOST_MERGED_LINES) return undefined;
  const regions = diff3Merge(mine, base, theirs);
  const lines = regions.flatMap((region) => ('ok' in region && region.ok) || []);
  return regions.some((region) => 'conflict' in region) ? undefined : { content: lines.join('') };
}

/** Whether the page has a folder with files where a new file would go, or a file where its folder would. */
function isInTheWay(path: string, files: ReadonlyMap<string, FileContent>, project: Project): boolean {
  if (ancestorsOf(path).some((folder) => files.has(folder))) return true;
  return project.kindOf(path) === 'folder' && [...files.keys()].some((other) => other.startsWith(`${path}/`));
}

function put(files: Map<string, FileContent>, path: string, content: Content): void {
  if (content === undefined) files.delete(path);
  else files.set(path, content);
}
