import { diffArrays } from 'diff';
import { isSameContent, type FileContent } from '../base/index.ts';
import { fileAt } from '../model/index.ts';
import type { Files } from './course.ts';

/** The time to find the shortest diff grows with the square of this. */
const MOST_EDITS = 1000;

/**
 * The edits that lead from `from` to `edited`, made on `onto`. Where both changed the same lines, the edited file is
 * kept as it is, and named in `conflicts`.
 */
export function carryEdits(from: Files, edited: Files, onto: Files): { files: Files; conflicts: string[] } {
  const files = new Map(Object.entries(onto));
  const conflicts: string[] = [];
  for (const path of Object.keys({ ...from, ...edited })) {
    const [old, own, other] = [from, edited, onto].map((each) => fileAt({ files: each }, path));
    if (isSameContent(old, own) || isSameContent(own, other)) continue;
    const isCorrected = !isSameContent(old, other);
    const both = isCorrected ? merged(old, own, other) : undefined;
    if (isCorrected && both === undefined) conflicts.push(path);
    const content = both ?? own;
    if (content === undefined) files.delete(path);
    else files.set(path, content);
  }
  return { files: Object.fromEntries(files), conflicts };
}

function merged(old?: FileContent, own?: FileContent, other?: FileContent): string | undefined {
  if (typeof old !== 'string' || typeof own !== 'string' || typeof other !== 'string') return undefined;
  const lines = linesOf(old);
  const [ownHunks, otherHunks] = [own, other].map((text) => hunksBetween(lines, linesOf(text)));
  if (!ownHunks || !otherHunks) return undefined;
  const hunks = [...ownHunks, ...otherHunks].toSorted((left, right) => left.start - right.start);
  let result = '';
  let last: Hunk | undefined;
  for (const hunk of hunks) {
    if (hunk.start === last?.start && hunk.end === last.end && hunk.text === last.text) continue;
    // As in git, changes that only touch are a conflict too.
    if (last && hunk.start <= last.end) return undefined;
    result += lines.slice(last?.end ?? 0, hunk.start).join('') + hunk.text;
    last = hunk;
  }
  return result + lines.slice(last?.end ?? 0).join('');
}

/** The old lines from `start` to before `end` become `text`. */
interface Hunk {
  start: number;
  end: number;
  text: string;
}

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function hunksBetween(old: string[], now: string[]): Hunk[] | undefined {
  const runs = diffArrays(old, now, { maxEditLength: MOST_EDITS });
  if (!runs) return undefined;
  const hunks: Hunk[] = [];
  let line = 0;
  for (const { added, removed, count, value } of runs) {
    if ((added || removed) && hunks.at(-1)?.end !== line) hunks.push({ start: line, end: line, text: '' });
    if (added) hunks.at(-1)!.text += value.join('');
    else line += count;
    if (removed) hunks.at(-1)!.end = line;
  }
  return hunks;
}
