const SHORT = 12;

/** `toSorted` for the many lists of a few items, where setting up the built-in sort costs more than sorting. */
export function shortSort<Item>(items: readonly Item[], compare: (left: Item, right: Item) => number): Item[] {
  if (items.length > SHORT) return items.toSorted(compare);
  const sorted = items.slice();
  for (let next = 1; next < sorted.length; next++) {
    const item = sorted[next] as Item;
    let at = next;
    for (; at > 0 && compare(item, sorted[at - 1] as Item) < 0; at--) sorted[at] = sorted[at - 1] as Item;
    sorted[at] = item;
  }
  return sorted;
}
