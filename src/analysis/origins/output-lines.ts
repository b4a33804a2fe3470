// From a line of the output to the node, and the part of its value, that is printed there.
import { memoize } from '../../base/index.ts';
import type { OutputResource, Trace } from '../../engine/index.ts';
import {
  BLOCK_VALUE,
  stringAfterJson,
  styleOfString,
  type Node,
  type PrintedLine,
  type PrintedResource,
  type Scalar,
} from '../../yaml/index.ts';

export interface OutputLine {
  readonly owner: OutputResource;
  readonly field: PrintedLine;
  /** For a value that is printed over several lines. It is empty on the line that only has `|`. */
  readonly part: ValuePart | undefined;
}

/** Offsets into a scalar's value; the end is exclusive. */
export interface ValuePart {
  readonly start: number;
  readonly end: number;
}

export const BLOCK_HEADER: ValuePart = { start: 0, end: 0 };

/** Undefined for `---` and for a line that is not there. */
export function outputLineAt({ output }: Pick<Trace, 'output'>, line: number): OutputLine | undefined {
  let [low, high] = [0, output.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (output[middle]!.firstLine <= line) low = middle;
    else high = middle - 1;
  }
  const owner = output[low];
  return owner && outputLineOf(owner, line - owner.firstLine);
}

export function outputLineOf(owner: OutputResource, index: number): OutputLine | undefined {
  const field = owner.printed.lines[index];
  return field && { owner, field, part: partsOf(owner.printed).get(index) };
}

/** Stands for all the lines of a node of the resource. */
export function lineOfNode(owner: OutputResource, node: Node): OutputLine {
  return { owner, field: { node, key: undefined, index: undefined, parent: undefined, valueLine: 0 }, part: undefined };
}

const partsOf = memoize(({ text, lines }: PrintedResource) => {
  const parts = new Map<number, ValuePart>();
  let texts: string[] | undefined;
  for (let first = 0, end = 1; first < lines.length; first = end++) {
    const { node, key, index, parent } = lines[first]!;
    const continues = (next: PrintedLine | undefined) =>
      next?.node === node && next.key === key && next.index === index && next.parent === parent;
    while (continues(lines[end])) end++;
    if (end - first === 1 || node.kind !== 'scalar') continue;
    texts ??= text.split('\n');
    splitValue(node, texts.slice(first, end)).forEach((part, offset) => parts.set(first + offset, part));
  }
  return parts;
});

const VISIBLE = /[^ \t\n]/gu;

/** What stands for one character of the value, but for white space, which folding changes. */
const PRINTED_CHARACTER = {
  double: /\\(?:x..|u.{4}|U.{8}|[^ nt])|(?<blank>\\[ nt]?)|[^ ]/gu,
  single: /''|[^ \t]/gu,
  plain: /[^ \t]/gu,
};

function splitValue(node: Scalar, printed: string[]): ValuePart[] {
  const { value } = node;
  const style = styleOfString(stringAfterJson(node), BLOCK_VALUE, 'v2');
  if (style === 'literal' || style === 'folded') {
    const lines = [...value.matchAll(/[^\n]*\n|[^\n]+/g)];
    return [BLOCK_HEADER, ...lines.map(({ index, 0: line }) => ({ start: index, end: index + line.length }))];
  }
  // Counted from the end, as the first line also holds the key.
  const offsets = Array.from(value.matchAll(VISIBLE), ({ index }) => index);
  const parts: ValuePart[] = [];
  let [remaining, end] = [offsets.length + (style === 'plain' ? 0 : 1), value.length];
  for (const line of printed.slice(1).toReversed()) {
    for (const { groups } of line.matchAll(PRINTED_CHARACTER[style])) if (!groups?.blank) remaining--;
    const start = offsets[Math.max(0, remaining)] ?? value.length - 1;
    parts.push({ start, end: Math.max(end, start + 1) });
    end = start;
  }
  parts.push({ start: 0, end: Math.max(1, end) });
  return parts.reverse();
}
