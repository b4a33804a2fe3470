// Texts that are equal for the same place or the same content, to use as keys.
import { compareBytes } from '../go/index.ts';
import { inFile, type Node, type Span } from '../yaml/index.ts';

export function spanKey(span: Span | undefined): string {
  if (!span) return '';
  const { source, start, end } = inFile(span);
  return `${source.file}:${start}:${end}`;
}

/** Equal for nodes that say the same, whatever their style and key order. */
export function contentOf(node: Node): string {
  if (node.kind === 'scalar') return JSON.stringify(node.value);
  if (node.kind === 'sequence') return `[${node.items.map(contentOf).join()}]`;
  const entries = node.entries.map(({ key, value }) => `${contentOf(key)}:${contentOf(value)}`);
  return `{${entries.toSorted(compareBytes).join()}}`;
}
