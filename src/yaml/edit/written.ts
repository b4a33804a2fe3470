// The user's text as it was written. A build's nodes are sorted, retyped and merged, but they keep their spans.
import { textOf, type Entry, type Node } from '../node.ts';
import type { Span } from '../source.ts';
import { documentsOf } from '../tolerant/documents.ts';

export interface WrittenNode {
  readonly node: Node;
  /** Without the white space after it. */
  readonly span: Span;
  readonly parent: WrittenNode | undefined;
  /** The entry of `parent` of which it is the key or the value. */
  readonly entry: Entry | undefined;
}

/** Finds a node in the text it was read from, with the nodes around it. */
export function writtenAt(target: Pick<Node, 'span'> | undefined): WrittenNode | undefined {
  const wanted = target?.span;
  if (!wanted) return undefined;
  const holds = ({ span }: Node): boolean => span !== undefined && span.start <= wanted.start && wanted.end <= span.end;
  const find = (node: Node, parent?: WrittenNode, entry?: Entry): WrittenNode | undefined => {
    if (!node.span || !holds(node)) return undefined;
    const here = { node, span: visibleSpan(node.span), parent, entry };
    if (node.span.start === wanted.start && node.span.end === wanted.end) return here;
    for (const item of node.kind === 'sequence' ? node.items : []) if (holds(item)) return find(item, here);
    for (const pair of node.kind === 'mapping' ? node.entries : []) {
      const found = find(pair.key, here, pair) ?? find(pair.value, here, pair);
      if (found) return found;
    }
    return undefined;
  };
  const document = documentsOf(wanted.source).find(holds);
  return document && find(document);
}

/** A field of a kustomization or of a part of one, where names ignore case. */
export function settingOf(node: Node | undefined, name: string): Entry | undefined {
  if (node?.kind !== 'mapping') return undefined;
  return node.entries.findLast(({ key }) => textOf(key).toLowerCase() === name.toLowerCase());
}

export function itemsOf(node: Node | undefined): readonly Node[] {
  return node?.kind === 'sequence' ? node.items : [];
}

/** The key of the field that has this value. */
export function keyOf(value: Pick<Node, 'span'> | undefined): Node | undefined {
  return writtenAt(value)?.entry?.key;
}

export function textAt({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

export function visibleSpan(span: Span): Span {
  return { ...span, end: span.start + textAt(span).trimEnd().length };
}

export function isFlow({ node, span }: WrittenNode): boolean {
  return node.kind !== 'scalar' && /[[{]/.test(span.source.text[span.start] ?? '') && node.flow;
}
