import { structuredPatch } from 'diff';

export interface Diff {
  /** `gap` stands for unchanged lines that are left out. */
  lines: { kind: 'added' | 'removed' | 'same' | 'gap'; text: string }[];
  /** How many lines past the limit are left out. */
  more: number;
}

const KINDS = { '+': 'added', '-': 'removed', ' ': 'same' } as const;
const COLUMNS = 500;
/** Finding the shortest diff takes the square of this. Past it, all is shown as removed and added. */
const MOST_EDITS = 2000;

export function lineDiff(before: string, after: string, limit: number): Diff {
  const whole = (sign: string, text: string) =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line);
  const patch =
    before && after
      ? structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: MOST_EDITS })
      : undefined;
  const hunks = patch?.hunks ?? [{ lines: [...whole('-', before), ...whole('+', after)] }];
  const all = hunks
    .flatMap(({ lines }, index) => (index > 0 ? ['', ...lines] : lines))
    .filter((line) => !line.startsWith('\\'));
  return {
    lines: all.slice(0, limit).map((line) => ({
      kind: line === '' ? 'gap' : KINDS[line[0] as keyof typeof KINDS],
      text: line.length > COLUMNS ? `${line.slice(1, COLUMNS)}…` : line.slice(1).replace(/\r$/, ''),
    })),
    more: Math.max(0, all.length - limit),
  };
}
