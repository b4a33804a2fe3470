import { Volume } from 'memfs';
import { LIMITS } from '../engine/limits.ts';
import type { FileContent, Workspace } from '../engine/workspace.ts';
import { FileError, ROOT, afterMove, ancestorsOf, childOf, isWithin, parentOf } from './paths.ts';

export type Contents = Required<Pick<Workspace, 'files' | 'folders'>>;

/** Every path, without the root. It stays the same object until a path comes or goes. */
export interface Listing {
  files: string[];
  folders: string[];
}

/**
 * The user's files, in memfs. What `contents` and `listing` give is read back from it, and only where it changed,
 * so an untouched file keeps its identity and the Worker and the drafts can tell cheaply what is new.
 */
export class WorkspaceVolume {
  readonly #fs = new Volume();
  readonly #files = new Map<string, { content: FileContent; bytes: number }>();
  readonly #folders = new Set<string>();
  readonly #ids = new Map<string, number>();
  #bytes = 0;
  #listing: Listing | undefined;

  constructor({ files, folders = [] }: Pick<Workspace, 'files' | 'folders'>) {
    for (const folder of folders) this.makeFolder(folder);
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  contents(): Contents {
    const { files, folders } = this.listing();
    const occupied = new Set([...files, ...folders].map(parentOf));
    return {
      files: Object.fromEntries(Array.from(this.#files, ([path, file]) => [path, file.content])),
      folders: folders.filter((folder) => !occupied.has(folder)),
    };
  }

  listing(): Listing {
    return (this.#listing ??= { files: [...this.#files.keys()], folders: [...this.#folders] });
  }

  kindOf(path: string): 'file' | 'folder' | undefined {
    if (this.#files.has(path)) return 'file';
    return path === ROOT || this.#folders.has(path) ? 'folder' : undefined;
  }

  /** Stays with a file through a move, or a delete that is undone. No two volumes share one. */
  idOf(path: string): number {
    const id = this.#ids.get(path) ?? nextFileId++;
    this.#ids.set(path, id);
    return id;
  }

  /** Refuses a path that is taken, or that leads through a file. */
  assertFree(path: string): void {
    if (path === ROOT) throw new FileError('Type a name.');
    const kind = this.kindOf(path);
    if (kind) throw new FileError(`A ${kind} named \`${path}\` already exists.`);
    if (path.split('/').some((name) => name === '' || name === '.' || name === '..')) {
      throw new FileError(`\`${path}\` is not a path inside the workspace.`);
    }
    const file = ancestorsOf(path).find((ancestor) => this.#files.has(ancestor));
    if (file !== undefined) throw new FileError(`\`${file}\` is a file, so it cannot hold \`${path}\`.`);
  }

  write(path: string, content: FileContent): void {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    const old = this.#files.get(path);
    this.#assertRoom(old ? 0 : 1, bytes.length - (old?.bytes ?? 0));
    if (!old) {
      this.assertFree(path);
      this.makeFolder(parentOf(path));
    }
    this.#fs.writeFileSync(`/${path}`, bytes);
    this.#readFile(path);
  }

  makeFolder(path: string): void {
    if (this.kindOf(path) === 'folder') return;
    this.assertFree(path);
    this.#fs.mkdirSync(`/${path}`, { recursive: true });
    for (const folder of [path, ...ancestorsOf(path)]) this.#folders.add(folder);
    this.#listing = undefined;
  }

  remove(path: string): void {
    this.#fs.rmSync(`/${path}`, { recursive: true });
    this.#forget(path);
  }

  removeIfEmpty(folder: string): void {
    if (this.#folders.has(folder) && this.#fs.readdirSync(`/${folder}`).length === 0) this.remove(folder);
  }

  move(from: string, to: string): void {
    if (!this.kindOf(from)) throw new FileError(`\`${from}\` no longer exists.`);
    this.assertFree(to);
    if (isWithin(to, from)) throw new FileError(`\`${from}\` cannot be moved into itself.`);
    this.makeFolder(parentOf(to));
    this.#fs.renameSync(`/${from}`, `/${to}`);
    for (const path of this.#filesWithin(from)) {
      this.#ids.set(afterMove(path, from, to), this.idOf(path));
      this.#ids.delete(path);
    }
    this.#forget(from);
    this.#readTree(to);
  }

  copy(from: string, to: string): void {
    this.assertFree(to);
    const files = [...this.#files].filter(([path]) => isWithin(path, from));
    const bytes = files.reduce((sum, [, file]) => sum + file.bytes, 0);
    this.#assertRoom(files.length, bytes);
    const folders = [...this.#folders].filter((path) => isWithin(path, from));
    for (const folder of folders) this.makeFolder(afterMove(folder, from, to));
    for (const [path, file] of files) this.write(afterMove(path, from, to), file.content);
  }

  #assertRoom(moreFiles: number, moreBytes: number): void {
    if (this.#files.size + moreFiles > LIMITS.workspaceFiles) {
      throw new FileError(`A workspace holds at most ${LIMITS.workspaceFiles.toLocaleString('en')} files.`);
    }
    if (this.#bytes + moreBytes > LIMITS.workspaceBytes) {
      throw new FileError(`A workspace holds at most ${LIMITS.workspaceBytes / 2 ** 20} MB.`);
    }
  }

  #filesWithin(path: string): string[] {
    return this.#files.has(path) ? [path] : [...this.#files.keys()].filter((file) => isWithin(file, path));
  }

  #forget(path: string): void {
    for (const file of this.#filesWithin(path)) {
      this.#bytes -= this.#files.get(file)?.bytes ?? 0;
      this.#files.delete(file);
    }
    for (const folder of this.#folders) if (isWithin(folder, path)) this.#folders.delete(folder);
    this.#listing = undefined;
  }

  #readTree(path: string): void {
    if (this.#fs.statSync(`/${path}`).isFile()) return this.#readFile(path);
    this.#folders.add(path);
    for (const name of this.#fs.readdirSync(`/${path}`) as string[]) this.#readTree(childOf(path, name));
  }

  #readFile(path: string): void {
    const bytes = this.#fs.readFileSync(`/${path}`) as Uint8Array;
    const old = this.#files.get(path);
    if (!old) this.#listing = undefined;
    this.#bytes += bytes.length - (old?.bytes ?? 0);
    this.#files.set(path, { content: textOrBytes(bytes), bytes: bytes.length });
  }
}

let nextFileId = 1;

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A file that would not survive being edited as text stays bytes. */
function textOrBytes(bytes: Uint8Array): FileContent {
  try {
    const text = utf8.decode(bytes);
    return text.includes('\0') ? new Uint8Array(bytes) : text;
  } catch {
    return new Uint8Array(bytes);
  }
}
