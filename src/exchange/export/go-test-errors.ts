// The words that an error has in kustomize's test harness, whose files are in memory.
import { wordCause, type ErrorCause } from '../../engine/index.ts';
import type { ReleaseFlags } from '../../model/index.ts';

const OWN_REFUSALS = new Set<ErrorCause['code']>([
  'limit',
  'unknown-release',
  'unknown-helm',
  'chart-not-fetched',
  'remote-not-fetched',
  'unsupported',
]);

/** The playground stopped, where kustomize would go on. */
export const isOwnRefusal = ({ code }: ErrorCause): boolean => OWN_REFUSALS.has(code);

/** Line numbers move with the newline that starts each file of the test. Pointers and dumps differ from run to run. */
const UNSTABLE =
  /evalsymlink failure.*?no such file or directory|(?:yaml: )?line \d+:?|\(?0x[\da-f]+\)?|\[?\{".*|\[patch: ".*|resid\.ResId\{.*\}|\n[^]*/;

/** Parts of the message that name the cause, and not the layers around it. */
export function expectedPhrases(cause: ErrorCause, flags: ReleaseFlags, message: string): string[] {
  if (cause.code === 'not-found') return [cause.throughFile ? 'is not a directory' : `'${cause.path}' doesn't exist`];
  if (cause.code === 'is-a-folder' && cause.call === 'open') return ['cannot read content from non-file'];
  // The layers around a cause can reword it, or replace it with an error of their own.
  const ofCause = stablePhrases(wordCause(cause, flags)).filter((phrase) => message.includes(phrase));
  return ofCause.length > 0 ? ofCause.slice(0, 3) : stablePhrases(message).slice(-1);
}

function stablePhrases(text: string): string[] {
  return text
    .split(UNSTABLE)
    .map((phrase) => phrase.replace(/^[\s:;,]+|[\s:;,]+$/g, ''))
    .filter((phrase) => /[a-z]{2}/.test(phrase) && phrase.length >= 8);
}
