import type { Place, Range } from '../base/index.ts';

/** Text that nodes are read from: a file, or a string inside one, such as an inline patch. */
export interface Source {
  /** The path from the workspace root, without a leading slash. */
  readonly file: string;
  readonly text: string;
  /** How the file was saved, if not as bare UTF-8. `text` never holds the byte order mark. */
  readonly encoding?: 'utf-8-bom' | 'utf-16le' | 'utf-16be' | undefined;
  /** The first bytes that are not valid in the encoding, with Go's words for them. `text` has U+FFFD there. */
  readonly badBytes?: { readonly offset: number; readonly text: string } | undefined;
  /** For a string inside a file: the enclosing source, and where each offset of `text` lies in it. */
  readonly host?: { readonly source: Source; readonly offsetOf: (offset: number) => number };
  /** For a document that a template printed: where it is in all that was printed. Its host is that template. */
  readonly renderedAt?: Span;
}

/** Offsets into a source's text; the end is exclusive. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** The same stretch, as offsets into the file itself. */
export function inFile(span: Span): Span {
  const { host } = span.source;
  return host ? inFile(inHost(span, host)) : span;
}

function inHost(span: Span, host: NonNullable<Source['host']>): Span {
  const start = host.offsetOf(span.start);
  // A loop in a template can print earlier text later.
  const end = span.end > span.start ? Math.max(start, host.offsetOf(span.end - 1) + 1) : start;
  return { source: host.source, start, end };
}

/** The same stretch in the text that a template printed. Undefined for text that stands in a file. */
export function inRendered({ source, start, end }: Span): Span | undefined {
  const { renderedAt: at } = source;
  if (at) return { source: at.source, start: at.start + start, end: at.start + end };
  const { host } = source;
  return host && inRendered(inHost({ source, start, end }, host));
}

export function placeOf(span: Span): Place {
  const { source, start } = inFile(span);
  return { file: source.file, ...positionAt(source, start) };
}

export function rangeOf(span: Span): Range {
  const { source, end } = inFile(span);
  const last = positionAt(source, end);
  return { ...placeOf(span), endLine: last.line, endColumn: last.column };
}

const lineStartsBySource = new WeakMap<Source, number[]>();

/** The offset at which each line starts. Lines end as they do in the editor: at LF, CRLF or CR. */
function lineStartsOf(source: Source): readonly number[] {
  let starts = lineStartsBySource.get(source);
  if (!starts) {
    starts = [0];
    for (const lineEnd of source.text.matchAll(/\r\n?|\n/g)) starts.push(lineEnd.index + lineEnd[0].length);
    lineStartsBySource.set(source, starts);
  }
  return starts;
}

function positionAt(source: Source, offset: number): { line: number; column: number } {
  const starts = lineStartsOf(source);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
}

/** The 1-based line on which a span starts, in its own source and not in the file around it. */
export function lineWithin(span: Span): number {
  return positionAt(span.source, span.start).line;
}
