import { diffArrays } from 'diff';
import { HIDDEN } from '../../../exchange/secrets/index.ts';
import type { ChangedField } from './types.ts';

export interface SignedLine {
  /** A space marks a line that both values have. */
  readonly sign: '-' | '+' | ' ';
  readonly text: string;
}

/** Above this, all of the old value is shown as removed, and all of the new one as added. */
const MOST_EDITS = 500;

/** The old and the new value of a field, as the lines of a diff. */
export function signedLines({ before, after }: ChangedField): SignedLine[] {
  const isTerminated = [before, after].every((value) => !value || value.text.endsWith('\n'));
  const [old = [], now = []] = [before, after].map((value) =>
    value?.text.split(/\r\n?|\n/).slice(0, isTerminated ? -1 : undefined),
  );
  const signed = (sign: SignedLine['sign'], lines: readonly string[]) => lines.map((text) => ({ sign, text }));
  // A masked line looks the same whether it changes or not, so it is never shown as kept.
  const comparator = (left: string, right: string): boolean => left === right && !left.includes(HIDDEN);
  const runs = diffArrays(old, now, { comparator, maxEditLength: MOST_EDITS });
  if (!runs?.some(({ added, removed }) => added || removed)) return [...signed('-', old), ...signed('+', now)];
  return runs.flatMap(({ added, removed, value }) => signed(added ? '+' : removed ? '-' : ' ', value));
}
