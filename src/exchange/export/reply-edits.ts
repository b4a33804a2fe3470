// A reply that a person has edited, and how those edits move to a reply that was written anew.
import { diffArrays } from 'diff';

/** Stands for the link in an edited reply. The link holds the files, so it always comes from the newest safe copy. */
export const LINK_MARK = 'THE-LINK-IS-ADDED-WHEN-YOU-COPY';

export interface EditedText {
  /** The reply as the playground wrote it. */
  original: string;
  /** What the user made of it. */
  text: string;
}

/** Lines `start` to before `end` of the original become `lines`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

/** Makes the user's edits in a newer reply. Undefined if both changed the same lines. */
export function carryEdits({ original, text }: EditedText, newer: string): string | undefined {
  const lines = original.split('\n');
  const [mine, theirs] = [hunksBetween(lines, text), hunksBetween(lines, newer)];
  const isSame = (left: Hunk, right: Hunk) => JSON.stringify(left) === JSON.stringify(right);
  const own = mine.filter((hunk) => !theirs.some((other) => isSame(hunk, other)));
  const overlap = (left: Hunk, right: Hunk) => left.start < right.end && right.start < left.end;
  if (own.some((hunk) => theirs.some((other) => overlap(hunk, other)))) return undefined;
  const lastFirst = [...theirs, ...own].toSorted((left, right) => right.start - left.start || right.end - left.end);
  return lastFirst
    .reduce((all, hunk) => all.toSpliced(hunk.start, hunk.end - hunk.start, ...hunk.lines), lines)
    .join('\n');
}

function hunksBetween(original: string[], changed: string): Hunk[] {
  const hunks: Hunk[] = [];
  let line = 0;
  for (const { added, removed, value } of diffArrays(original, changed.split('\n'))) {
    if ((added || removed) && hunks.at(-1)?.end !== line) hunks.push({ start: line, end: line, lines: [] });
    if (!added) line += value.length;
    if (added) hunks.at(-1)!.lines.push(...value);
    if (removed) hunks.at(-1)!.end = line;
  }
  return hunks;
}

/** Passes the stretches of `text` that are not in `original` through `change`, all in one call. */
export async function mapEditedParts(
  { original, text }: EditedText,
  change: (parts: string[]) => Promise<string[]>,
): Promise<string> {
  const parts = diffArrays(original.split('\n'), text.split('\n')).filter(({ removed }) => !removed);
  const edited = parts.filter(({ added }) => added);
  const changed = await change(edited.map(({ value }) => value.join('\n')));
  return parts.map((part) => changed[edited.indexOf(part)] ?? part.value.join('\n')).join('\n');
}
