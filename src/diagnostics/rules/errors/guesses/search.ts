// Looks for a better fix than an explainer's own, by building with guesses, and by going on from one error to the next.
import { allSteps, applyEdits, editsBetween, setOptions, type Edit } from '../../../../analysis/index.ts';
import { sortedByRanks } from '../../../../base/index.ts';
import type { Trace } from '../../../../engine/index.ts';
import type { Workspace } from '../../../../model/index.ts';
import { inFile } from '../../../../yaml/index.ts';
import type { Finding } from '../../../finding.ts';
import { isErrorGone } from '../../../fixes/error-gone.ts';
import { diagnose, failureContext } from '../diagnose.ts';
import { misplacedEntries, missingEntries, newestRelease, otherPaths, unwantedEntries } from './entries.ts';
import { misspeltFields, otherTargets } from './fields.ts';
import type { Goal } from './goal.ts';
import type { Attempt, Guess, GuessContext, Guesser } from './guess.ts';
import { otherIdentities } from './identities.ts';
import { countMisfits, layoutMistakes, misspeltKeys } from './text.ts';

const BY_TEXT: readonly Guesser[] = [misspeltKeys, layoutMistakes];
/** Many of these make a build pass, and only a question tells which one is right. */
const BY_QUESTION: readonly Guesser[] = [
  otherIdentities,
  misspeltFields,
  otherTargets,
  otherPaths,
  missingEntries,
  misplacedEntries,
  newestRelease,
  unwantedEntries,
];

/** A search ends after this many builds, or once they have changed this many resources: a few seconds. */
const BUDGET = { builds: 300, changes: 60_000 };
const MOST_ROUNDS = 4;
/** How many of the fixes that only reach the next error are carried on in the first round. Later it is one. */
const MOST_CARRIED = 3;

export class FixSearch {
  readonly #goal: Goal;
  readonly #build: (workspace: Workspace) => Trace;
  readonly #spent = { builds: 0, changes: 0 };

  constructor(goal: Goal, build: (workspace: Workspace) => Trace) {
    [this.#goal, this.#build] = [goal, build];
  }

  /** The guess that does best, if it does better than the `known` attempts. */
  improveOn(trace: Trace, finding: Finding, known: readonly Attempt[]): Guess | undefined {
    const best = this.#search(trace, finding, known, 1);
    return best && !known.includes(best) ? best.guess : undefined;
  }

  #search(trace: Trace, finding: Finding, known: readonly Attempt[], round: number): Attempt | undefined {
    const goal = this.#goal;
    const spans = [...finding.marks, ...(finding.story ?? [])].flatMap((each) =>
      each && each.span?.source.file ? each.span : [],
    );
    const context: GuessContext = {
      ...failureContext(trace, trace.failure!, this.#build),
      spans,
      expected: goal.expected,
    };
    const attempts = [...known];
    const files = spans.slice(0, 2).map((span) => inFile(span).source.file);
    // An edit that leaves the text wrong, and the build no further, may only have swapped one error for another.
    const helps = ({ after }: Attempt): boolean =>
      allSteps(after.layer).length > allSteps(trace.layer).length || countMisfits(after.workspace, files) === 0;
    const isShown = (attempt: Attempt): boolean =>
      attempt.after.failure
        ? attempt.hasEvidence && (known.includes(attempt) || helps(attempt))
        : attempt.hasEvidence || goal.confirms(attempt);
    const meets = (attempt: Attempt): boolean =>
      !attempt.after.failure && isShown(attempt) && goal.distance(attempt.after) === 0;
    const ranked = () => this.#ranked(attempts, files);
    const tryAll = (guessers: readonly Guesser[], hasEvidence: boolean, isDone: () => boolean): void => {
      for (const guesser of guessers) {
        for (const guess of isDone() ? [] : guesser(context))
          if (!isDone()) attempts.push(...this.#try(trace, guess, hasEvidence));
      }
    };
    const carryOn = (hasEvidence: boolean): void => {
      const failing = ranked().filter((attempt) => attempt.after.failure && attempt.hasEvidence === hasEvidence);
      for (const attempt of failing.slice(0, round === 1 ? MOST_CARRIED : 1))
        if (round < MOST_ROUNDS && !attempts.some(meets)) attempts.push(...this.#carryOn(trace, attempt, round + 1));
    };
    // An explainer's fix can pass and still leave a misspelt key in place, so the text is always looked at.
    tryAll(BY_TEXT, true, () => attempts.slice(known.length).some(meets));
    if (goal.hasQuestions) {
      tryAll(BY_QUESTION, false, () => attempts.some(meets));
      carryOn(true);
      carryOn(false);
    }
    return ranked().find(isShown);
  }

  #carryOn(trace: Trace, { guess, after, hasEvidence }: Attempt, round: number): Attempt[] {
    const finding = diagnose(after, after.failure!, this.#build);
    const known = (finding.proposals ?? []).flatMap((proposal) => (proposal ? this.#try(after, proposal, true) : []));
    const next = this.#search(after, finding, known, round);
    if (!next || next.after.failure) return [];
    const { title, isWorkaround = false, dropsInput = false } = next.guess;
    const joined = {
      ...(guess.cause && { cause: guess.cause }),
      title: `${guess.title}, then ${title.charAt(0).toLowerCase()}${title.slice(1)}`,
      edits: editsAndOptionsBetween(trace.workspace, next.after.workspace),
      isWorkaround: guess.isWorkaround === true || isWorkaround,
      dropsInput: guess.dropsInput === true || dropsInput,
    };
    return [{ guess: joined, after: next.after, hasEvidence: hasEvidence && next.hasEvidence }];
  }

  #try(before: Trace, guess: Guess, hasEvidence: boolean): Attempt[] {
    const spent = this.#spent;
    const canAfford = spent.builds < BUDGET.builds && spent.changes < BUDGET.changes;
    const workspace = canAfford && applyEdits(before.workspace, guess.edits);
    if (!workspace) return [];
    const after = this.#build(workspace);
    spent.builds++;
    for (const { changes } of allSteps(after.layer)) spent.changes += changes.length;
    return isErrorGone(before, after) ? [{ guess, after, hasEvidence }] : [];
  }

  /** Of two builds that fail, the one that gets further is better. `files` are those that the error is in. */
  #ranked(attempts: readonly Attempt[], files: readonly string[]): Attempt[] {
    return sortedByRanks(attempts, ({ after, guess }) => {
      const own = [Number(guess.dropsInput ?? false), countMisfits(after.workspace, files)];
      return after.failure ? [1, ...own, -allSteps(after.layer).length] : [0, this.#goal.distance(after), ...own];
    });
  }
}

function editsAndOptionsBetween(before: Workspace, after: Workspace): Edit[] {
  const { dir, release, loadRestrictor, helm } = after;
  return [
    ...editsBetween(before, after),
    ...setOptions({
      dir,
      ...(release && { release }),
      ...(loadRestrictor && { loadRestrictor }),
      ...(helm && { helm }),
    }),
  ];
}
