// Small changes to the layout of some lines near an error: their indentation, a dash, a space or a colon.
import { counted } from '../../../../base/index.ts';
import type { Span } from '../../../../yaml/index.ts';

export interface LineEdit {
  /** Completes a sentence that starts with the name of the file. */
  readonly title: string;
  /** Completes a sentence that starts with the place of `span`. */
  readonly mistake: string;
  /** The first line that changes. */
  readonly span: Span;
  /** In order. Each takes the place of `length` characters. */
  readonly changes: readonly { start: number; length: number; text: string }[];
}

interface Line {
  readonly number: number;
  readonly start: number;
  readonly indent: number;
  /** Without its indentation. */
  readonly text: string;
}

const SHIFTS = [2, -2, 1, -1, 4, -4, 3, -3];
const MOST_STARTS = 24;
const MOST_ENDS = 10;
const UNCLOSED = /^(?:- +)?(?:[\w./-]+: +)?(["'])[^"']*$/;

/** `document` is the text that may change, and `offset` is where the error shows. The likeliest come first. */
export function lineEditsNear(document: Span, offset: number): LineEdit[] {
  const all = linesIn(document);
  const lines = all.filter(({ text }) => !text.startsWith('#'));
  const at = Math.max(
    0,
    lines.findLastIndex(({ start }) => start <= offset),
  );
  const spanOf = ({ start, indent, text }: Line): Span => ({
    source: document.source,
    start: start + indent,
    end: start + indent + text.length,
  });
  const starts = startsNear(lines, at);
  const shifts = SHIFTS.flatMap((by) =>
    starts.flatMap((first) =>
      blocksFrom(lines, first, by).map((block) => ({ ...shifted(block, all, by), span: spanOf(block[0]!) })),
    ),
  );
  // A string whose quote is not closed runs on until the next quote, which can be far away.
  const unclosed = lines.findLastIndex(({ text }, index) => index <= at && UNCLOSED.test(text));
  const inLine = [...new Set(unclosed < 0 ? starts : [unclosed, ...starts])].flatMap((index) =>
    punctuated(lines[index]!).map((edit) => ({ ...edit, span: spanOf(lines[index]!) })),
  );
  return [...inLine, ...shifts];
}

function linesIn({ source: { text }, start, end }: Span): Line[] {
  let [number, read] = [1, 0];
  return Array.from(text.slice(start, end).matchAll(/^( *)(\S.*)/gm), ({ index, 1: margin = '', 2: rest = '' }) => {
    for (; read < start + index; read++) if (text[read] === '\n') number++;
    return { number, start: start + index, indent: margin.length, text: rest.trimEnd() };
  });
}

/** The lines around the error, and the first lines of the blocks before it and around it. */
function startsNear(lines: readonly Line[], at: number): number[] {
  const starts = new Set([at, at - 1, at + 1, at - 2, at + 2]);
  let least = (lines[at]?.indent ?? 0) + 4;
  for (let index = at - 1; index >= 0 && starts.size < MOST_STARTS; index--) {
    if (lines[index]!.indent > least) continue;
    least = lines[index]!.indent;
    starts.add(index).add(index + 1);
  }
  return [...starts].filter((index) => lines[index]);
}

/** The runs of lines from `first` that fit between their neighbours once they are shifted. */
function blocksFrom(lines: readonly Line[], first: number, by: number): Line[][] {
  const { indent } = lines[first]!;
  if (indent + by < 0 || !fitsAfter(lines, first, indent + by, () => 0)) return [];
  const ends = [];
  for (let end = first + 1; end <= lines.length; end++) {
    const next = lines[end]?.indent ?? -1;
    const shiftAt = (index: number): number => (index >= first ? by : 0);
    const isBoundary = end === first + 1 || next <= indent + Math.max(0, by);
    if (isBoundary && (next < 0 || fitsAfter(lines, end, next, shiftAt))) ends.push(end);
    if (next < indent || ends.length > 10 * MOST_ENDS) break;
  }
  const blocks = [...new Set([...ends.slice(0, MOST_ENDS - 2), ...ends.slice(-2)])].map((end) =>
    lines.slice(first, end),
  );
  // The fields of several list items can have lost their indentation, while the dashes are where they belong.
  const withoutDashes = blocks.flatMap((block) => {
    const fields = block.filter((line) => line.indent > indent || !line.text.startsWith('- '));
    return by > 0 && fields[0] === block[0] && fields.length < block.length ? [fields] : [];
  });
  return [...blocks, ...withoutDashes];
}

/** Whether a line can start in this column: inside the line before it, or in line with a block that is still open. */
function fitsAfter(lines: readonly Line[], at: number, column: number, shiftAt: (index: number) => number): boolean {
  let least = Infinity;
  for (let index = at - 1; index >= 0; index--) {
    const { text } = lines[index]!;
    const indent = lines[index]!.indent + shiftAt(index);
    if (indent >= least) continue;
    const keyColumn = indent + /^(?:- +)*/.exec(text)![0].length;
    if (column === indent || (column === keyColumn && keyColumn <= least)) return true;
    if (column > indent) return index === at - 1 && /(?:[:|>-]|[|>][-+])(?:\s+#.*)?$/.test(text);
    least = indent;
  }
  return at === 0;
}

function shifted(block: readonly Line[], all: readonly Line[], by: number): Omit<LineEdit, 'span'> {
  const [first, last] = [block[0]!, block.at(-1)!];
  const comments = all.filter(
    ({ text, number, indent }) =>
      text.startsWith('#') && first.number < number && number < last.number && indent >= first.indent,
  );
  const lines = first === last ? `line ${first.number}` : `lines ${first.number} to ${last.number}`;
  const spaces = counted(Math.abs(by), 'space');
  return {
    title: `move ${lines} to the ${by > 0 ? 'right' : 'left'} by ${spaces}`,
    mistake: `is ${spaces} too far to the ${by > 0 ? 'left' : 'right'}`,
    changes: [...block, ...comments]
      .toSorted((left, right) => left.start - right.start)
      .map(({ start }) => ({ start, length: Math.max(0, -by), text: ' '.repeat(Math.max(0, by)) })),
  };
}

function punctuated({ number, start, indent, text }: Line): Omit<LineEdit, 'span'>[] {
  const edit = (title: string, mistake: string, at: number, length: number, written: string) => ({
    title: `${title} in line ${number}`,
    mistake,
    changes: [{ start: start + indent + at, length, text: written }],
  });
  const [key = '', after = ''] = /^((?:- +)?[\w./-]+)(.*)/.exec(text)?.slice(1) ?? [];
  const isField = /^:(?:\s|$)/.test(after);
  const hasDash = text.startsWith('- ');
  const equals = /^ *= */.exec(after)?.[0];
  const quote = UNCLOSED.exec(text)?.[1];
  return [
    !!quote && edit('close the quote', 'opens a quote and does not close it', text.length, 0, quote),
    /^-[^\s-]/.test(text) && edit('add a space after the dash', 'has no space after its dash', 1, 0, ' '),
    /^:\S/.test(after) && edit('add a space after the colon', 'has no space after its colon', key.length + 1, 0, ' '),
    /^\w/.test(text) &&
      /^(?: +\S+)?$/.test(after) &&
      edit('add a colon', 'has no colon after its key', key.length, 0, ':'),
    /^\w/.test(text) &&
      !!equals &&
      edit('write `:` for `=`', 'has `=` in place of a colon', key.length, equals.length, ': '),
    isField && hasDash && edit('remove the dash', 'has a dash, which starts a new list item', 0, 1, ' '),
    !hasDash && indent >= 2 && edit('add a dash', 'has no dash, so it starts no new list item', -2, 1, '-'),
  ].filter((each) => each !== false);
}
