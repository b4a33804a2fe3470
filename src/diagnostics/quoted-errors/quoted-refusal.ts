// What `kubectl apply` prints when the API server refuses a resource for its content.
import type { RefusalCode } from '../../cluster/index.ts';

/** Missing permissions, webhooks and a cluster that is down are not about the files, so they are not here. */
const REFUSAL = new RegExp(
  [
    /\b[A-Z][\w.-]{0,200} \\?"[^"\n]{0,300}" is invalid: ?/,
    /\bin version \\?"\w+\\?" cannot be handled as a /,
    /\bstrict decoding error: /,
    /\berror validating data: \[?ValidationError\(/,
    /\bno matches for kind \\?"/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

const PHRASES: readonly [RegExp, RefusalCode][] = [
  [/no matches for kind/, 'not-served'],
  [/cannot unmarshal|invalid type for|must be of type/, 'wrong-type'],
  [/quantities must match|parse quantity/, 'bad-quantity'],
  [/illegal base64/, 'bad-base64'],
  [/parsing time/, 'bad-time'],
  [/unknown field/, 'unknown-field'],
  [/immutable|updates to \w+ spec for fields|cannot change|may not change/, 'immutable'],
  [/does not match template/, 'selector-mismatch'],
  [/Too long|no more than \d+ (?:characters|bytes)/, 'too-long'],
  [/Required value|missing required field/, 'required'],
  [/Unsupported value/, 'unsupported-value'],
  [/Duplicate value/, 'duplicate'],
  [/Not found/, 'not-found'],
  [/Forbidden|may not be specified when/, 'conflict'],
  [/must consist of/, 'bad-syntax'],
  [/must be (?:between|greater|less)|not in the valid range/, 'out-of-range'],
];

export interface QuotedRefusal {
  /** The likeliest first. */
  codes: RefusalCode[];
  /** On one line, and without the escapes of a log. */
  text: string;
}

const MOST_READ = 20_000;

export function quotesRefusal(text: string): boolean {
  return REFUSAL.test(text.slice(0, MOST_READ).replace(/\s+/g, ' '));
}

export function recognizeRefusal(message: string): QuotedRefusal | undefined {
  if (!quotesRefusal(message)) return undefined;
  const text = message.slice(0, MOST_READ).replace(/\s+/g, ' ').replaceAll('\\"', '"');
  const codes = PHRASES.flatMap(([phrase, code]) => (phrase.test(text) ? code : []));
  return { codes: codes.length > 0 ? codes : ['invalid'], text };
}
