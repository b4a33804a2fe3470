// The rules for known mistakes have better words and fixes for what they know. One answers a question only if its fix
// is proved to meet it, so by itself it counts for nothing.
import type { Fact } from '../../../analysis/index.ts';
import { lintIdentity } from '../../rules/lints/lint.ts';
import { lintsIn } from '../../rules/lints/run-lints.ts';
import { EVIDENCE } from '../cause.ts';
import type { BuildOutline } from '../outline.ts';
import type { Suspect } from './causes.ts';

const MOST_LINTS = 12;

export function knownMistakes({ trace }: BuildOutline, [first]: readonly Fact[]): Suspect[] {
  const lints = lintsIn(trace).filter(({ propose, keepsOutput }) => propose && !keepsOutput);
  return lints.slice(0, first ? MOST_LINTS : 0).map((lint) => ({
    causes: [{ fact: first!, cause: { ...lint, reason: '', evidence: EVIDENCE.knownMistake, propose: lint.propose! } }],
    known: { title: lint.title, identity: lintIdentity(lint) },
    score: EVIDENCE.knownMistake,
  }));
}
