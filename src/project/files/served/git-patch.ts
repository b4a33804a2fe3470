// Edits as a patch for `git apply`. It is made of bytes, so a file keeps its line ends and its encoding, and may be binary.
import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import { fromByteString, toByteString } from '../../../base/index.ts';
import { isInOrBelow, joinPath, relativePath } from '../../../go/index.ts';
import type { UnsavedEdit } from './follow-disk.ts';
import type { ServedFolder } from './protocol.ts';

/** The time to find the shortest diff grows with the square of this. Above it, all lines are removed and added. */
const MOST_EDITS = 2000;

export function toGitPatch(edits: readonly UnsavedEdit[], { writableFolder, patchPrefix }: ServedFolder): Uint8Array {
  const pathOf = ({ path }: UnsavedEdit) => joinPath(patchPrefix, relativePath(writableFolder || '.', path));
  return fromByteString(edits.map((edit) => patchOfFile(pathOf(edit), edit)).join(''));
}

/** Why a path can be neither saved nor patched, if it cannot. */
export function obstacleTo(path: string, { writableFolder, linkedPaths }: ServedFolder): string | undefined {
  if (writableFolder !== '' && !isInOrBelow(path, writableFolder)) return 'It is outside the served folder.';
  if (linkedPaths.some((link) => isInOrBelow(path, link))) return 'It is behind a symbolic link. Edit the real file.';
  return undefined;
}

function patchOfFile(path: string, { onDisk, inPage }: UnsavedEdit): string {
  const [oldName, newName] = [quotedName(`a/${path}`), quotedName(`b/${path}`)];
  const event = onDisk === undefined ? 'new' : inPage === undefined ? 'deleted' : undefined;
  const head = `diff --git ${oldName} ${newName}\n${event ? `${event} file mode 100644\n` : ''}`;
  const [before, after] = [toByteString(onDisk ?? ''), toByteString(inPage ?? '')];
  if (before === after) return head;
  const names = `--- ${event === 'new' ? '/dev/null' : oldName}\n+++ ${event === 'deleted' ? '/dev/null' : newName}\n`;
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS });
  return head + names + (patch ? formatPatch(patch, OMIT_HEADERS) : wholeFileHunk(before, after));
}

function wholeFileHunk(before: string, after: string): string {
  const side = (sign: string, text: string) => {
    const lines = text === '' ? [] : text.split(/(?<=\n)/);
    const ending = text === '' || text.endsWith('\n') ? '' : '\n\\ No newline at end of file\n';
    const range = `${sign}${Math.min(1, lines.length)},${lines.length}`;
    return { range, body: lines.map((line) => sign + line).join('') + ending };
  };
  const [removed, added] = [side('-', before), side('+', after)];
  return `@@ ${removed.range} ${added.range} @@\n${removed.body}${added.body}`;
}

/** git reads a name in quotes as C does. */
function quotedName(name: string): string {
  if (/^[\w./-]+$/.test(name)) return name;
  const octal = (byte: string) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `"${toByteString(name).replace(/[^ -~]|["\\]/g, octal)}"`;
}
