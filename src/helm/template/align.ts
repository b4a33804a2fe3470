// Carries the parts of a string over to a string that was made from it.
import { byteLength } from '../../go/index.ts';
import { decode, encode } from '../data/bytes.ts';
import { NO_ORIGIN, originOfParts, partsIn, type Origin, type Part } from '../data/origin.ts';
import { bare, originOf, type Held } from '../data/value.ts';
import type { Output } from './frame.ts';

/** How much a function may put between two lines that it keeps. It bounds each search, so that the cost is linear. */
const SLACK = 256;
const TRIMMED_LINE = /[^\t-\r ](?:[^\n]*[^\t-\r ])?/g;

/**
 * The origin of `result`, which a function such as `indent`, `trim` or `printf` made from `inputs`. Each line of each
 * part is looked for in turn. What is not found, and all that `others` names, is the origin of the gaps.
 */
export function alignParts(result: string, inputs: readonly Held[], others: readonly Origin[]): Origin {
  const parts: Part[] = [];
  const lost = [...others];
  let cursor = 0;
  let slack = SLACK;
  for (const input of inputs) {
    const [text, origin] = [bare(input), originOf(input)];
    if (typeof text !== 'string') continue;
    if (!origin.parts) slack += 2 * text.length;
    if (origin.rest) lost.push(origin.rest);
    for (const part of origin.parts ?? []) {
      if (part.start === part.end) parts.push({ ...part, start: cursor, end: cursor });
      let isWhole = true;
      for (const { 0: line, index } of text.slice(part.start, part.end).matchAll(TRIMMED_LINE)) {
        const found = result.slice(cursor, cursor + slack + line.length).indexOf(line);
        if (found < 0) {
          isWhole = false;
          slack += 2 * line.length;
          continue;
        }
        const start = cursor + found;
        cursor = start + line.length;
        slack = SLACK;
        parts.push(movedPart(part, part.start + index, line.length, start));
      }
      if (!isWhole && part.origin !== NO_ORIGIN) lost.push(part.origin);
    }
  }
  return originOfParts(parts, { from: lost });
}

/** A piece of a part, at the offset `to` of another string. The span of copied text narrows with it. */
export function movedPart(part: Part, start: number, length: number, to: number): Part {
  const moved = { ...part, start: to, end: to + length };
  const { site } = part;
  if (site?.kind !== 'text' || length === part.end - part.start) return moved;
  const { source, start: first, end: last } = site.span;
  let [from, until] = [start - part.start, start - part.start + length];
  if (last - first !== part.end - part.start) {
    const written = source.text.slice(first, last);
    if (byteLength(written) !== part.end - part.start) return moved;
    const bytes = encode(written);
    [from, until] = [decode(bytes.slice(0, from)).length, decode(bytes.slice(0, until)).length];
  }
  return { ...moved, site: { ...site, span: { source, start: first + from, end: first + until } } };
}

/** The parts that lie in a stretch, cut to it and moved to the offset `to`. An empty part at either end is kept. */
export function sliceParts(parts: readonly Part[], start: number, end: number, to: number): Part[] {
  return partsIn(parts, start - 1, end + 1).flatMap((part) => {
    const [first, last] = [Math.max(part.start, start), Math.min(part.end, end)];
    return first < last || part.start === part.end ? [movedPart(part, first, last - first, to + first - start)] : [];
  });
}

export const NO_VALUE = '<no value>';

/** Helm removes `<no value>` from each finished file, and from the result of `tpl`. */
export function withoutNoValue({ text, parts }: Output): Output {
  if (!text.includes(NO_VALUE)) return { text, parts };
  const kept: Part[] = [];
  let [start, length] = [0, 0];
  for (const piece of parts.length > 0 ? text.split(NO_VALUE) : []) {
    const end = start + piece.length;
    for (const part of sliceParts(parts, start, end, length)) kept.push(part);
    length += piece.length;
    // An empty part stays, so that the line still leads to the missing value.
    const [printed] = partsIn(parts, end, end + NO_VALUE.length);
    if (printed && printed.start >= end) kept.push({ ...printed, start: length, end: length });
    start = end + NO_VALUE.length;
  }
  return { text: text.replaceAll(NO_VALUE, ''), parts: kept };
}
