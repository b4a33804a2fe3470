// A chart's `.helmignore`. It looks like `.gitignore`, but has Go's patterns and no `**`.
import { baseName } from '../go/index.ts';

/** `path` is from the chart's folder. Helm does not look into a folder that it ignores. */
export type IgnoreTest = (path: string, isFolder: boolean) => boolean;

const DEFAULT_RULE = 'templates/.?*';

/** `problem` is why Helm refuses the file. The test then has the other rules. */
export function readHelmIgnore(text: string): { ignores: IgnoreTest; problem: string | undefined } {
  const lines = text.split('\n').map((line) => line.trim());
  const read = [...lines.filter((line) => line !== '' && !line.startsWith('#')), DEFAULT_RULE].map(readRule);
  const rules = read.filter((rule) => typeof rule !== 'string');
  return {
    ignores: (path, isFolder) => rules.some((rule) => rule(path, isFolder)),
    problem: read.find((rule) => typeof rule === 'string'),
  };
}

/** A rule with `!` takes nothing back: it ignores all that it does not match. */
function readRule(line: string): IgnoreTest | string {
  if (line.includes('**')) return 'double-star (**) syntax is not supported';
  const [isNegated, needsFolder] = [line.startsWith('!'), line.endsWith('/')];
  const pattern = line.slice(Number(isNegated), needsFolder ? -1 : undefined);
  const parts = partsOf(pattern.replace(/^\//, ''));
  if (!parts) return 'syntax error in pattern';
  return (path, isFolder) =>
    isNegated !== ((isFolder || !needsFolder) && matches(parts, pattern.includes('/') ? path : baseName(path)));
}

type Part = '*' | ((character: string) => boolean);

const CLASS_MEMBER = String.raw`(?:\\.|[^\\\]-])`;
const PART = new RegExp(String.raw`\[\^?(?:${CLASS_MEMBER}(?:-${CLASS_MEMBER})?)+\]|\\.|[^[\\]`, 'guy');
const RANGE = new RegExp(`(${CLASS_MEMBER})(?:-(${CLASS_MEMBER}))?`, 'gu');

/** Undefined for a pattern that Go's `filepath.Match` refuses. */
function partsOf(pattern: string): Part[] | undefined {
  const written: string[] = pattern.match(PART) ?? [];
  if (written.join('') !== pattern) return undefined;
  const codeOf = (member: string): number => member.replace(/^\\/, '').codePointAt(0)!;
  return written.map((part): Part => {
    if (part === '*') return part;
    if (part === '?') return (character) => character !== '/';
    if (!part.startsWith('[')) return (character) => character.codePointAt(0) === codeOf(part);
    const isNegated = part[1] === '^';
    const ranges = [...part.slice(isNegated ? 2 : 1, -1).matchAll(RANGE)];
    return (character) => {
      const code = character.codePointAt(0)!;
      return isNegated !== ranges.some(([, low = '', high = low]) => codeOf(low) <= code && code <= codeOf(high));
    };
  });
}

/** It follows all the ways to match at once, so no pattern takes long. */
function matches(parts: readonly Part[], path: string): boolean {
  const pastStars = (positions: Set<number>): Set<number> => {
    for (const at of positions) if (parts[at] === '*') positions.add(at + 1);
    return positions;
  };
  let positions = pastStars(new Set([0]));
  for (const character of path) {
    const next = new Set<number>();
    for (const at of positions) {
      const part = parts[at];
      if (part === '*' ? character !== '/' : part?.(character)) next.add(part === '*' ? at : at + 1);
    }
    if (next.size === 0) return false;
    positions = pastStars(next);
  }
  return positions.has(parts.length);
}
