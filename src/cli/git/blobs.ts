import { extname } from 'node:path';
import { contentOf, describeLimit, getOrCreate, LIMITS, type FileContent } from '../../base/index.ts';
import { git } from './run-git.ts';

const LARGEST_READ_AHEAD = 1024 * 1024;

/**
 * The contents of git's objects. To start git takes as long as to read hundreds of files, so the first file that is
 * asked for brings the other small ones with its extension.
 */
export class Blobs {
  readonly #root: string;
  readonly #unread = new Map<string, Set<string>>();
  readonly #bytes = new Map<string, Uint8Array>();
  readonly #contents = new Map<string, FileContent>();

  constructor(root: string) {
    this.#root = root;
  }

  expect(id: string, path: string): void {
    getOrCreate(this.#unread, extname(path), () => new Set<string>()).add(id);
  }

  get(id: string, path: string): FileContent {
    return getOrCreate(this.#contents, id, () => {
      if (!this.#bytes.has(id)) this.#read(id, path);
      return contentOf(this.#bytes.get(id)!);
    });
  }

  #read(wanted: string, path: string): void {
    const ids = new Set([wanted, ...(this.#unread.get(extname(path)) ?? [])]);
    this.#unread.delete(extname(path));
    const headers = String(git(this.#root, ['cat-file', '--batch-check', '--buffer'], [...ids].join('\n')));
    let room: number = LIMITS.workspaceBytes;
    const chosen = headers.split('\n', ids.size).flatMap((header) => {
      const [id = '', , written] = header.split(' ');
      const size = Number(written);
      if (id === wanted && !written) throw new Error(`git does not have the contents of ${path}.`);
      if (id === wanted && size > room) throw new Error(`With ${path}, ${describeLimit('workspaceBytes')}.`);
      const isRead = id === wanted || (size <= LARGEST_READ_AHEAD && (room -= size) >= 0);
      return isRead ? { id, size, headerLength: header.length + 1 } : [];
    });
    const output = git(this.#root, ['cat-file', '--batch', '--buffer'], chosen.map(({ id }) => id).join('\n'));
    let at = output.byteOffset;
    for (const { id, size, headerLength } of chosen) {
      this.#bytes.set(id, new Uint8Array(output.buffer, at + headerLength, size));
      at += headerLength + size + 1;
    }
  }
}
