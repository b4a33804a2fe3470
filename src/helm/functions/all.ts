import type { HelmBehaviours } from '../behaviours.ts';
import { costly, type Functions } from '../data/define.ts';
import { BUILTINS } from './builtins.ts';
import { certificateFunctions } from './crypto/certificates.ts';
import { passwordFunctions } from './crypto/passwords.ts';
import { DEFAULTS } from './defaults.ts';
import { DICTS } from './dicts.ts';
import { ENCODINGS } from './encodings.ts';
import { formatFunctions } from './formats/formats.ts';
import type { HostCalls } from './host-calls.ts';
import { LETTER_CASE } from './letter-case.ts';
import { LISTS } from './lists.ts';
import { MATH } from './math.ts';
import { patternFunctions } from './patterns.ts';
import { randomFunctions } from './random.ts';
import { SEMVER } from './semver.ts';
import { STRINGS } from './strings.ts';
import { dateFunctions } from './time/dates.ts';
import { URLS } from './urls.ts';

/** Every function that Helm offers, for one run. The interpreter adds `include` and `tpl`. */
export function allFunctions(behaviours: HelmBehaviours, host: HostCalls): Functions {
  return {
    ...BUILTINS,
    ...DEFAULTS,
    ...DICTS,
    ...LISTS,
    ...MATH,
    ...STRINGS,
    ...LETTER_CASE,
    ...costly({
      ...URLS,
      ...SEMVER,
      ...ENCODINGS,
      ...patternFunctions(),
      ...formatFunctions(behaviours),
      ...dateFunctions(host),
      ...randomFunctions(host),
      ...passwordFunctions(host),
      ...certificateFunctions(host),
    }),
  };
}
