import { fail, within, type ErrorContext, type FluxCause } from '../engine/index.ts';
import type { Span } from '../yaml/index.ts';

type Stage = Extract<ErrorContext, { in: 'flux' }>['stage'];

export function inStage<Result>(stage: Stage, prefix: string, run: () => Result): Result {
  return within({ in: 'flux', stage, prefix }, run);
}

export function refuse(why: FluxCause['why'], subject: string, span: Span | undefined, text: string): never {
  return fail({ code: 'flux', why, subject, span, text });
}
