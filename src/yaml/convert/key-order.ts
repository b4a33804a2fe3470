import { shortSort } from '../../base/index.ts';
import { compareBytes } from '../../go/index.ts';
import { textOf, type Entry } from '../node.ts';
import type { Dialect } from '../scalars.ts';

/** Entries in the order in which go-yaml prints a map: runs of digits compare as numbers, and letters come last. */
export function sortEntries(entries: readonly Entry[], dialect: Dialect): readonly Entry[] {
  const compare = dialect === 'v2' ? compareV2 : compareV3;
  let sorted = 1;
  while (sorted < entries.length && compare(entries[sorted] as Entry, entries[sorted - 1] as Entry) >= 0) sorted++;
  return sorted >= entries.length ? entries : shortSort(entries, compare);
}

/** Entries in the order in which Go's JSON has them. */
export function sortByBytes(entries: readonly Entry[]): Entry[] {
  return shortSort(entries, (left, right) => compareBytes(textOf(left.key), textOf(right.key)));
}

function compareV2(left: Entry, right: Entry): number {
  return compareKeys(textOf(left.key), textOf(right.key), 'v2');
}

function compareV3(left: Entry, right: Entry): number {
  return compareKeys(textOf(left.key), textOf(right.key), 'v3');
}

export function compareKeys(left: string, right: string, dialect: Dialect): number {
  const length = Math.min(left.length, right.length);
  let index = 0;
  while (index < length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  if (index === length) return left.length - right.length;
  if (index > 0 && (left.codePointAt(index - 1) ?? 0) > 0xffff) index--;

  const leftCode = left.codePointAt(index) ?? 0;
  const rightCode = right.codePointAt(index) ?? 0;
  const leftIsLetter = isLetter(leftCode);
  const rightIsLetter = isLetter(rightCode);
  if (leftIsLetter && rightIsLetter) return leftCode - rightCode;
  if (leftIsLetter || rightIsLetter) {
    const lettersFirst = dialect === 'v3' && isDigit(left.charCodeAt(index - 1));
    return leftIsLetter === lettersFirst ? -1 : 1;
  }
  // Zeros count when they continue a number.
  const seed = (left[index] === '0' || right[index] === '0') && continuesNumber(left, index) ? 1n : 0n;
  const leftRun = digitRun(left, index, seed);
  const rightRun = digitRun(right, index, seed);
  if (leftRun.value !== rightRun.value) return leftRun.value < rightRun.value ? -1 : 1;
  return leftRun.end - rightRun.end || leftCode - rightCode;
}

function continuesNumber(text: string, index: number): boolean {
  let before = index - 1;
  while (text[before] === '0') before--;
  return isDigit(text.charCodeAt(before));
}

/** Long runs overflow 64 bits, as they do in Go. */
function digitRun(text: string, start: number, seed: bigint): { value: bigint; end: number } {
  let value = seed;
  let end = start;
  for (; isDigit(text.charCodeAt(end)); end++)
    value = BigInt.asIntN(64, value * 10n + BigInt(text.charCodeAt(end) - 0x30));
  return { value, end };
}

function isLetter(code: number): boolean {
  if (code < 0x80) return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
  return /\p{L}/u.test(String.fromCodePoint(code));
}

function isDigit(code: number): boolean {
  return code >= 0x80 ? /\p{Nd}/u.test(String.fromCharCode(code)) : code >= 0x30 && code <= 0x39;
}
