import { withEntries, withItems, type Entry, type Mapping, type Node, type Sequence } from './node.ts';

/** The sequence with each item converted; the same object if none changes. */
export function mapItems(node: Sequence, convert: (item: Node) => Node): Sequence {
  const items = mapSharing(node.items, convert);
  return items === node.items ? node : withItems(node, items);
}

/** The mapping with each key and value converted; the same object if none changes. */
export function mapEntries(node: Mapping, convertKey: (key: Node) => Node, convert: (value: Node) => Node): Mapping {
  const entries = mapSharing(node.entries, (entry): Entry => {
    const key = convertKey(entry.key);
    const value = convert(entry.value);
    return key === entry.key && value === entry.value ? entry : { key, value };
  });
  return entries === node.entries ? node : withEntries(node, entries);
}

function mapSharing<Item>(items: readonly Item[], convert: (item: Item) => Item): readonly Item[] {
  let changed: Item[] | undefined;
  let index = 0;
  for (const item of items) {
    const converted = convert(item);
    if (converted !== item) changed ??= items.slice(0, index);
    changed?.push(converted);
    index++;
  }
  return changed ?? items;
}
