// After an edit of a kustomization, a rebuild keeps the old nodes of the entries that only moved. It can then tell by
// identity that their steps are the same. Their spans point into older texts, so `Moves` says where each is now.
import { getOrCreate } from '../../base/index.ts';
import {
  inFile,
  revised,
  textAt,
  textOf,
  withEntries,
  withItems,
  type Node,
  type Source,
  type Span,
} from '../../yaml/index.ts';

export interface KeptTree {
  /** As it was read from the present text. */
  readonly read: Node;
  /** Equal to `read`, and made of older nodes where that is possible. */
  readonly tree: Node;
  readonly moves: Moves;
}

export function keepUnchanged(earlier: KeptTree | undefined, read: Node): KeptTree {
  if (earlier?.read === read) return earlier;
  const moves = new Moves();
  const old = earlier?.tree;
  if (old?.kind !== 'mapping' || read.kind !== 'mapping') return { read, tree: read, moves };
  const kept = keep(old, read, moves);
  // The closing steps have the whole kustomization as their place, and do not depend on what it says.
  const tree = kept === old ? old : revised(kept, { span: old.span });
  moves.add(old, read);
  return moves.isAmbiguous ? { read, tree: read, moves: new Moves() } : { read, tree, moves };
}

function keep(old: Node | undefined, read: Node, moves: Moves): Node {
  if (old && isSameText(old, read)) {
    moves.addTree(old, read);
    return old;
  }
  if (old?.kind === 'mapping' && read.kind === 'mapping') {
    const values = new Map(old.entries.map(({ key, value }) => [textOf(key), value]));
    return withEntries(
      read,
      read.entries.map(({ key, value }) => ({ key, value: keep(values.get(textOf(key)), value, moves) })),
    );
  }
  if (old?.kind !== 'sequence' || read.kind !== 'sequence') return read;
  const unused = new Map<string, Node[]>();
  for (const item of old.items.toReversed()) getOrCreate(unused, fingerprint(item), () => []).push(item);
  return withItems(
    read,
    read.items.map((item) => keep(unused.get(fingerprint(item))?.pop(), item, moves)),
  );
}

function isSameText(left: Node, right: Node): boolean {
  if (left.kind === 'scalar')
    return (
      right.kind === 'scalar' &&
      left.value === right.value &&
      left.tag === right.tag &&
      writtenText(left) === writtenText(right)
    );
  if (left.kind === 'sequence')
    return (
      right.kind === 'sequence' &&
      left.flow === right.flow &&
      left.items.length === right.items.length &&
      left.items.every((item, at) => isSameText(item, right.items[at]!))
    );
  return (
    right.kind === 'mapping' &&
    left.flow === right.flow &&
    left.entries.length === right.entries.length &&
    left.entries.every(
      ({ key, value }, at) => isSameText(key, right.entries[at]!.key) && isSameText(value, right.entries[at]!.value),
    )
  );
}

function writtenText({ span }: Node): string | undefined {
  return span && textAt(inFile(span));
}

function fingerprint(node: Node): string {
  if (node.kind === 'scalar') return node.value;
  return (node.kind === 'sequence' ? node.items : node.entries.map(({ value }) => value)).map(fingerprint).join('\0');
}

interface Move {
  readonly from: Span;
  readonly to: Span;
  /** A place can lie inside a scalar, such as an inline patch. Of a collection, only the start is used. */
  readonly isScalar: boolean;
}

export class Moves {
  /** With aliases, one old place can be two places now. */
  isAmbiguous = false;
  readonly #bySource = new Map<Source, Map<number, Move>>();

  addTree(old: Node, read: Node): void {
    this.add(old, read);
    if (old.kind === 'sequence' && read.kind === 'sequence')
      old.items.forEach((item, at) => this.addTree(item, read.items[at]!));
    if (old.kind !== 'mapping' || read.kind !== 'mapping') return;
    old.entries.forEach(({ key, value }, at) => {
      this.addTree(key, read.entries[at]!.key);
      this.addTree(value, read.entries[at]!.value);
    });
  }

  add(old: Node, read: Node): void {
    if (!old.span || !read.span) return;
    const [from, to] = [inFile(old.span), inFile(read.span)];
    const moves = getOrCreate(this.#bySource, from.source, () => new Map<number, Move>());
    const other = moves.get(from.start);
    if (other && other.to.start !== to.start) this.isAmbiguous = true;
    if (!other?.isScalar) moves.set(from.start, { from, to, isScalar: old.kind === 'scalar' });
  }

  /** Where a span starts now. Undefined if it is not in an older text of this file. */
  startOf(span: Span): Span | undefined {
    const { source, start } = inFile(span);
    const moves = this.#bySource.get(source);
    const isAround = ({ from, isScalar }: Move): boolean => isScalar && from.start <= start && start <= from.end;
    const move = moves && (moves.get(start) ?? [...moves.values()].find(isAround));
    const now = move && move.to.start + start - move.from.start;
    return move && { source: move.to.source, start: now!, end: now! };
  }
}
