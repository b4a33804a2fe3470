// Makes a fix in the user's files. It is the only way to apply a fix whose printed diff hides a secret.
import { copyFileSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { contentOf, isSameContent, type FileContent } from '../base/index.ts';
import { changedPaths, type Workspace } from '../model/index.ts';
import { statsOf } from './disk.ts';
import { sourceOfCopy } from './fix-changes.ts';
import type { LoadedFolder } from './load.ts';

/** Returns the folder that holds the changed files as they were, or undefined if the fix only adds files. */
export function applyFix({ files: after }: Workspace, { workspace, userPath }: LoadedFolder): string | undefined {
  const before = workspace.files;
  const changed = changedPaths({ files: before }, { files: after });
  if (changed.length === 0) throw new Error('This fix changes no file. Run the command as its title says.');
  for (const path of changed) checkUnchanged(userPath(path), before[path]);

  const replaced = changed.filter((path) => before[path] !== undefined);
  // Beside the original, a copy of a secret could be committed by mistake. Only its owner can open this folder.
  const backup = replaced.length > 0 ? mkdtempSync(join(tmpdir(), 'kustomize-playground-')) : undefined;
  const savedAt = (path: string) => join(backup ?? '', resolve(userPath(path)));
  for (const path of replaced) copyFileSync(userPath(path), withFolder(savedAt(path)));

  try {
    // New files come first and deletions last, so that a failure leaves a moved file in one of its places.
    for (const path of changed.filter((each) => before[each] === undefined)) {
      const source = sourceOfCopy(path, before, after);
      // A copy keeps the permissions, which matter for a key.
      if (source === undefined) writeFileSync(withFolder(userPath(path)), after[path]!);
      else copyFileSync(userPath(source), withFolder(userPath(path)));
    }
    for (const path of replaced) if (after[path] !== undefined) writeFileSync(userPath(path), after[path]);
    for (const path of replaced) if (after[path] === undefined) rmSync(userPath(path));
  } catch (cause) {
    const saved = backup ? ` The earlier files are in ${backup}.` : '';
    throw new Error(`The fix was not applied in full: ${(cause as Error).message}.${saved}`, { cause });
  }
  return backup;
}

/** The workspace does not hold every file on disk, and an editor may have saved one since it was read. */
function checkUnchanged(path: string, content: FileContent | undefined): void {
  const isAsRead =
    content === undefined
      ? statsOf(path, lstatSync) === undefined
      : statsOf(path)?.isFile() && isSameContent(content, contentOf(readFileSync(path)));
  if (!isAsRead) throw new Error(`Nothing was changed: the fix would overwrite ${path}, which it was not made for.`);
}

function withFolder(path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  return path;
}
