// Finds a resource or a line of one output again in the next.
import { diffArrays } from 'diff';
import type { ResourceSummary } from '../../../analysis/index.ts';
import type { OutputText } from '../../../worker/index.ts';

/** The time of a diff grows with the square of its edits. Above this many, a line keeps its number in its resource. */
const MOST_EDITS = 300;

export interface Followed {
  /** The index of the resource, or the number of the line. If it is gone, this is what now stands in its place. */
  at: number;
  isGone: boolean;
}

/** Both outputs must have resources. */
export function followResource(before: OutputText, after: OutputText, index: number): Followed {
  const old = before.resources[index]!;
  const found = indexIn(after, old);
  if (found >= 0) return { at: found, isGone: false };
  // It was renamed in its own file if a new resource of its kind is as far below the last one that stayed.
  const origins = new Set(after.resources.map(({ origin }) => origin));
  const above = before.resources.findLastIndex(({ origin }, other) => other < index && origins.has(origin));
  const next = above < 0 ? 0 : indexIn(after, before.resources[above]!) + 1;
  const isNew = (other: ResourceSummary) => other.kind === old.kind && indexIn(before, other) < 0;
  const inPlace = next + index - above - 1;
  if (after.resources[inPlace] && isNew(after.resources[inPlace])) return { at: inPlace, isGone: false };
  // A new name can also move it in the order.
  const oldOrigins = new Set(before.resources.map(({ origin }) => origin));
  const added = after.resources.filter(({ origin }) => !oldOrigins.has(origin));
  if (added.length === 1 && isNew(added[0]!)) return { at: after.resources.indexOf(added[0]!), isGone: false };
  return { at: Math.min(next, after.resources.length - 1), isGone: true };
}

/** Lines are counted from 1. A line is only gone with its resource: a removed line leads to the one after it. */
export function followLine(before: OutputText, after: OutputText, line: number): Followed {
  const index = before.resourceAt(line);
  const { at, isGone } = followResource(before, after, index);
  const [old, { firstLine, lastLine }] = [before.resources[index]!, after.resources[at]!];
  if (isGone) return { at: firstLine, isGone };
  if (line > old.lastLine) return { at: Math.min(lastLine + 1, after.lineCount), isGone };
  const offset = offsetAfter(before.linesOf(index), after.linesOf(at), line - old.firstLine);
  return { at: Math.min(firstLine + offset, lastLine), isGone };
}

function indexIn({ resources }: OutputText, { kind, name, namespace, origin }: ResourceSummary): number {
  const hasName = (other: ResourceSummary) =>
    other.name === name && other.kind === kind && other.namespace === namespace;
  const hasOrigin = (other: ResourceSummary) => other.origin === origin;
  // A base that is loaded twice gives two resources one origin.
  const tests = [(other: ResourceSummary) => hasOrigin(other) && hasName(other), hasOrigin, hasName];
  return tests.reduce((found, test) => (found >= 0 ? found : resources.findIndex(test)), -1);
}

function offsetAfter(before: readonly string[], after: readonly string[], offset: number): number {
  if (before === after) return offset;
  const changes = diffArrays([...before], [...after], { maxEditLength: MOST_EDITS }) ?? [];
  let [oldStart, newStart] = [0, 0];
  for (const [index, { added, removed, count }] of changes.entries()) {
    if (!added && offset < oldStart + count) {
      if (!removed) return newStart + offset - oldStart;
      // A line whose value changed is among the lines that took the place of the removed ones.
      const inPlace = changes[index + 1]?.added ? changes[index + 1]!.value : [];
      const withKey = inPlace.findIndex((line) => keyOf(line) === keyOf(before[offset]!));
      const isOneForOne = inPlace.length === count;
      return newStart + (isOneForOne ? offset - oldStart : Math.max(0, withKey));
    }
    if (!added) oldStart += count;
    if (!removed) newStart += count;
  }
  return offset;
}

const keyOf = (line: string) => line.split(':', 1)[0];
