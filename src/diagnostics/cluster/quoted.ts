// Finds, in a build, the refusal that a report quotes. Servers word these differently, so fields are compared.
import type { Trace } from '../../engine/index.ts';
import { apiVersionOf } from '../../model/index.ts';
import type { QuotedRefusal } from '../quoted-errors/quoted-refusal.ts';
import { refusalsIn, type Refusal } from './refusals.ts';

/** The identities of the refusals of this build that the quote is about. */
export function quotedRefusalsIn(trace: Trace, quote: QuotedRefusal): string[] {
  return refusalsIn(trace)
    .refusals.filter((refusal) => isQuoted(refusal, quote))
    .map(({ identity }) => identity);
}

function isQuoted({ code, field, path, message, resource: { id } }: Refusal, { codes, text }: QuotedRefusal): boolean {
  const key = String(path.findLast((each) => typeof each === 'string'));
  if (code === 'not-served') return text.includes(`kind "${id.kind}" in version "${apiVersionOf(id)}"`);
  const kinds = Array.from(text.matchAll(/\b([A-Z]\w*)[\w.-]{0,200} "[^"]*" is invalid:/g), ([, kind]) => kind);
  if (kinds.length > 0 && !kinds.includes(id.kind)) return false;
  const [reason = ''] = message.split(':', 1);
  // These builds are no updates, so a fault in a field that is quoted as immutable is another fault.
  const said = text.split(`${field}: ${reason}`)[1]?.split(/(?:, | \* )[\w.[\]]+: [A-Z]/, 1)[0];
  if (said !== undefined) return !said.includes('immutable');
  if (!codes.includes(code)) return false;
  if (code === 'unknown-field') return text.includes(message) || text.includes(`unknown field "${key}"`);
  if (code === 'required') return text.includes(`missing required field "${key}"`);
  if (code !== 'wrong-type') return code === 'bad-quantity' || code === 'bad-base64' || code === 'bad-time';
  // The server names the field of a Go type. A map's key or a list's index may follow in our path.
  const goField = /\.(\w+)(?: of type|: got )/.exec(text)?.[1];
  return path.slice(-2).some((each) => each === goField);
}
