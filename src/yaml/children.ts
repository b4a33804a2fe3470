// Each function gives back the same node where no child changed. They count by hand: every step runs through them,
// and an iterator is slow until V8 has optimised it.
import { withEntries, withItems, type Entry, type Mapping, type Node, type Sequence } from './node.ts';

export function mapChildren<Parent extends Node>(parent: Parent, change: (child: Node) => Node): Parent {
  if (parent.kind === 'sequence') return mapItems(parent, change) as Parent;
  if (parent.kind === 'mapping') return mapValues(parent, change) as Parent;
  return parent;
}

export function mapItems(parent: Sequence, change: (item: Node, index: number) => Node): Sequence {
  let items: Node[] | undefined;
  for (let index = 0; index < parent.items.length; index++) {
    const item = parent.items[index] as Node;
    const changed = change(item, index);
    if (changed !== item) (items ??= parent.items.slice())[index] = changed;
  }
  return items ? withItems(parent, items) : parent;
}

export function mapValues(parent: Mapping, change: (value: Node, key: Node) => Node): Mapping {
  return mapEntries(parent, undefined, change);
}

export function mapEntries(
  parent: Mapping,
  changeKey: ((key: Node) => Node) | undefined,
  change: (value: Node, key: Node) => Node,
): Mapping {
  let entries: Entry[] | undefined;
  for (let index = 0; index < parent.entries.length; index++) {
    const entry = parent.entries[index] as Entry;
    const key = changeKey ? changeKey(entry.key) : entry.key;
    const value = change(entry.value, key);
    if (key !== entry.key || value !== entry.value) (entries ??= parent.entries.slice())[index] = { key, value };
  }
  return entries ? withEntries(parent, entries) : parent;
}

/** Smaller trees are quicker to walk again than to remember. */
const REMEMBERED_SIZE = 200;

/** For one kind of walk, remembers the large trees that it left unchanged. The next walk then skips them. */
export class UnchangedTrees {
  readonly #trees = new WeakSet<Node>();
  #nodeCount = 0;

  /** `change` must call this again for each child. */
  walk(node: Node, change: (node: Node) => Node): Node {
    const countBefore = this.#nodeCount++;
    if (node.kind !== 'scalar' && this.#trees.has(node)) return node;
    const changed = change(node);
    if (changed === node && this.#nodeCount - countBefore >= REMEMBERED_SIZE) this.#trees.add(node);
    return changed;
  }
}
