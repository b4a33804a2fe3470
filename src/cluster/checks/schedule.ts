// The schedule and the time zone of a CronJob.
import { syntax, unless } from './syntax.ts';

interface Unit {
  readonly first: number;
  readonly last: number;
  readonly names?: readonly string[];
}

const UNITS: readonly Unit[] = [
  { first: 0, last: 59 },
  { first: 0, last: 23 },
  { first: 1, last: 31 },
  { first: 1, last: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { first: 0, last: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];

const SHORTHAND =
  /^@(?:yearly|annually|monthly|weekly|daily|midnight|hourly|every [+-]?(?:0|(?:[\d.]+(?:[nuµμm]?s|[mh]))+))$/;

/** Such as `*`, `5`, `mon-fri` or `0-30/5`. The server ignores an end after `*`. */
const RANGE = /^(?:[*?](?:-[^/]*)?|([^-/]+)(?:-([^-/]+))?)(?:\/(\+?\d+))?$/;

export const schedule = syntax('schedule', (text) => {
  const problem = problemOf(text);
  return unless(problem === undefined, problem ?? '');
});

function problemOf(text: string): string | undefined {
  if (text.includes('TZ')) return 'cannot use TZ or CRON_TZ in schedule, use timeZone field instead';
  if (text.startsWith('@')) return SHORTHAND.test(text) ? undefined : `unrecognized descriptor: ${text}`;
  const parts = text.match(/\S+/g) ?? [];
  if (parts.length !== 5) return `expected exactly 5 fields, found ${parts.length}: [${parts.join(' ')}]`;
  return parts
    .flatMap((part, at) => part.match(/[^,]+/g)?.map((range) => problemOfRange(range, UNITS[at]!)))
    .find(Boolean);
}

function problemOfRange(text: string, { first, last, names = [] }: Unit): string | undefined {
  const [whole, from, to = from, step = '1'] = RANGE.exec(text) ?? [];
  if (!whole) return `failed to parse int from ${text}`;
  const numberOf = (word: string) => {
    const index = names.indexOf(word.toLowerCase());
    return index >= 0 ? first + index : /^\+?\d+$/.test(word) ? Number(word) : NaN;
  };
  const [start, end] = from === undefined ? [first, last] : [numberOf(from), numberOf(to!)];
  if (Number.isNaN(start + end)) return `failed to parse int from ${text}`;
  if (start < first) return `beginning of range (${start}) below minimum (${first}): ${text}`;
  if (end > last) return `end of range (${end}) above maximum (${last}): ${text}`;
  if (start > end) return `beginning of range (${start}) beyond end of range (${end}): ${text}`;
  return Number(step) === 0 ? `step of range should be a positive number: ${text}` : undefined;
}

/** Zones that `Intl` may not know, in a browser or a Node.js of the last few years. */
const OTHER_ZONES = ['America/Ciudad_Juarez', 'America/Coyhaique', 'Europe/Kyiv', 'Factory'];

export const timeZone = syntax('time-zone', (text) => unless(isTimeZone(text), `unknown time zone ${text}`));

function isTimeZone(name: string): boolean {
  if (OTHER_ZONES.includes(name) || /^(?:posix|right)/.test(name)) return true;
  // `Intl` also takes offsets, and any letter case.
  if (!name.split('/').every((part) => /^[A-Z]/.test(part))) return false;
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}
