// One line of a user's file, and the tests of whether something stands on it.
import { decodeUtf8, withoutByteOrderMark } from '../../base/index.ts';
import { pathIn } from '../../go/index.ts';
import type { Step, Workspace } from '../../model/index.ts';
import { inFile, placeOf, type Entry, type Node, type Span } from '../../yaml/index.ts';
import { PATCH_STEPS } from '../steps/step-kinds.ts';
import type { OutputLine } from '../origins/output-lines.ts';
import type { Origin } from '../origins/writes.ts';

export class InputLine {
  readonly #file: string;
  readonly #line: number;
  readonly #text: string;
  readonly #start: number;
  /** After its line end. */
  readonly #end: number;

  constructor({ files }: Workspace, file: string, line: number) {
    const content = files[file] ?? '';
    this.#text = withoutByteOrderMark(decodeUtf8(content));
    this.#file = file;
    this.#line = line;
    const lineEnds = /\r\n?|\n|$/g;
    let [start, end] = [0, 0];
    for (let passed = 0; passed < line && start < this.#text.length; passed++) {
      start = lineEnds.lastIndex = end;
      lineEnds.test(this.#text);
      end = lineEnds.lastIndex;
    }
    [this.#start, this.#end] = [start, end];
  }

  /** Without the white space around it. */
  get span(): Span {
    const content = this.#content;
    const start = this.#start + content.length - content.trimStart().length;
    return { source: { file: this.#file, text: this.#text }, start, end: start + content.trim().length };
  }

  /** Outside a value, such a line means nothing. */
  get isBlank(): boolean {
    return /^\s*(#|---\s*$|$)/.test(this.#content);
  }

  overlaps(span: Span | undefined): boolean {
    if (span?.source.file !== this.#file) return false;
    const { start, end } = inFile(span);
    return start < this.#end && Math.max(end, start + 1) > this.#start;
  }

  /** Whether the line is in a field of a mapping, with its key. */
  isIn({ key, value }: Entry): boolean {
    return this.overlaps(key.span) || this.overlaps(value.span);
  }

  /** A quick test of whether this line is in the span, or could hold the key above it. */
  mayBeAbove(span: Span): boolean {
    return this.overlaps(span) || (this.#isBareKey && inFile(span).start >= this.#end);
  }

  /** Whether the cause of a node reaches over this line. */
  mentions(node: Node): boolean {
    return this.overlaps(node.write?.span ?? node.span) || this.overlaps(node.alias?.span);
  }

  /** Like `mentions`, but a collection or a whole entry counts only on its first line. */
  startsHere(node: Node): boolean {
    const span = node.write?.span ?? node.span;
    if (node.kind === 'mapping' && node.entries.some(({ key }) => this.overlaps(key.span))) return true;
    if (!this.overlaps(span)) return false;
    return (node.kind === 'scalar' && span === node.span) || placeOf(span!).line === this.#line;
  }

  /** Whether this is the line of the key above a block collection. */
  opens(node: Node): boolean {
    return (
      node.kind !== 'scalar' &&
      node.span?.source.file === this.#file &&
      placeOf(node.span).line === this.#line + 1 &&
      this.#isBareKey
    );
  }

  isAt({ node, part, span, depth }: Origin, { field }: OutputLine): boolean {
    const isFirstLine = !part || part.start === 0;
    if (
      node === field.node &&
      isFirstLine &&
      (this.overlaps(node.alias?.span) || (!node.write && this.overlaps(field.key?.span)))
    ) {
      return !part || part.end === 0 || !this.overlaps(node.span) || this.overlaps(span);
    }
    if (node !== field.node && !node.write && node.kind === 'scalar' && this.overlaps(node.alias?.span)) return true;
    if (!this.overlaps(span)) return false;
    // A block collection starts at its first entry, whose line is not about the collections it took the place of.
    if (node.kind !== 'scalar' && !node.flow && node !== field.node && depth === 0 && span === node.span) return false;
    const isWholeFile = span.start === 0 && span.end === this.#text.length && node.write?.because !== undefined;
    const isValue = node.kind === 'scalar' && (part !== undefined || span === node.span || isWholeFile);
    return isValue || placeOf(span).line === this.#line;
  }

  /** Whether the line is in a step's entry or in its patch file, or is the field that lists it. */
  asksFor({ kind, layer, subject, span }: Step): boolean {
    return (
      this.overlaps(span) ||
      this.isFieldOf(span) ||
      (PATCH_STEPS.includes(kind) && pathIn(layer, subject) === this.#file)
    );
  }

  /** Whether the line has the top-level key under which this text stands. */
  isFieldOf(span: Span): boolean {
    if (span.source.file !== this.#file || !/^\w+:/.test(this.#content)) return false;
    const { start } = inFile(span);
    return start >= this.#end && !/^\w/m.test(this.#text.slice(this.#end, start));
  }

  get #content(): string {
    return this.#text.slice(this.#start, this.#end);
  }

  get #isBareKey(): boolean {
    return /:\s*$/.test(this.#content);
  }
}
