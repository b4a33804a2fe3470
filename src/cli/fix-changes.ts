// What a fix changes, in forms that show no secret and that can still be applied to the user's files.
import { diffWordsWithSpace, formatPatch, FILE_HEADERS_ONLY, structuredPatch, type StructuredPatchHunk } from 'diff';
import { isSameContent, type FileContent, type Range } from '../base/index.ts';
import type { SecretMask } from '../exchange/secrets/index.ts';
import { changedPaths, type Workspace } from '../model/index.ts';
import { sourceOf } from '../yaml/index.ts';
import type { LoadedFolder } from './load.ts';

export type Mask = Pick<SecretMask, 'file' | 'hasSecrets' | 'message'>;

export const NO_MASK: Mask = {
  file: (_, content) => textOf(content),
  hasSecrets: () => false,
  message: (text) => text,
};

export interface FixChanges {
  diff: string;
  /** A changed line holds a secret, so `patch` would not find that line, or would write the stars. */
  isMasked?: true;
  /** With `isMasked`: the changes inside files, as text for ranges that leave the secrets where they are. */
  edits?: (Range & { text: string })[];
}

type Files = Workspace['files'];

const CONTEXT_LINES = 2;

export function changesOf({ files: after }: Workspace, { workspace, userPath }: LoadedFolder, mask: Mask): FixChanges {
  const before = workspace.files;
  const changed = new Set(changedPaths({ files: before }, { files: after }));

  // A file that only moves is named, and not printed: it may be a key that no rule recognizes.
  let moves = '';
  for (const path of changed) {
    const source = sourceOfCopy(path, before, after);
    if (source === undefined) continue;
    const [from, to, how] = [userPath(source), userPath(path), after[source] === undefined ? 'rename' : 'copy'];
    moves += `diff --git ${from} ${to}\nsimilarity index 100%\n${how} from ${from}\n${how} to ${to}\n`;
    changed.delete(path);
    if (how === 'rename') changed.delete(source);
  }

  const files = [...changed].map((path) => fileChanges(path, [before[path], after[path]], userPath(path), mask));
  const diff = files.map((file) => file.diff).join('') + moves;
  if (!files.some(({ isMasked }) => isMasked)) return { diff };
  const edits = files.map((file) => file.edits());
  return {
    diff,
    isMasked: true,
    ...(moves === '' && edits.every((each) => each !== undefined) && { edits: edits.flat() }),
  };
}

/** The file that a new file was moved or copied from. */
export function sourceOfCopy(path: string, before: Files, after: Files): string | undefined {
  if (before[path] !== undefined || after[path]?.length === 0) return undefined;
  const sources = Object.keys(before).filter((other) => isSameContent(before[other], after[path]));
  return sources.find((other) => after[other] === undefined) ?? sources[0];
}

function fileChanges(path: string, contents: (FileContent | undefined)[], shown: string, mask: Mask) {
  const [from = '', to = ''] = contents.map((content) => textOf(content));
  const [maskedFrom = '', maskedTo = ''] = contents.map((content) =>
    content === undefined ? '' : mask.file(path, content),
  );
  const [fromName = '', toName = ''] = contents.map((content) => (content === undefined ? '/dev/null' : shown));
  const [fromLines, toLines] = [maskedFrom.split('\n'), maskedTo.split('\n')];
  const hasSecrets = contents.some((content) => content !== undefined && mask.hasSecrets(path, content));

  const masked = (hunk: StructuredPatchHunk): StructuredPatchHunk => {
    let [old, now] = [hunk.oldStart - 1, hunk.newStart - 1];
    const lines = hunk.lines.map((line) => {
      if (line.startsWith('\\')) return line;
      if (line.startsWith(' ')) now++;
      return line.charAt(0) + ((line.startsWith('+') ? toLines[now++] : fromLines[old++]) ?? '');
    });
    return { ...hunk, lines };
  };
  const patchWith = (context: number) => {
    const patch = structuredPatch(fromName, toName, from, to, undefined, undefined, { context });
    const diff = formatPatch(hasSecrets ? { ...patch, hunks: patch.hunks.map(masked) } : patch, FILE_HEADERS_ONLY);
    return { diff, isMasked: diff !== formatPatch(patch, FILE_HEADERS_ONLY) };
  };
  // Stars in the lines around a change would keep it from applying, so those lines are then left out.
  const usual = patchWith(CONTEXT_LINES);
  const bare = usual.isMasked ? patchWith(0) : usual;
  const edits = () => (contents.includes(undefined) ? undefined : editsBetween(from, to, maskedTo, shown));
  return { ...(bare.isMasked ? usual : bare), edits };
}

/** Undefined if a secret has to be written anew. */
function editsBetween(from: string, to: string, maskedTo: string, file: string): FixChanges['edits'] {
  const edits = [];
  let [line, column, written] = [1, 1, 0];
  for (const { value, added, removed } of diffWordsWithSpace(from, to)) {
    const start = { file, line, column };
    if (!added) {
      const lines = value.split('\n');
      line += lines.length - 1;
      column = (lines.length > 1 ? 1 : column) + (lines.at(-1)?.length ?? 0);
    }
    if (added && !maskedTo.startsWith(value, written)) return undefined;
    if (!removed) written += value.length;
    if (added || removed) edits.push({ ...start, endLine: line, endColumn: column, text: added ? value : '' });
  }
  return edits;
}

function textOf(content: FileContent = ''): string {
  return typeof content === 'string' ? content : sourceOf('', content).text;
}
