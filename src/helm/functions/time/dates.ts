// Functions of dates. The local time zone is UTC.
import { quote } from '../../data/bytes.ts';
import { computes, type Functions } from '../../data/define.ts';
import { int64, Integer, integerOf, Struct, typeOf, type Held, type Value } from '../../data/value.ts';
import { FunctionError } from '../../failure.ts';
import { wrongType } from '../builtins.ts';
import type { HostCalls } from '../host-calls.ts';
import { durationText, parseDuration, roundedText, SECOND } from './duration.ts';
import { dayOfYear, formatMoment, fractionOf, MONTHS, offsetText, parseMoment, secondsOf } from './layout.ts';
import { wallClock, WEEKDAYS, type Moment } from './layout.ts';

const MILLISECOND = 1_000_000n;
const inUtc = (nanoseconds: bigint): Moment => ({ nanoseconds, offset: 0, zone: 'UTC' });
const ZERO_TIME = inUtc(-62_135_596_800n * SECOND);

class Time extends Struct {
  readonly moment: Moment;

  constructor(moment: Moment) {
    const text = formatMoment(moment, '2006-01-02 15:04:05.999999999 -0700 MST');
    const json = formatMoment(moment, '2006-01-02T15:04:05.999999999Z07:00');
    super('time.Time', {}, { text, json, methods: methodsOf(moment, text) });
    this.moment = moment;
  }
}

function momentIn(value: Value): Moment {
  if (value instanceof Time) return value.moment;
  throw wrongType(`wrong type for value; expected time.Time; got ${typeOf(value)}`);
}

const later = (moment: Moment, duration: bigint): Time =>
  new Time({ ...moment, nanoseconds: moment.nanoseconds + duration });

function methodsOf(moment: Moment, text: string): Functions {
  const date = wallClock(moment);
  const { nanoseconds } = moment;
  const constant = (value: Value) => computes([], () => value);
  const since = (result: (duration: bigint) => Value) =>
    computes(['any'], (other) => result(nanoseconds - momentIn(other).nanoseconds));
  const utc = computes([], () => new Time(inUtc(nanoseconds)));
  return {
    Year: constant(BigInt(date.getUTCFullYear())),
    Month: constant(new Integer(BigInt(date.getUTCMonth() + 1), 'time.Month', MONTHS[date.getUTCMonth()])),
    Day: constant(BigInt(date.getUTCDate())),
    Weekday: constant(new Integer(BigInt(date.getUTCDay()), 'time.Weekday', WEEKDAYS[date.getUTCDay()])),
    YearDay: constant(BigInt(dayOfYear(date))),
    Hour: constant(BigInt(date.getUTCHours())),
    Minute: constant(BigInt(date.getUTCMinutes())),
    Second: constant(BigInt(date.getUTCSeconds())),
    Nanosecond: constant(fractionOf(moment)),
    Unix: constant(int64(secondsOf(moment))),
    UnixMilli: constant(int64(nanoseconds / MILLISECOND)),
    UnixMicro: constant(int64(nanoseconds / 1000n)),
    UnixNano: constant(int64(nanoseconds)),
    IsZero: constant(nanoseconds === ZERO_TIME.nanoseconds),
    String: constant(text),
    UTC: utc,
    Local: utc,
    Format: computes(['string'], (layout) => formatMoment(moment, layout)),
    Before: since((duration) => duration < 0n),
    After: since((duration) => duration > 0n),
    Equal: since((duration) => duration === 0n),
    Sub: since((duration) => new Integer(duration, 'time.Duration', durationText(duration))),
    Add: computes(['any'], (duration) => later(moment, integerOf(duration) ?? 0n)),
    AddDate: computes(['int', 'int', 'int'], (years, months, days) => {
      const moved = new Date(date).setUTCFullYear(
        date.getUTCFullYear() + years,
        date.getUTCMonth() + months,
        date.getUTCDate() + days,
      );
      return later(moment, BigInt(moved - date.getTime()) * MILLISECOND);
    }),
  };
}

