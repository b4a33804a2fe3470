/** A copy in rising order of `rank`, which is called once for each item. Items of equal rank keep their order. */
export function sortedBy<Item>(items: readonly Item[], rank: (item: Item) => number): Item[] {
  const ranked = items.map((item) => ({ item, rank: rank(item) }));
  return ranked.toSorted((left, right) => left.rank - right.rank).map(({ item }) => item);
}

/** The same for several ranks, of which a later one decides only where the earlier ones are equal. */
export function sortedByRanks<Item>(items: readonly Item[], ranksOf: (item: Item) => readonly number[]): Item[] {
  const ranked = items.map((item) => ({ item, ranks: ranksOf(item) }));
  return ranked.toSorted((left, right) => compareRanks(left.ranks, right.ranks)).map(({ item }) => item);
}

export function compareRanks(left: readonly number[], right: readonly number[]): number {
  return left.map((rank, at) => rank - (right[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<unknown, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function isSameList(left: readonly unknown[], right: readonly unknown[]): boolean {
  if (left.length !== right.length) return false;
  for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
  return true;
}

export function startsWith(list: readonly unknown[], start: readonly unknown[]): boolean {
  return start.length <= list.length && start.every((item, at) => item === list[at]);
}
