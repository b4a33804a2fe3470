// Reads a packed chart. The tar libraries either are asynchronous or lose the first part of a long name.
import { Gunzip } from 'fflate';
import {
  bytesOf,
  contentOf,
  decodeUtf8,
  describeLimit,
  LIMITS,
  memoize,
  messageOf,
  type FileContent,
} from '../../base/index.ts';
import { joinPath } from '../../go/index.ts';
import { sourceOf, type Source } from '../../yaml/index.ts';
import { HelmFailure, invalidChart } from '../failure.ts';
import type { ChartFile } from './chart.ts';

const BLOCK = 512;

/** The names lose the folder that holds the whole chart. */
export const unpack = (archive: ChartFile): readonly ChartFile[] => unpackers(archive.source())(archive);

/** The contents by name, for a reader that renders nothing. Undefined if Helm would refuse the archive. */
export function packedFiles(archive: FileContent): Map<string, FileContent> | undefined {
  try {
    return new Map(filesIn(inflate(bytesOf(archive)), '').map(({ name, content }) => [name, content()]));
  } catch (thrown) {
    if (thrown instanceof HelmFailure) return undefined;
    throw thrown;
  }
}

/** The files of an archive stay the same objects for as long as its source does, so their parses are kept too. */
const unpackers = memoize((source: Source) => {
  let files: ChartFile[] | undefined;
  return (archive: ChartFile) => (files ??= filesIn(inflate(bytesOf(archive.content())), source.file));
});

function inflate(packed: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const gunzip = new Gunzip((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  try {
    // Small slices keep the size in check as it grows.
    for (let at = 0; at <= packed.length && size <= LIMITS.workspaceBytes; at += 4096) {
      gunzip.push(packed.subarray(at, at + 4096), at + 4096 > packed.length);
    }
  } catch (thrown) {
    throw invalidChart(`gzip: ${messageOf(thrown)}`);
  }
  const problem = describeLimit('workspaceBytes');
  if (size > LIMITS.workspaceBytes) throw new HelmFailure(problem, { code: 'limit', problem });
  const bytes = new Uint8Array(size);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

function filesIn(tar: Uint8Array, archivePath: string): ChartFile[] {
  const files: ChartFile[] = [];
  const textIn = (bytes: Uint8Array) => decodeUtf8(bytes).replace(/\0.*/s, '');
  let longName: string | undefined;
  for (let at = 0; at + BLOCK <= tar.length && tar[at] !== 0;) {
    const header = (start: number, length: number) => textIn(tar.subarray(at + start, at + start + length));
    const [size, type] = [parseInt(header(124, 12), 8), header(156, 1)];
    if (!(size >= 0) || at + BLOCK + size > tar.length) throw invalidChart('archive/tar: invalid tar header');
    const body = tar.subarray(at + BLOCK, at + BLOCK + size);
    const prefix = header(257, 6) === 'ustar' ? header(345, 155) : '';
    const path = longName ?? (prefix && `${prefix}/`) + header(0, 100);
    longName = type === 'L' ? textIn(body) : type === 'x' ? /^\d+ path=(.*)$/m.exec(textIn(body))?.[1] : undefined;
    if (type === '0' || type === '') files.push(fileOf(path.replaceAll('\\', '/'), body, archivePath));
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  if (files.length === 0) throw invalidChart('no files in chart archive');
  return files;
}

function fileOf(path: string, bytes: Uint8Array, archivePath: string): ChartFile {
  const name = joinPath(path.split('/').slice(1).join('/')) || '.';
  if (name === '.') throw invalidChart(`chart illegally contains content outside the base directory: "${path}"`);
  if (name.startsWith('..')) throw invalidChart('chart illegally references parent directory');
  let source: Source | undefined;
  return {
    name,
    content: () => contentOf(bytes),
    source: () => (source ??= sourceOf(`${archivePath}/${path}`, bytes)),
  };
}
