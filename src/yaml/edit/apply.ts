// Makes edits in the text of one file, and keeps its line ends and its encoding.
import { BYTE_ORDER_MARK, encodeUtf16, type FileContent } from '../../base/index.ts';
import type { Source, Span } from '../source.ts';

/** The text has "\n" for line ends. `editedText` turns these into the line ends of the file. */
export interface TextEdit {
  readonly kind: 'text';
  readonly span: Span;
  readonly text: string;
}

export function editedText(edits: readonly TextEdit[]): FileContent | undefined {
  const source = edits[0]?.span.source;
  // Writing the text back would lose the bytes that could not be read.
  if (!source || source.badBytes) return undefined;
  const lineEnd = /\r\n?|\n/.exec(source.text)?.[0] ?? '\n';
  let [result, position] = [source.encoding ? BYTE_ORDER_MARK : '', 0];
  const inOrder = edits.toSorted((left, right) => left.span.start - right.span.start || left.span.end - right.span.end);
  for (const { span, text } of inOrder) {
    if (span.start < position && text !== '') return undefined;
    result += source.text.slice(position, Math.max(position, span.start)) + text.replace(/\r?\n/g, lineEnd);
    position = Math.max(position, span.end);
  }
  return encodedAs(source, result + source.text.slice(position));
}

function encodedAs({ encoding }: Source, text: string): FileContent {
  return encoding === 'utf-16le' || encoding === 'utf-16be' ? encodeUtf16(text, encoding) : text;
}

/** An edit inside a string, such as an inline patch, as an edit of the file: indented or escaped as the string is. */
export function asEditOfFile(edit: TextEdit): TextEdit {
  const { source: inner, start, end } = edit.span;
  if (!inner.host) return edit;
  const { source, offsetOf } = inner.host;
  const first = Math.max(0, inner.text.search(/\S/));
  const quote = source.text.slice(0, offsetOf(first)).trimEnd().at(-1);
  const lift = (offset: number): number => {
    // The start of a line comes after the string's own indentation.
    const startsLine = inner.text[offset - 1] === '\n' && inner.text[offset] === ' ';
    if (offset === 0 || startsLine || /\S/.test(inner.text[offset] ?? ' ')) return offsetOf(offset);
    const last = offsetOf(offset - 1);
    const isEscaped = quote === '"' ? source.text[last] === '\\' : quote === "'" && source.text[last] === "'";
    return last + (isEscaped ? 2 : 1);
  };
  const indent = ' '.repeat(Math.max(0, columnAt(source, offsetOf(first)) - columnAt(inner, first)));
  let text = edit.text.replace(/\n(?!\n)/g, `\n${indent}`);
  if (quote === '"') text = JSON.stringify(edit.text).slice(1, -1);
  if (quote === "'") text = text.replaceAll("'", "''");
  return asEditOfFile({ kind: 'text', span: { source, start: lift(start), end: lift(end) }, text });
}

/** Counted from 0. */
export function columnAt({ text }: Source, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return offset - start;
}
