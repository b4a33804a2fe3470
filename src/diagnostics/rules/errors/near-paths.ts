// Field paths that lead nowhere, and the paths that were more likely meant. A path is a list of parts: keys, indexes,
// `-`, `*` and `[name=web]`.
import { nearest, sortedBy } from '../../../base/index.ts';
import { entriesByKey, field, isNull, itemsOf, textOf, type Node } from '../../../yaml/index.ts';

export interface Followed {
  readonly found: string[];
  readonly missing: string[];
  /** The node at the end of `found`. */
  readonly node: Node;
}

/** How far a path leads into a document. A JSON patch cannot pick an item by name. */
export function follow(root: Node, parts: readonly string[], syntax: 'pointer' | 'dotted'): Followed {
  let [node, depth] = [root, 0];
  for (const part of parts) {
    const child = childAt(node, part, syntax);
    if (!child) break;
    [node, depth] = [child, depth + 1];
  }
  return { found: parts.slice(0, depth), missing: parts.slice(depth), node };
}

function childAt(node: Node, part: string, syntax: 'pointer' | 'dotted'): Node | undefined {
  const items = itemsOf(node);
  const index = /^-?\d+$/.test(part) ? Number(part) : syntax === 'dotted' ? indexByName(items, part) : undefined;
  const child = node.kind === 'sequence' && index !== undefined ? items.at(index) : field(node, part);
  return child && !isNull(child) ? child : undefined;
}

function indexByName(items: readonly Node[], part: string): number | undefined {
  if (part === '*') return 0;
  const [, key, value] = /^\[(.*?)=(.*)\]$/.exec(part) ?? [];
  const index = items.findIndex((item) => textOf(key ? field(item, key) : item) === value);
  return index < 0 ? undefined : index;
}

/** What each change to a path costs. The nearest paths are those whose changes cost least. */
const COST = { typo: 3, otherItem: 5, inserted: 7, dropped: 8, otherKey: 12, most: 21 };
const MOST_VISITS = 20_000;

interface Wanted {
  readonly syntax: 'pointer' | 'dotted';
  /** Whether the last part need not exist yet. */
  readonly creates: boolean;
  /** Whether the last part can name a new key of the node at this path. */
  mayAdd(path: readonly string[]): boolean;
}

/** The paths into `root` that differ least from `parts`, the nearest first. */
export function nearPaths(root: Node, parts: readonly string[], wanted: Wanted): string[][] {
  const found = new Map<string, { path: string[]; cost: number }>();
  let visits = 0;
  const arrive = (path: string[], cost: number): void => {
    const key = path.join('\0');
    if (cost < (found.get(key)?.cost ?? Infinity) && key !== parts.join('\0')) found.set(key, { path, cost });
  };
  // `isLoose` says that the last change was more than a typo, so the next part must confirm it.
  const visit = (node: Node, at: number, path: string[], cost: number, isLoose: boolean): void => {
    if (cost > COST.most || visits++ > MOST_VISITS) return;
    const part = parts[at];
    if (part === undefined) return isLoose ? undefined : arrive(path, cost);
    const isLast = at === parts.length - 1;
    // Every list has items, so an index confirms nothing.
    if (isLoose && node.kind === 'sequence' && isLast && /^(?:\d+|-)$/.test(part)) return;
    if (isLast && wanted.creates && (node.kind === 'sequence' ? part === '-' : node.kind === 'mapping')) {
      const isValid = wanted.mayAdd([...path, part]);
      if (isValid) arrive([...path, part], cost + (isLoose ? COST.typo : 0));
      // With the slip behind it, a last key that is valid is no second slip.
      if (isValid && cost > 0 && node.kind === 'mapping' && !field(node, part)) return;
    }
    const child = childAt(node, part, wanted.syntax);
    if (child) visit(child, at + 1, [...path, part], cost, false);
    // Nothing is inside a single value, so what follows it can only be too much.
    const isSurplus = !isLoose && node.kind === 'scalar' && /^(?:-|\d*)$/.test(part);
    if (!isLast || isSurplus || part === '') visit(node, at + 1, path, cost + COST.dropped, !isLast);
    for (const [name, other] of childrenOf(node, wanted.syntax)) {
      if (other === child && !/^\d+$/.test(part)) continue;
      const isItem = node.kind === 'sequence';
      const isTypo = isItem ? isNamed(other, part) : nearest(part, [name]).length > 0;
      const isPick = isItem && (/^(?:\d+|\[.*\])$/.test(part) || (part === '-' && !isLast));
      const price = isTypo ? COST.typo : isPick ? COST.otherItem : COST.otherKey;
      if (other !== child) visit(other, at + 1, [...path, name], cost + price, !isTypo && !isPick);
      visit(other, at, [...path, name], cost + COST.inserted, true);
    }
  };
  visit(root, 0, [], 0, false);
  return sortedBy([...found.values()], ({ cost }) => cost).map(({ path }) => path);
}

function childrenOf(node: Node, syntax: Wanted['syntax']): [string, Node][] {
  if (node.kind === 'mapping') return [...entriesByKey(node)].map(([key, { value }]) => [key, value]);
  // An index past the end most likely means the last item.
  return itemsOf(node)
    .map((item, index): [string, Node] => {
      const name = syntax === 'dotted' && textOf(field(item, 'name'));
      return [name ? `[name=${name}]` : String(index), item];
    })
    .toReversed();
}

function isNamed(item: Node, part: string): boolean {
  const [name, written] = [
    textOf(field(item, 'name')),
    part.replace(/^\[?\w*=|^\[|\]$/g, '').replace(/^["']|["']$/g, ''),
  ];
  return name !== '' && (name === written || nearest(written, [name]).length > 0);
}

/** `containers[0]` and `containers[name=web]`, as other tools write them, are two parts each. */
export function splitBrackets(parts: readonly string[]): string[] {
  return parts.flatMap((part) => {
    const [, key = '', inner] = /^([^[]*)\[(.*)\]$/.exec(part) ?? [];
    if (inner === undefined) return part;
    const picked = inner.replace(/^\?\(@\.(\w+) *== *["'](.*)["']\)$/, '$1=$2').replace(/^["']|["']$/g, '');
    return [...(key ? [key] : []), picked.includes('=') ? `[${picked}]` : picked];
  });
}
