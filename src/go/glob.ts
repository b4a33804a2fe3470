// The patterns of Go's `filepath.Match`.

export type Glob = readonly Part[];

type Part = '*' | ((character: string) => boolean);

const CLASS_MEMBER = String.raw`(?:\\.|[^\\\]-])`;
const PART = new RegExp(String.raw`\[\^?(?:${CLASS_MEMBER}(?:-${CLASS_MEMBER})?)+\]|\\.|[^[\\]`, 'guy');
const RANGE = new RegExp(`(${CLASS_MEMBER})(?:-(${CLASS_MEMBER}))?`, 'gu');

/** Undefined for a pattern that Go's `filepath.Match` refuses. */
export function compileGlob(pattern: string): Glob | undefined {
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

export function matchesGlob(glob: Glob, path: string): boolean {
  return matchingPrefixes(glob, path).at(-1) === path.length;
}

/** The lengths of the prefixes that match, rising. It follows all the ways to match at once, so no pattern takes long. */
export function matchingPrefixes(glob: Glob, text: string, { starTakesSlash = false } = {}): number[] {
  const pastStars = (positions: Set<number>): Set<number> => {
    for (const at of positions) if (glob[at] === '*') positions.add(at + 1);
    return positions;
  };
  let [positions, length] = [pastStars(new Set([0])), 0];
  const lengths = positions.has(glob.length) ? [0] : [];
  for (const character of text) {
    const next = new Set<number>();
    for (const at of positions) {
      const part = glob[at];
      if (part === '*' ? starTakesSlash || character !== '/' : part?.(character)) next.add(part === '*' ? at : at + 1);
    }
    if (next.size === 0) break;
    positions = pastStars(next);
    length += character.length;
    if (positions.has(glob.length)) lengths.push(length);
  }
  return lengths;
}
