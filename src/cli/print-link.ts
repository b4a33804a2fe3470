import { adviseOnLength, toLink } from '../exchange/index.ts';
import type { FoundSecret, SharedCopy } from '../exchange/secrets/index.ts';
import type { Options } from './arguments.ts';
import { printable } from './terminal-text.ts';

const HELD = 'Anyone who has this link can read these secret values:';
const REPLACED = 'The link has stand-ins for these secret values. To send the values, add --no-replace-secrets.';

export function tell(text: string): void {
  console.error(printable(text));
}

/** Only the link goes to stdout. `placeOf` says where a secret is, as the user knows that place. */
export function printLink(copy: SharedCopy, options: Options, placeOf: (secret: FoundSecret) => string): void {
  if (copy.secrets.length > 0) tell(options.replacesSecrets ? REPLACED : HELD);
  for (const secret of copy.secrets)
    tell(`  ${placeOf(secret)}: ${secret.what}${secret.isSuspected ? ' (suspected)' : ''}`);
  for (const difference of copy.differences) tell(difference);

  const link = options.url + toLink(copy.workspace);
  console.log(link);
  const advice = adviseOnLength(link.length);
  if (advice) tell(advice.message);
}
