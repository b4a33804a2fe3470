// Edits that put a wanted value into the user's text.
import { itemKeyOf, printedTree, withoutHash, type Edit } from '../../../analysis/index.ts';
import { decodeUtf8, fromBase64 } from '../../../base/index.ts';
import {
  field,
  insertAfter,
  insertBefore,
  isNull,
  itemsOf,
  nodeAt,
  replaceText,
  replaceValue,
  setField,
  textAt,
  textOf,
  writtenAt,
  type Node,
  type Span,
  type YamlValue,
} from '../../../yaml/index.ts';
import type { ResourceFact } from '../cause.ts';
import { followPath } from '../history.ts';

/** A node of an expected output, as a value to write. */
export function valueOf(node: Node): YamlValue {
  if (node.kind === 'sequence') return node.items.map(valueOf);
  if (node.kind === 'mapping')
    return Object.fromEntries(node.entries.map(({ key, value }) => [textOf(key), valueOf(value)]));
  if (isNull(node)) return null;
  if (node.tag === '!!bool') return node.value === 'true';
  return node.tag === '!!int' || node.tag === '!!float' ? Number(node.value) : node.value;
}

/**
 * Changes `from` to `to` in the text at a span. Where the text holds `from` once, nothing else moves, so the quotes and
 * the lines of a long value stay.
 */
export function respell(span: Span | undefined, from: string, to: string): Edit[] {
  if (!span || from === '' || from === to) return [];
  const written = writtenAt({ span })?.node;
  const text = textAt(span);
  const at = text.indexOf(from);
  const isOnce = at >= 0 && !text.includes(from, at + 1);
  if (written?.kind === 'scalar' && !(isOnce && /^[\w ./=-]+$/.test(to) && written.value !== from)) {
    if (!written.value.includes(from)) return [];
    const last = written.value.lastIndexOf(from);
    const value = written.value.slice(0, last) + to + written.value.slice(last + from.length);
    const keepsType = written.tag !== '!!str' && /^(?:\d+|true|false)$/.test(value);
    return keepsType ? replaceText(span, value) : replaceValue(written, value);
  }
  const start = span.start + text.lastIndexOf(from);
  return at < 0 ? [] : replaceText({ ...span, start, end: start + from.length }, to);
}

/** Sets the field of a fact in a resource's file or in a merge patch, with the mappings and list items that lead to it. */
export function putField(document: Node, fact: ResourceFact, value: YamlValue, isPatch: boolean): Edit[] {
  const { node, holders } = followPath(document, fact, !isPatch);
  if (node) return replaceValue(node, value);
  const depth = holders.length - 1;
  const [holder, key] = [holders[depth], fact.path[depth]];
  const rest = nested(fact, depth + 1, value);
  if (typeof key === 'string') return holder?.kind === 'sequence' ? [] : setField(holder, key, rest);
  const [item, items] = [asItem(fact, depth, rest), itemsOf(holder)];
  if (items.length === 0) return replaceValue(holder, [item]);
  // Other steps may add items, so the place is found by the item that comes next in the output.
  const next = followPath(document, { ...fact, kind: 'value', path: fact.path.slice(0, depth + 1) }, false).node;
  return next ? insertBefore(next, [item]) : insertAfter(items.at(-1), [item]);
}

/** `value` inside the mappings and lists of the fact's path from `depth` on, as a merge patch writes it. */
export function nested(fact: ResourceFact, depth: number, value: YamlValue): YamlValue {
  const key = fact.path[depth];
  if (key === undefined) return value;
  const inner = nested(fact, depth + 1, value);
  return typeof key === 'string' ? { [key]: inner } : [asItem(fact, depth, inner)];
}

/** An item on the way to a field needs the key that names it. */
function asItem({ resource, path }: ResourceFact, depth: number, content: YamlValue): YamlValue {
  const item: Node | undefined = nodeAt(printedTree(resource), path.slice(0, depth + 1));
  const key = depth < path.length - 1 && itemKeyOf(item);
  return key ? { [key]: valueOf(field(item, key)!), ...(content as object) } : content;
}

/** The text that a value of a Secret stands for. Undefined if the value is not base64. */
export function decodedBase64(value: string): string | undefined {
  const encoded = value.replaceAll('\n', '');
  return encoded.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(encoded)
    ? decodeUtf8(fromBase64(encoded))
    : undefined;
}

/** What `from` must become, so that `has` turns into `wants`. Undefined if they differ outside it. */
export function substitute(has: string, wants: string, from: string): { from: string; to: string } | undefined {
  for (let at = has.indexOf(from); at >= 0; at = has.indexOf(from, at + 1)) {
    const [head, tail] = [has.slice(0, at), has.slice(at + from.length)];
    if (wants.length > head.length + tail.length && wants.startsWith(head) && wants.endsWith(tail)) {
      const to = wants.slice(at, wants.length - tail.length);
      if (to === withoutHash(to)) return { from, to };
    }
  }
  return undefined;
}
