import type { BuildError, ErrorCause, ErrorContext, Trace } from '../../../engine/index.ts';
import type { Step, Workspace } from '../../../model/index.ts';
import type { Finding } from '../../finding.ts';
import type { ERROR_PAGES } from './pages/all.ts';

/** What an explainer knows of the failed build. */
export interface FailureContext extends Trace {
  readonly failure: BuildError;
  /** The folder of the kustomization that was running. */
  readonly dir: string;
  /** The entries that lead to it, outermost first. */
  readonly route: readonly Step[];
  /** For asking what another workspace would give. Undefined if no fixes are wanted. */
  readonly build: ((workspace: Workspace) => Trace) | undefined;
}

/** A code without a page does not compile. */
export type ErrorFinding = Finding<keyof typeof ERROR_PAGES>;

export type CauseOf<Code extends ErrorCause['code']> = ErrorCause & { code: Code };

/** An explainer for each error code of the engine. Each family of errors gives a part of this table. */
export type Explainers = {
  [Code in ErrorCause['code']]: (cause: CauseOf<Code>, context: FailureContext) => ErrorFinding;
};

/** An error with one place, that of the failure, and no fix. */
export function errorWithoutFix(code: ErrorFinding['code'], title: string, help: string): ErrorFinding {
  return { code, title, help, marks: [] };
}

/** The innermost context of a kind. */
export function contextOf<In extends ErrorContext['in']>(
  { failure }: FailureContext,
  kind: In,
): (ErrorContext & { in: In }) | undefined {
  return failure.contexts.find((within): within is ErrorContext & { in: In } => within.in === kind);
}

/** How many alternatives of one kind are offered as fixes. Each costs a build. */
export const MOST_CHOICES = 4;
