// Whether the output has what is wanted, and if not, which part of it comes closest.
import { memoize, nearest } from '../../base/index.ts';
import { childrenOf, entriesByKey, textOf, type Node } from '../../yaml/index.ts';
import { isSameButForHash, withAnyHash, withoutHash } from './hashes.ts';

/** Whether `actual` has all that `wanted` names. List items must come in order, with any others between them. */
export function holds(actual: Node | undefined, wanted: Node): boolean {
  if (wanted.kind === 'scalar') {
    return (
      actual?.kind === 'scalar' && isText(actual) === isText(wanted) && isSameButForHash(actual.value, wanted.value)
    );
  }
  if (actual?.kind !== wanted.kind) return false;
  if (wanted.kind === 'sequence') return holdsInOrder(childrenOf(actual), wanted.items);
  const entries = entriesByKey(actual);
  return wanted.entries.every(({ key, value }) => holds(entries.get(textOf(key))?.value, value));
}

export function holdsInOrder(actual: readonly Node[], wanted: readonly Node[]): boolean {
  let found = 0;
  for (const item of actual) if (found < wanted.length && holds(item, wanted[found]!)) found++;
  return found === wanted.length;
}

function isText({ tag }: Node): boolean {
  return tag === '!!str';
}

/** Each value of a tree with the keys above it, such as `/spec/ports/port=80`. */
export const leavesOf = memoize((root: Node): ReadonlySet<string> => {
  const leaves = new Set<string>();
  const visit = (node: Node, keys: string): void => {
    if (node.kind === 'scalar') leaves.add(`${keys}=${withAnyHash(node.value)}`);
    else if (node.kind === 'sequence') for (const item of node.items) visit(item, keys);
    else for (const { key, value } of node.entries) visit(value, `${keys}/${textOf(key)}`);
  };
  visit(root, '');
  return leaves;
});

/** The share of the values of `wanted` that `actual` has too, from 0 to 1. */
export function likeness(actual: Node, wanted: Node): number {
  const [present, all] = [leavesOf(actual), leavesOf(wanted)];
  let shared = 0;
  for (const leaf of all) if (present.has(leaf)) shared++;
  return shared / Math.max(1, all.size);
}

/** Whether one name could be the other with a prefix, a suffix, a hash or a typo. */
export function isAlike(left: string, right: string): boolean {
  const [short = '', long = ''] = [left, right].map(withoutHash).toSorted((one, other) => one.length - other.length);
  return short !== '' && (long.includes(short) || nearest(short, [long]).length > 0);
}

/** Above this many pairs, we compare each wanted item only with those near its own position. */
const MOST_PAIRS = 4000;

/**
 * Gives each wanted item that has no partner yet the free one that scores highest, the best pairs first. A score of 0
 * never pairs.
 */
export function pairBest<Wanted, Actual>(
  partners: Map<Wanted, Actual>,
  wanted: readonly Wanted[],
  actual: readonly Actual[],
  score: (wanted: Wanted, actual: Actual) => number,
): void {
  const taken = new Set(partners.values());
  const [open, free] = [wanted.filter((each) => !partners.has(each)), actual.filter((each) => !taken.has(each))];
  const reach = Math.ceil(MOST_PAIRS / Math.max(1, open.length));
  const pairs = open.flatMap((one, at) =>
    free.slice(Math.max(0, at - reach), at + reach).map((other) => ({ one, other, score: score(one, other) })),
  );
  for (const { one, other } of pairs.filter((pair) => pair.score > 0).toSorted((a, b) => b.score - a.score)) {
    if (partners.has(one) || taken.has(other)) continue;
    partners.set(one, other);
    taken.add(other);
  }
}
