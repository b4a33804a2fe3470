// What the questions of a workspace say about the fixes of its error.
import { distanceOf, expectedDocuments, questionsOf, unmetFacts } from '../../../../analysis/index.ts';
import { memoize } from '../../../../base/index.ts';
import type { Trace } from '../../../../engine/index.ts';
import type { Workspace } from '../../../../model/index.ts';
import type { Node } from '../../../../yaml/index.ts';
import type { IsAsked } from '../../../finding.ts';
import type { Attempt } from './guess.ts';

/** Without questions, `expected` is empty and every distance is 0. */
export interface Goal {
  readonly hasQuestions: boolean;
  readonly expected: readonly Node[];
  distance(after: Trace): number;
  /** Whether the questions show that a guess is right, where nothing else speaks for it. */
  confirms(attempt: Attempt): boolean;
  readonly isAsked: IsAsked;
}

/** `baseline` is the build without the entries that fail, if there is one. */
export function goalOf(workspace: Workspace, baseline: Trace | undefined): Goal {
  const questions = questionsOf(workspace).flatMap(({ question }) => ('input' in question ? [] : question));
  const unmet = memoize((trace: Trace) => questions.flatMap((question) => unmetFacts(trace, question)));
  const distance = (after: Trace): number => distanceOf(unmet(after));
  const isWholeOutput = (after: Trace): boolean =>
    questions.some((question) => 'isWhole' in question) && distance(after) === 0;
  return {
    hasQuestions: questions.length > 0,
    expected: expectedDocuments(workspace),
    distance,
    // A question that is met without the failing entry says nothing about that entry.
    confirms({ guess, after }) {
      if (isWholeOutput(after)) return true;
      if (guess.dropsInput && distance(after) > 0) return false;
      return baseline ? distance(after) < distance(baseline) : distance(after) === 0 && !guess.dropsInput;
    },
    isAsked({ earlier, before }, after) {
      const unwanted = baseline ? unmet(baseline).filter(({ resource }) => resource === earlier) : [];
      return (
        isWholeOutput(after) ||
        unwanted.some(({ actual }) => actual?.span !== undefined && actual.span === before?.span)
      );
    },
  };
}
