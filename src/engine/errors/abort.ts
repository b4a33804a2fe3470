import { YamlError, type Span } from '../../yaml/index.ts';
import type { CauseInContext, ErrorCause, ErrorContext } from './error-cause.ts';

/** Unwinds a build. It never leaves the engine. */
class BuildAbort extends Error implements CauseInContext {
  override readonly cause: ErrorCause;
  readonly contexts: ErrorContext[] = [];

  constructor(cause: ErrorCause) {
    super(cause.code);
    this.cause = cause;
  }
}

export function fail(cause: ErrorCause): never {
  throw new BuildAbort(cause);
}

/** Fails where kustomize panics. The reason completes "kustomize crashes here: ". */
export function crash(reason: string, span?: Span): never {
  return fail({ code: 'crash', span, reason });
}

/** Turns what a build threw into its abort. Any other exception is a bug of ours, so it is thrown again. */
export function abortOf(thrown: unknown): Error & CauseInContext {
  if (thrown instanceof BuildAbort) return thrown;
  if (!(thrown instanceof YamlError)) throw thrown;
  const { problem } = thrown;
  if (problem.code === 'limit') return new BuildAbort({ code: 'limit', span: problem.span, limit: problem.limit });
  return new BuildAbort({ code: 'yaml', span: problem.span, problem });
}

export function rethrow(thrown: unknown, context: ErrorContext): never {
  const error = abortOf(thrown);
  error.contexts.push(context);
  throw error;
}

export function within<Result>(context: ErrorContext, run: () => Result): Result {
  try {
    return run();
  } catch (thrown) {
    return rethrow(thrown, context);
  }
}

export type Attempt<Value> = { ok: true; value: Value } | { ok: false; error: Error & CauseInContext };

/** For where kustomize tries one way, and then another if that fails. A fatal error is not caught. */
export function attempt<Value>(run: () => Value): Attempt<Value> {
  try {
    return { ok: true, value: run() };
  } catch (thrown) {
    const error = abortOf(thrown);
    if (isFatal(error.cause)) throw error;
    return { ok: false, error };
  }
}

/** For running a step's test again after the build, on input that the build never gave it. Undefined if it fails. */
export function replay<Value>(run: () => Value): Value | undefined {
  try {
    return run();
  } catch (thrown) {
    abortOf(thrown);
    return undefined;
  }
}

/** Whether the cause is a refusal of ours or a crash of kustomize. kustomize has no error text for these. */
export function isFatal(cause: ErrorCause): boolean {
  const { code } = cause.code === 'helm-failed' ? cause.error.cause : cause;
  return ['crash', 'limit', 'remote-not-fetched', 'chart-not-fetched', 'unsupported'].includes(code);
}
