import type { Fact } from '../../analysis/index.ts';
import type { Resource } from '../../model/index.ts';
import type { Finding, Proposal } from '../finding.ts';
import type { LINT_PAGES } from '../rules/lints/pages.ts';
import type { ANSWER_PAGES } from './pages.ts';

/** One possible reason for an unmet fact, read from the trace. */
export interface Cause extends Omit<
  Finding<keyof typeof ANSWER_PAGES | keyof typeof LINT_PAGES>,
  'title' | 'proposals'
> {
  /** It follows "because" in the headline. */
  readonly reason: string;
  /** One of `EVIDENCE`, or less where only a part of the fact fits. */
  readonly evidence: number;
  /** The field that the blamed line lacks. Causes that miss different fields at one line are different mistakes. */
  readonly lacking?: string;
  readonly propose: () => readonly (Proposal | false | undefined)[];
}

/** A fact about a resource that is in the output. */
export type ResourceFact = Fact & { readonly resource: Resource };

/** How well each kind of evidence points at the mistake. */
export const EVIDENCE = {
  /** A line asks for what is wanted, and has no effect anywhere. */
  idleRequest: 4,
  /** What is wanted was there, and a step took it away. */
  lost: 3.5,
  /** What is wanted is in a wrong place, in a file that is not listed, or out of a step's reach. */
  nearMiss: 3,
  /** A rule for a known mistake has a fix that meets the question. */
  knownMistake: 2.5,
  /** A line asks for it and does act on other resources, so it may be meant only for those. */
  busyRequest: 2,
  /** A line writes what is there. Every field has such a line. */
  written: 1.5,
  nothingAsks: 0.5,
} as const;
