import type { Span } from './source.ts';

/** An immutable YAML tree. Changed trees share every node off the changed paths. */
export type Node = Scalar | Mapping | Sequence;

/** The record of a node's last write. This layer only carries it: `model/history.ts` declares its fields. */
// oxlint-disable-next-line typescript/no-empty-object-type
export interface NodeWrite {}

interface Common {
  /** In short form, such as `!!int`. Like Go, the parser resolves it for every node; a step may leave it empty. */
  readonly tag: string;
  /** Whether the tag was written out. */
  readonly tagged?: boolean | undefined;
  /** Where the node was read. */
  readonly span: Span | undefined;
  /** The step that put it here; absent on a node that stands where it was read. */
  readonly write?: NodeWrite | undefined;
  readonly comments?: Comments | undefined;
  /** The name after `&`. Only `readDocument` leaves anchors in place. */
  readonly anchor?: string | undefined;
  /** The `*name` that this node stands for. Only `readDocument` leaves these in place. */
  readonly alias?: { readonly name: string; readonly span: Span } | undefined;
}

export interface Scalar extends Common {
  readonly kind: 'scalar';
  /** The text, without quotes or escapes: `0x1F` stays `0x1F`. */
  readonly value: string;
  readonly style: ScalarStyle;
}

export type ScalarStyle = 'plain' | 'single' | 'double' | 'literal' | 'folded';

export interface Mapping extends Common {
  readonly kind: 'mapping';
  /** In written order. Keys may repeat. */
  readonly entries: readonly Entry[];
  readonly flow: boolean;
}

export interface Entry {
  readonly key: Node;
  readonly value: Node;
}

export interface Sequence extends Common {
  readonly kind: 'sequence';
  readonly items: readonly Node[];
  readonly flow: boolean;
}

export interface Comments {
  readonly head?: string | undefined;
  readonly line?: string | undefined;
  readonly foot?: string | undefined;
}

// Every node has all the fields of its kind, in one order. Nodes made by spreading each get a layout of their own in
// V8, which slows every function that reads them.

export function scalar(value: string, tag = '', style: ScalarStyle = 'plain', span?: Span): Scalar {
  return {
    kind: 'scalar',
    tag,
    span,
    value,
    style,
    tagged: false,
    write: undefined,
    comments: undefined,
    anchor: undefined,
    alias: undefined,
  };
}

export function mapping(entries: readonly Entry[] = [], span?: Span, flow = false): Mapping {
  return {
    kind: 'mapping',
    tag: '!!map',
    span,
    entries,
    flow,
    tagged: false,
    write: undefined,
    comments: undefined,
    anchor: undefined,
    alias: undefined,
  };
}

export function sequence(items: readonly Node[] = [], span?: Span, flow = false): Sequence {
  return {
    kind: 'sequence',
    tag: '!!seq',
    span,
    items,
    flow,
    tagged: false,
    write: undefined,
    comments: undefined,
    anchor: undefined,
    alias: undefined,
  };
}

/** A copy with some fields changed. */
export function revised<Original extends Node>(
  node: Original,
  changes: Partial<Omit<Scalar, 'kind'> & Omit<Mapping, 'kind'> & Omit<Sequence, 'kind'>>,
): Original {
  return Object.assign(copyOf(node), changes) as Original;
}

/** As `revised`, but quicker, for the one change that every step makes. */
export function withWrite<Original extends Node>(node: Original, write: NodeWrite): Original {
  const copy: { write?: NodeWrite | undefined } = copyOf(node);
  copy.write = write;
  return copy as Original;
}

export function withEntries(node: Mapping, entries: readonly Entry[]): Mapping {
  const { tag, span, flow, tagged, write, comments, anchor, alias } = node;
  return { kind: 'mapping', tag, span, entries, flow, tagged, write, comments, anchor, alias };
}

export function withItems(node: Sequence, items: readonly Node[]): Sequence {
  const { tag, span, flow, tagged, write, comments, anchor, alias } = node;
  return { kind: 'sequence', tag, span, items, flow, tagged, write, comments, anchor, alias };
}

function copyOf(node: Node): Node {
  if (node.kind === 'mapping') return withEntries(node, node.entries);
  if (node.kind === 'sequence') return withItems(node, node.items);
  const { tag, span, value, style, tagged, write, comments, anchor, alias } = node;
  return { kind: 'scalar', tag, span, value, style, tagged, write, comments, anchor, alias };
}

/** A node's text as kustomize reads it: empty for a collection. */
export function textOf(node: Node | undefined): string {
  return node?.kind === 'scalar' ? node.value : '';
}

export function isNull(node: Node | undefined): boolean {
  return node?.tag === '!!null';
}

/** The position of the first entry with this key, or -1. */
export function indexOfKey(node: Mapping, key: string): number {
  const { entries } = node;
  for (let index = 0; index < entries.length; index++) {
    const candidate = entries[index]?.key;
    if ((candidate?.kind === 'scalar' ? candidate.value : '') === key) return index;
  }
  return -1;
}

export function entryOf(node: Node | undefined, key: string): Entry | undefined {
  if (node?.kind !== 'mapping') return undefined;
  const index = indexOfKey(node, key);
  return index < 0 ? undefined : node.entries[index];
}

/**
 * The value under up to three keys, if every step is a mapping that has it. A rest parameter would slow every build.
 */
export function field(node: Node | undefined, key: string, second?: string, third?: string): Node | undefined {
  const value = entryOf(node, key)?.value;
  return second === undefined ? value : field(value, second, third);
}

/** A number in the path is the index of a list item. */
export function nodeAt(root: Node | undefined, path: readonly (string | number)[]): Node | undefined {
  return path.reduce(
    (node, key) =>
      typeof key === 'string' ? field(node, key) : node?.kind === 'sequence' ? node.items[key] : undefined,
    root,
  );
}