/** An unknown zone is UTC. A zone for which the platform has no letters gets its offset as a name. */
function inZone({ nanoseconds }: Moment, timeZone: string): Moment {
  if (['', 'UTC', 'Local'].includes(timeZone)) return inUtc(nanoseconds);
  const nameIn = (locale: string, timeZoneName: 'short' | 'longOffset') =>
    new Intl.DateTimeFormat(locale, { timeZone, timeZoneName }).formatToParts(Number(nanoseconds / MILLISECOND)).at(-1)
      ?.value ?? '';
  try {
    const [, sign = '+', hours = 0, minutes = 0] = /([-+])(\d+):(\d+)/.exec(nameIn('en-US', 'longOffset')) ?? [];
    const offset = (Number(hours) * 3600 + Number(minutes) * 60) * (sign === '-' ? -1 : 1);
    const names = ['en-US', 'en-GB', 'en-AU', 'en-IN', 'ja-JP'].map((locale) => nameIn(locale, 'short'));
    return {
      nanoseconds,
      offset,
      zone: names.find((name) => /^[A-Z]+$/.test(name)) ?? offsetText(offset, offset % 3600 ? '-0700' : '-07'),
    };
  } catch (thrown) {
    if (thrown instanceof RangeError) return inUtc(nanoseconds);
    throw thrown;
  }
}

export function dateFunctions(host: HostCalls): Functions {
  const withNow = (compute: (now: bigint) => Value) =>
    host.clock((now) => compute(BigInt(Math.floor(now)) * MILLISECOND));
  const given = (value: Value): Moment | undefined => {
    const seconds = integerOf(value);
    return value instanceof Time ? value.moment : seconds === undefined ? undefined : inUtc(seconds * SECOND);
  };
  // Whatever is neither a time nor an integer stands for the present, and so does every number from values.
  const format = (layout: string, value: Value, zone = 'UTC'): Held => {
    const moment = given(value);
    const print = (at: Moment) => formatMoment(inZone(at, zone), layout);
    return moment ? print(moment) : withNow((now) => print(inUtc(now)));
  };
  const dateInZone = computes(['string', 'any', 'string'], format);
  const dateModify = computes(['string', 'any'], (change, time) => later(momentIn(time), parseDuration(change) ?? 0n));
  const mustDateModify = computes(['string', 'any'], (change, time) => {
    const duration = parseDuration(change);
    if (duration === undefined) throw new FunctionError(`time: invalid duration ${quote(change)}`);
    return later(momentIn(time), duration);
  });
  return {
    now: computes([], () => withNow((now) => new Time(inUtc(now)))),
    date: computes(['string', 'any'], format),
    dateInZone,
    date_in_zone: dateInZone,
    htmlDate: computes(['any'], (value) => format('2006-01-02', value)),
    htmlDateInZone: computes(['any', 'string'], (value, zone) => format('2006-01-02', value, zone)),
    dateModify,
    date_modify: dateModify,
    mustDateModify,
    must_date_modify: mustDateModify,
    unixEpoch: computes(['any'], (time) => String(secondsOf(momentIn(time)))),
    toDate: computes(['string', 'string'], (layout, text) => new Time(parseMoment(layout, text) ?? ZERO_TIME)),
    mustToDate: computes(['string', 'string'], (layout, text) => {
      const moment = parseMoment(layout, text);
      if (!moment) throw new FunctionError(`parsing time ${quote(text)} as ${quote(layout)}: cannot parse`);
      return new Time(moment);
    }),
    ago: computes(['any'], (value) =>
      withNow((now) => durationText(((now - (given(value)?.nanoseconds ?? now) + SECOND / 2n) / SECOND) * SECOND)),
    ),
    duration: computes(['any'], (value) => {
      const seconds = typeof value === 'string' && /^[-+]?\d+$/.test(value) ? BigInt(value) : int64In(value);
      return durationText(BigInt.asIntN(64, seconds * SECOND));
    }),
    durationRound: computes(['any'], (value) => {
      if (value instanceof Time) return withNow((now) => roundedText(now - value.moment.nanoseconds));
      return roundedText(typeof value === 'string' ? (parseDuration(value) ?? 0n) : int64In(value));
    }),
  };
}

/** Any other type counts as zero, int too. */
const int64In = (value: Value): bigint => (value instanceof Integer && value.type === 'int64' ? value.value : 0n);
