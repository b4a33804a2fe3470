import type { Trace } from '../../../../engine/index.ts';
import type { Node, Span } from '../../../../yaml/index.ts';
import type { Mark, Proposal } from '../../../finding.ts';
import type { FailureContext } from '../failure-context.ts';

/**
 * A proposal that says that the mistake is somewhere else than where the build stops. It is offered, and its cause
 * told, only if a build shows that it does better than the explainer's own proposals.
 */
export interface Guess extends Proposal {
  /** Where the mistake is if the guess is right. The label is a whole sentence. */
  readonly cause?: Mark;
}

export interface GuessContext extends FailureContext {
  /** The places that the explanation marks, the likeliest first. */
  readonly spans: readonly Span[];
  /** The resources that the workspace's questions want, whole or in part. */
  readonly expected: readonly Node[];
}

/** Gives its guesses, the likeliest first. */
export type Guesser = (context: GuessContext) => Guess[];

/** A guess or a proposal after which the error is gone. */
export interface Attempt {
  readonly guess: Guess;
  readonly after: Trace;
  /** Whether the error or the text speaks for it, and not only its result. */
  readonly hasEvidence: boolean;
}
