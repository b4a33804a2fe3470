import { LIMITS, describeLimit, type LimitName } from '../base/index.ts';
import type { Span } from '../yaml/index.ts';
import type { HelmError, HelmErrorCause } from './types.ts';

/** Stops a render. */
export class HelmFailure extends Error {
  readonly error: HelmError;

  constructor(message: string, cause: HelmErrorCause, details: Partial<HelmError> = {}) {
    super(message);
    this.error = { message, cause, span: undefined, calls: [], values: [], builtIns: [], ...details };
  }
}

export function invalidChart(problem: string, span?: Span): HelmFailure {
  return new HelmFailure(problem, { code: 'chart-invalid', problem }, { span });
}

/** What Helm adds to every error that comes up while it renders. */
export const DEBUG_ADVICE = '\n\nUse --debug flag to render out invalid YAML';

/** The error of a template function. The interpreter adds the place. */
export class FunctionError extends Error {
  readonly reason: HelmErrorCause;

  constructor(problem: string, reason: HelmErrorCause = { code: 'template-failed', problem }) {
    super(problem);
    this.reason = reason;
  }
}

export function refusal(code: 'limit' | 'unsupported', problem: string): FunctionError {
  return new FunctionError(problem, { code, problem });
}

export function checkLimit(name: LimitName, amount: number): void {
  if (amount > LIMITS[name]) throw refusal('limit', describeLimit(name));
}
