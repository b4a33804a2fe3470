// One field of the output, followed back through the states of its resource.
import { itemKeyOf, printedTree, statesOf } from '../../analysis/index.ts';
import type { FieldPath, Resource, Step } from '../../model/index.ts';
import { field, itemsOf, textOf, type Node, type Span } from '../../yaml/index.ts';
import type { ResourceFact } from './cause.ts';

export interface FieldState {
  readonly state: Resource;
  /** Undefined if the resource did not have the field then. */
  readonly node: Node | undefined;
  /** The nodes on the way to it, from the root, as far as they exist. */
  readonly holders: readonly Node[];
  /** Its path then. Patches move the items of a list. */
  readonly path: FieldPath;
}

/** Oldest first. */
export function historyOf(fact: ResourceFact): FieldState[] {
  return statesOf(fact.resource)
    .toReversed()
    .map((state) => fieldIn(state, fact));
}

export function fieldIn(state: Resource, fact: ResourceFact): FieldState {
  return { state, ...followPath(state.node, fact) };
}

/** Finds the field of a fact in another document, such as an earlier state or a merge patch. */
export function followPath(root: Node, fact: ResourceFact, mayGuess = true): Omit<FieldState, 'state'> {
  let [node, guide]: (Node | undefined)[] = [root, printedTree(fact.resource)];
  const holders: Node[] = [];
  const path = fact.path.map((key, at) => {
    if (node) holders.push(node);
    if (typeof key === 'string') {
      [node, guide] = [field(node, key), field(guide, key)];
      return key;
    }
    const isAbsent = fact.kind === 'missing' && at === fact.path.length - 1;
    const [items, guides] = [itemsOf(node), itemsOf(guide)];
    guide = isAbsent ? fact.wanted : guides[key];
    let index = items.findIndex((item) => isSameItem(item, guide));
    // An item that was renamed or replaced since is known by its position, unless it is still there elsewhere.
    const isFree = (item: Node | undefined): boolean => !guides.some((other) => item && isSameItem(item, other));
    if (index < 0 && !isAbsent && mayGuess && isFree(items[key])) index = key;
    node = items[index];
    return index < 0 ? key : index;
  });
  return { node, holders, path };
}

function isSameItem(item: Node, other: Node | undefined): boolean {
  if (item.kind !== other?.kind) return false;
  if (item.span && item.span === other.span) return true;
  const key = itemKeyOf(other);
  if (key) return textOf(field(item, key)) === textOf(field(other, key));
  return item.kind === 'scalar' && item.value === textOf(other);
}

/** A value in the history of a node: one that it replaced, or one that it was copied or derived from. */
export interface Ancestor {
  readonly node: Node;
  /** The user's text behind it. */
  readonly span: Span | undefined;
  /** Undefined for text that was only read. */
  readonly step: Step | undefined;
}

/** The node and all that it came from, newest first. The data behind a name hash is left out. */
export function ancestorsOf(start: Node): Ancestor[] {
  const nodes = new Set([start]);
  for (const { write } of nodes) {
    if (write?.step.kind !== 'hash') for (const cause of write?.because ?? []) nodes.add(cause);
    if (write?.replaced) nodes.add(write.replaced);
  }
  return [...nodes].map((node) => ({ node, span: spanBehind(node), step: node.write?.step }));
}

/** A side effect, such as a new type, does not count as a write here. */
export function spanBehind(node: Node | undefined): Span | undefined {
  const { write, span } = node ?? {};
  if (write?.incidental && !write.link) return write.replaced ? spanBehind(write.replaced) : span;
  return write?.span ?? span;
}
