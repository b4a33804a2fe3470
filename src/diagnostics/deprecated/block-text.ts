// The lines of a kustomization's field, and the comments in them.
import type { Edit } from '../../analysis/index.ts';
import {
  columnAt,
  isFlow,
  removeNodes,
  replaceText,
  writtenAt,
  type Entry,
  type Source,
  type Span,
} from '../../yaml/index.ts';

/** From the end of a key's line to the end of its value's last line, if that value is a block collection. */
export function blockUnder({ key, value }: Entry): { span: Span; column: number } | undefined {
  const written = writtenAt(value);
  if (!written || !key.span || written.node.kind === 'scalar' || isFlow(written)) return undefined;
  const { source, start, end } = written.span;
  return {
    span: { source, start: lineEnd(source, key.span.end), end: lineEnd(source, end) },
    column: columnAt(source, start),
  };
}

export function lineEnd({ text }: Source, offset: number): number {
  return offset + text.slice(offset).search(/[\r\n]|$/);
}

/** Takes out the lines of a field, with the comments in them. The comments above and below it stay. */
export function removeField({ key, value }: Entry): Edit[] {
  const written = writtenAt(value);
  if (!key.span || !written?.parent || isFlow(written.parent)) return removeNodes(key);
  const { source } = key.span;
  const start = key.span.start - columnAt(source, key.span.start);
  const end = lineEnd(source, written.span.end);
  const [lineBreak = ''] = /^(?:\r\n?|\n)/.exec(source.text.slice(end)) ?? [];
  // Between two empty lines, one of them goes too.
  const followsGap = /(?:^|\n\r?\n)$/.test(source.text.slice(0, start));
  const [gap = ''] = (followsGap && /^\r?\n/.exec(source.text.slice(end + lineBreak.length))) || [];
  if (gap) return replaceText({ source, start, end: end + lineBreak.length + gap.length }, '');
  const before = source.text.slice(0, start).trimEnd().length;
  if (before === 0) return replaceText({ source, start, end: end + lineBreak.length }, '');
  return replaceText({ source, start: lineEnd(source, before), end }, '');
}

/** It also finds a ` #` inside a string, which is then kept like a comment. */
export function commentsIn(text: string): string[] {
  return Array.from(text.matchAll(/(?<=^|\s)#.*/g), ([comment]) => comment.trimEnd());
}
