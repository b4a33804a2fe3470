// Saves the page's edits. Each new content is first written beside its file, and then renamed over it. Libraries for
// atomic writes do both in one call, and so cannot check that every file is still unchanged between the two steps.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { isSameContent, messageOf } from '../../base/index.ts';
import { isSkipped } from '../../exchange/archive/index.ts';
import { isInOrBelow } from '../../go/index.ts';
import { statsOf } from '../disk.ts';

export interface FileWrite {
  /** Absolute. */
  readonly path: string;
  /** Undefined means that the file does not exist. */
  readonly from: Uint8Array | undefined;
  readonly to: Uint8Array | undefined;
}

/** `root` is a real path. Returns the folder that holds the replaced files as they were, if there are any. */
export function writeFiles(root: string, writes: readonly FileWrite[]): string | undefined {
  const staged = new Map<FileWrite, string>();
  const done: string[] = [];
  let backup;
  try {
    for (const write of writes) check(root, write);
    backup = backUp(root, writes);
    for (const write of writes) if (write.to) staged.set(write, temporaryBeside(write.path));
    for (const [write, temporary] of staged) stage(temporary, write.to!, modelFor(write, writes));
    for (const write of writes) check(root, write);
    // Deletions come last, so that a failure leaves a moved file in one of its places.
    for (const write of [...staged.keys(), ...writes.filter(({ to }) => !to)]) {
      check(root, write);
      if (write.to) fs.renameSync(staged.get(write)!, write.path);
      else fs.unlinkSync(write.path);
      done.push(relative(root, write.path));
    }
  } catch (cause) {
    for (const temporary of staged.values()) if (statsOf(temporary)) fs.rmSync(temporary);
    const outcome = done.length === 0 ? 'Nothing was saved' : `Only ${done.join(', ')} could be saved`;
    throw new Error(`${outcome}. ${messageOf(cause)}`, { cause });
  }
  for (const { path, to } of writes) if (!to) removeEmptyFolders(root, dirname(path));
  return backup;
}

function check(root: string, { path, from }: FileWrite): void {
  const name = relative(root, path);
  const refuse = (reason: string): never => {
    throw new Error(`\`${name}\` ${reason}.`);
  };
  if (path === root || !isInOrBelow(path, root)) refuse('is outside the served folder');
  // Some file systems ignore letter case. And where a name has another spelling, the real path below differs.
  if (name.split('/').some((part) => isSkipped(part) || isSkipped(part.toLowerCase())))
    refuse('belongs to version control or to another tool');
  let existing = path;
  while (!statsOf(existing, fs.lstatSync)) existing = dirname(existing);
  const stats = fs.lstatSync(existing);
  if (stats.isSymbolicLink() || fs.realpathSync.native(existing) !== existing)
    refuse('is behind a symbolic link, or has another spelling on disk');
  if (existing !== path && !stats.isDirectory()) refuse('needs a folder where the disk has a file');
  if (existing === path && !from) refuse('is on disk already');
  if (!from) return;
  if (existing !== path || !stats.isFile() || !isSameContent(from, fs.readFileSync(path)))
    refuse('has changed on disk');
  // A rename would replace it all the same.
  if ((stats.mode & 0o200) === 0) refuse('is read-only on disk');
}

/** Beside the original, a copy of a secret could be committed by mistake. Only its owner can open this folder. */
function backUp(root: string, writes: readonly FileWrite[]): string | undefined {
  let folder;
  for (const { path, from } of writes) {
    if (!from) continue;
    folder ??= fs.mkdtempSync(join(tmpdir(), 'kustomize-playground-'));
    const copy = join(folder, relative(root, path));
    fs.mkdirSync(dirname(copy), { recursive: true });
    fs.writeFileSync(copy, from);
  }
  return folder;
}

function temporaryBeside(path: string): string {
  return join(dirname(path), `.playground-${randomBytes(6).toString('hex')}.tmp`);
}

/** The file whose owner and permissions are kept, which matters for a key: the same one, or the one that was moved. */
function modelFor(write: FileWrite, writes: readonly FileWrite[]): fs.Stats | undefined {
  const model = write.from ? write : writes.find(({ from, to }) => !to && isSameContent(from, write.to));
  return model && fs.statSync(model.path);
}

function stage(temporary: string, content: Uint8Array, model: fs.Stats | undefined): void {
  fs.mkdirSync(dirname(temporary), { recursive: true });
  fs.writeFileSync(temporary, content, { flag: 'wx', mode: model ? 0o600 : 0o666, flush: true });
  if (!model) return;
  const { uid, gid } = fs.statSync(temporary);
  if (uid !== model.uid || gid !== model.gid) fs.chownSync(temporary, model.uid, model.gid);
  fs.chmodSync(temporary, model.mode & 0o777);
}

/** As git does. Otherwise a folder that was moved in the page would come back, empty. */
function removeEmptyFolders(root: string, folder: string): void {
  try {
    for (let at = folder; at !== root && at !== process.cwd(); at = dirname(at)) fs.rmdirSync(at);
  } catch {
    // The first folder that is not empty ends it.
  }
}
