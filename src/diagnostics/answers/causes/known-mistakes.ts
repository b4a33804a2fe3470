// The rules for known mistakes have better words and fixes for what they know. One answers a question only if its fix
// is proved to meet it, so by itself it counts for nothing.
import type { Fact } from '../../../analysis/index.ts';
import { textAt } from '../../../yaml/index.ts';
import { diagnosticIdentity } from '../../identity.ts';
import { lintIdentity } from '../../rules/lints/lint.ts';
import { lintsIn } from '../../rules/lints/run-lints.ts';
import { EVIDENCE, type Cause } from '../cause.ts';
import type { BuildOutline } from '../outline.ts';
import type { Suspect } from './causes.ts';
import { unreadValues } from './chart-values.ts';

const MOST_OF_A_KIND = 12;

export function knownMistakes(outline: BuildOutline, [fact]: readonly Fact[]): Suspect[] {
  if (!fact) return [];
  const suspect = (cause: Cause, title: string, identity: string): Suspect => ({
    causes: [{ fact, cause }],
    known: { title, identity },
    score: EVIDENCE.knownMistake,
  });
  const lints = lintsIn(outline.trace).filter(({ propose, keepsOutput }) => propose && !keepsOutput);
  return [
    ...lints.slice(0, MOST_OF_A_KIND).map((lint) => {
      const cause = { ...lint, reason: '', evidence: EVIDENCE.knownMistake, propose: lint.propose! };
      return suspect(cause, lint.title, lintIdentity(lint));
    }),
    ...unreadValues(outline)
      .slice(0, MOST_OF_A_KIND)
      .map((cause) =>
        suspect(
          cause,
          cause.reason,
          diagnosticIdentity(
            cause.code,
            cause.marks.map(({ span }) => (span ? textAt(span) : '')),
          ),
        ),
      ),
  ];
}
