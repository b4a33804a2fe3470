import { diffArrays } from 'diff';
import { getOrCreate, isSameContent, type FileContent, type Place } from '../../base/index.ts';
import { FOLDER, type FileSource } from '../../engine/index.ts';
import { rangeOf, sourceOf, type Span } from '../../yaml/index.ts';

export type Side = 'before' | 'after';

export type BothSides<Value> = Readonly<Record<Side, Value>>;

/** The time to find the shortest diff grows with the square of this. Above it, a line that moved counts as unchanged. */
const MOST_EDITS = 2000;

/** The lines that a change removes from the files before it, and those that it adds to the files after it. */
export class ChangedLines {
  readonly #trees: BothSides<FileSource>;
  readonly #byFile = new Map<string, BothSides<number[]>>();

  constructor(trees: BothSides<FileSource>) {
    this.#trees = trees;
  }

  firstIn(side: Side, span: Span): Place | undefined {
    const { file, line, column, endLine, endColumn } = rangeOf(span);
    const lastLine = endColumn === 1 ? Math.max(line, endLine - 1) : endLine;
    const first = this.#linesOf(file)[side].find((changed) => changed >= line);
    if (first === undefined || first > lastLine) return undefined;
    return { file, line: first, column: first === line ? column : 1 };
  }

  #linesOf(file: string): BothSides<number[]> {
    return getOrCreate(this.#byFile, file, () => {
      const [before, after] = [this.#trees.before, this.#trees.after].map((tree) => {
        const entry = tree.at(`/${file}`);
        return entry === FOLDER ? undefined : entry;
      });
      return isSameContent(before, after) ? { before: [], after: [] } : differing(linesIn(before), linesIn(after));
    });
  }
}

function linesIn(content: FileContent | undefined): string[] {
  return content === undefined ? [] : sourceOf('', content).text.split(/\r\n?|\n/);
}

function differing(before: string[], after: string[]): BothSides<number[]> {
  const runs = before.length > 0 && after.length > 0 && diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!runs) return { before: linesNotIn(before, new Set(after)), after: linesNotIn(after, new Set(before)) };
  const numbersOf = (own: typeof runs): number[] =>
    own
      .flatMap(({ value, added, removed }) => value.map(() => added || removed))
      .flatMap((isChanged, at) => (isChanged ? at + 1 : []));
  return {
    before: numbersOf(runs.filter(({ added }) => !added)),
    after: numbersOf(runs.filter(({ removed }) => !removed)),
  };
}

function linesNotIn(lines: readonly string[], others: ReadonlySet<string>): number[] {
  return lines.flatMap((line, at) => (others.has(line) ? [] : at + 1));
}
