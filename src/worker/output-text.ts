import type { ResourceSummary } from '../analysis/index.ts';
import { memoize } from '../base/index.ts';
import type { OutputDelta, SentResource } from '../project/builds/index.ts';

const SEPARATOR = '---';

/** The page's copy of an output. It shares each unchanged resource with the output before it. */
export class OutputText {
  readonly resources: ResourceSummary[] = [];
  readonly lineCount: number = 0;
  /** In characters. */
  readonly longestLine: number = 0;
  readonly #sent: SentResource[];

  /** `previous` is the last output that the same Worker sent. */
  constructor(delta: OutputDelta, previous?: OutputText) {
    this.#sent = delta.map((each) => (typeof each === 'number' ? previous!.#sent[each]! : each));
    for (const { identity, lineCount, longestLine } of this.#sent) {
      const firstLine = this.resources.length === 0 ? 1 : this.lineCount + 2;
      this.lineCount = firstLine + lineCount - 1;
      this.longestLine = Math.max(this.longestLine, longestLine);
      const { apiVersion, kind, name, namespace, origin } = identity;
      this.resources.push({ apiVersion, kind, name, namespace, origin, firstLine, lastLine: this.lineCount });
    }
  }

  /** The index of the resource that has this line, counted from 1. A separator belongs to the resource above it. */
  resourceAt(line: number): number {
    let [low, high] = [0, this.resources.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.resources[middle]!.firstLine <= line) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The lines of the resource at this index. */
  linesOf(index: number): readonly string[] {
    return splitLines(this.#sent[index]!);
  }

  /** Counted from 1, and without its line feed. It is empty if there is no such line. */
  lineAt(line: number): string {
    if (line < 1 || line > this.lineCount) return '';
    const index = this.resourceAt(line);
    return this.linesOf(index)[line - this.resources[index]!.firstLine] ?? SEPARATOR;
  }

  toString(): string {
    return this.#sent.map(({ text }) => text).join(`${SEPARATOR}\n`);
  }
}

const splitLines = memoize(({ text }: SentResource) => text.split('\n').slice(0, -1));
