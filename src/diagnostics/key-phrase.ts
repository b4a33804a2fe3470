import { isFatal, traceOf, wordCause, type BuildResult } from '../engine/index.ts';

const LONGEST = 240;

/**
 * The part of kustomize's error that people search for: the cause, without the layers that wrap it and without the Go
 * values that it prints. A refusal of our own has none.
 */
export function keyPhraseOf(result: BuildResult): string | undefined {
  const { failure, flags } = traceOf(result);
  if (!failure || (isFatal(failure.cause) && failure.cause.code !== 'crash')) return undefined;
  const phrase = wordCause(failure.cause, flags)
    .replace(/\bresid\.ResId\{Gvk:resid\.Gvk\{[^{}]*\}[^{}]*\}/g, '…')
    .replace(/\s+/g, ' ')
    .trim();
  // What a long message quotes is in its middle or at its end.
  return phrase.length > LONGEST ? `${phrase.slice(0, LONGEST / 2)} … ${phrase.slice(-LONGEST / 2)}` : phrase;
}
