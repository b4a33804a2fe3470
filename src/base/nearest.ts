import { getOrCreate } from './memo.ts';

const LONGEST_COMPARED = 200;

/** The candidates for which `wanted` could be a typo, closest first. */
export function nearest(wanted: string, candidates: Iterable<string>, most = 1): string[] {
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  const folded = wanted.toLowerCase();
  const found: { name: string; distance: number }[] = [];
  for (const name of candidates) {
    // Once there are enough, only a closer name counts, and most comparisons can stop early.
    const toBeat = found[most - 1]?.distance ?? Infinity;
    if (name === wanted || name === '') continue;
    const distance = distanceBetween(folded, name.toLowerCase(), allowed, Math.min(allowed, Math.ceil(toBeat) - 1));
    if (distance >= toBeat || found.some((each) => each.name === name)) continue;
    found.splice(found.findLastIndex((each) => each.distance <= distance) + 1, 0, { name, distance });
  }
  return found.slice(0, most).map(({ name }) => name);
}

/**
 * `nearest`, for many questions about one list. Most misses are one typo, and two such names are equal once each has
 * lost at most one character. An index finds those without comparing every name.
 */
export function nearestAmong(candidates: readonly string[]): (wanted: string) => string | undefined {
  let index: Map<string, string[]> | undefined;
  return (wanted) => {
    if (!index) {
      index = new Map();
      for (const name of candidates) for (const key of shortenings(name)) getOrCreate(index, key, () => []).push(name);
    }
    const close = shortenings(wanted).flatMap((key) => index?.get(key) ?? []);
    return nearest(wanted, close)[0] ?? nearest(wanted, candidates)[0];
  };
}

function shortenings(name: string): string[] {
  const all = [name];
  for (let at = 0; at < name.length && at < LONGEST_COMPARED; at++) all.push(name.slice(0, at) + name.slice(at + 1));
  return all;
}

/** Stricter than `nearest`: a name that only starts or ends alike is another name. */
export function isTypoOf(written: string, name: string): boolean {
  return Math.abs(written.length - name.length) <= 1 && nearest(written, [name]).length > 0;
}

/** With more than `allowed` typos, names are still close if they start or end alike, such as `stage` and `staging`. */
function distanceBetween(left: string, right: string, allowed: number, limit: number): number {
  const short = left.length < right.length ? left : right;
  const long = short === left ? right : left;
  if (long.length > LONGEST_COMPARED) return Infinity;
  const distance = long.length - short.length > limit ? Infinity : editDistance(left, right, limit);
  if (distance <= limit) return distance;
  if (limit < allowed) return Infinity;
  const stem = short.length > 4 ? short.slice(0, -1) : short;
  const isPart = short.length >= 3 && (long.startsWith(stem) || long.endsWith(short));
  return isPart ? allowed + 1 - short.length / long.length / 2 : Infinity;
}

/** Insertions, deletions, changes and swaps of neighbours each count one. Above `limit`, the result is not exact. */
function editDistance(left: string, right: string, limit: number): number {
  if (limit === 0) return left === right ? 0 : Infinity;
  let before: number[] = [];
  let above: number[] = [];
  let current: number[] = [];
  for (let column = 0; column <= right.length; column++) above.push(column);
  for (let row = 1; row <= left.length; row++) {
    let least = (current[0] = row);
    for (let column = 1; column <= right.length; column++) {
      const isSwap = row > 1 && left[row - 1] === right[column - 2] && left[row - 2] === right[column - 1];
      current[column] = Math.min(
        above[column]! + 1,
        current[column - 1]! + 1,
        above[column - 1]! + (left[row - 1] === right[column - 1] ? 0 : 1),
        isSwap ? before[column - 2]! + 1 : Infinity,
      );
      least = Math.min(least, current[column]!);
    }
    if (least > limit) return Infinity;
    [before, above, current] = [above, current, before];
  }
  return above[right.length]!;
}
