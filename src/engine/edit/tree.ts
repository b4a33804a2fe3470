// Changes to the shape of a tree. Each gives back the same node where nothing changed.
import {
  indexOfKey,
  scalar,
  textOf,
  withEntries,
  withItems,
  type Entry,
  type Mapping,
  type Node,
  type Sequence,
} from '../yaml/node.ts';

export function mapChildren<Parent extends Node>(parent: Parent, change: (child: Node) => Node): Parent {
  if (parent.kind === 'sequence') return mapItems(parent, change) as Parent;
  if (parent.kind === 'mapping') return mapValues(parent, change) as Parent;
  return parent;
}

export function mapItems(parent: Sequence, change: (item: Node, index: number) => Node): Sequence {
  let items: Node[] | undefined;
  parent.items.forEach((item, index) => {
    const changed = change(item, index);
    if (changed !== item) (items ??= [...parent.items])[index] = changed;
  });
  return items ? withItems(parent, items) : parent;
}

export function mapValues(parent: Mapping, change: (value: Node, key: Node) => Node): Mapping {
  let entries: Entry[] | undefined;
  parent.entries.forEach(({ key, value }, index) => {
    const changed = change(value, key);
    if (changed !== value) (entries ??= [...parent.entries])[index] = { key, value: changed };
  });
  return entries ? withEntries(parent, entries) : parent;
}

/** Sets the first entry with this key, or adds one at the end. */
export function withValue(parent: Mapping, key: string, value: Node, newKey?: Node): Mapping {
  const index = indexOfKey(parent, key);
  const entry = index < 0 ? undefined : parent.entries[index];
  if (!entry) return withEntries(parent, [...parent.entries, { key: newKey ?? scalar(key), value }]);
  return entry.value === value ? parent : withEntries(parent, parent.entries.with(index, { key: entry.key, value }));
}

export function withoutKey(parent: Mapping, key: string): Mapping {
  const index = indexOfKey(parent, key);
  return index < 0 ? parent : withEntries(parent, parent.entries.toSpliced(index, 1));
}

export function withItem(parent: Sequence, index: number, item: Node): Sequence {
  if (index === parent.items.length) return withItems(parent, [...parent.items, item]);
  return parent.items[index] === item ? parent : withItems(parent, parent.items.with(index, item));
}

/** Null, `{}`, `[]` or absent, which kustomize mostly treats alike. */
export function isEmpty(node: Node | undefined): boolean {
  return node === undefined || node.tag === '!!null' || (node.kind !== 'scalar' && childCount(node) === 0);
}

export function childCount(node: Node): number {
  return node.kind === 'mapping' ? node.entries.length : node.kind === 'sequence' ? node.items.length : 0;
}

export function childrenOf(node: Node): readonly Node[] {
  return node.kind === 'mapping' ? node.entries.map(({ value }) => value) : node.kind === 'sequence' ? node.items : [];
}

/** A step leaves the tag empty, and until the node is printed kustomize takes that for a string. */
export function isString(node: Node): boolean {
  return node.kind === 'scalar' && (node.tag === '!!str' || node.tag === '');
}

/** Of two entries with one key, the first counts. */
export function entriesByKey(node: Node | undefined): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  if (node?.kind !== 'mapping') return entries;
  for (const entry of node.entries) if (!entries.has(textOf(entry.key))) entries.set(textOf(entry.key), entry);
  return entries;
}
