// Go's time layouts, which spell out one moment: Mon Jan 2 15:04:05 MST 2006.
import { SECOND } from './duration.ts';

export interface Moment {
  /** Since 1970. */
  readonly nanoseconds: bigint;
  /** Seconds east of UTC. */
  readonly offset: number;
  readonly zone: string;
}

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const ELEMENT =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|0[1-6]|15|__2|_2(?!006)|[1-5]|PM|pm|[-Z]07(?::00:00|0000|:00|00)?|[.,](?:0+|9+)(?!\d))/;

export const fractionOf = ({ nanoseconds }: Moment): bigint => ((nanoseconds % SECOND) + SECOND) % SECOND;

export const secondsOf = (moment: Moment): bigint => (moment.nanoseconds - fractionOf(moment)) / SECOND;

/** A date whose UTC fields are those of the moment in its own zone. */
export const wallClock = (moment: Moment): Date => new Date((Number(secondsOf(moment)) + moment.offset) * 1000);

export function dayOfYear(date: Date): number {
  return Math.round((date.getTime() - new Date(date).setUTCMonth(0, 1)) / 86_400_000) + 1;
}

const padded = (number: number, width = 2, filler = '0'): string => String(number).padStart(width, filler);

export function formatMoment(moment: Moment, layout: string): string {
  const date = wallClock(moment);
  const [month, day, hour] = [date.getUTCMonth(), date.getUTCDate(), date.getUTCHours()];
  const numbers = [
    month + 1,
    day,
    hour % 12 || 12,
    date.getUTCMinutes(),
    date.getUTCSeconds(),
    date.getUTCFullYear() % 100,
  ];
  const texts: Record<string, string | undefined> = {
    January: MONTHS[month],
    Jan: MONTHS[month]?.slice(0, 3),
    Monday: WEEKDAYS[date.getUTCDay()],
    Mon: WEEKDAYS[date.getUTCDay()]?.slice(0, 3),
    MST: moment.zone || offsetText(moment.offset, '-0700'),
    2006: padded(date.getUTCFullYear(), 4),
    '002': padded(dayOfYear(date), 3),
    __2: padded(dayOfYear(date), 3, ' '),
    _2: padded(day, 2, ' '),
    15: padded(hour),
    PM: hour < 12 ? 'AM' : 'PM',
    pm: hour < 12 ? 'am' : 'pm',
  };
  return layout.replace(new RegExp(ELEMENT, 'g'), (element) => {
    if (/^[-Z]/.test(element)) return offsetText(moment.offset, element);
    if (!/^[.,]/.test(element)) return texts[element] ?? padded(numbers[Number(element) - 1] ?? 0, element.length);
    const fraction = element.charAt(0) + padded(Number(fractionOf(moment)), 9).slice(0, element.length - 1);
    return element.endsWith('9') ? fraction.replace(/[.,]?0*$/, '') : fraction;
  });
}

export function offsetText(offset: number, element: string): string {
  if (offset === 0 && element.startsWith('Z')) return 'Z';
  const size = Math.abs(offset);
  const fields = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60];
  return (offset < 0 ? '-' : '+') + element.slice(1).replace(/\d\d/g, () => padded(fields.shift() ?? 0));
}

/** For each element of a layout: the field that it gives, and the text that it takes. */
const READERS: Readonly<Record<string, readonly [field: string, pattern: string]>> = {
  January: ['monthName', MONTHS.join('|')],
  Jan: ['monthName', MONTHS.map((name) => name.slice(0, 3)).join('|')],
  Monday: ['weekday', WEEKDAYS.join('|')],
  Mon: ['weekday', WEEKDAYS.map((name) => name.slice(0, 3)).join('|')],
  MST: ['zone', '[A-Z]{3,5}'],
  2006: ['year', '\\d{4}'],
  '06': ['shortYear', '\\d\\d'],
  '01': ['month', '\\d\\d'],
  1: ['month', '\\d\\d?'],
  '02': ['day', '\\d\\d'],
  2: ['day', '\\d\\d?'],
  _2: ['day', ' ?\\d\\d?'],
  '002': ['dayOfYear', '\\d{3}'],
  __2: ['dayOfYear', ' {0,2}\\d{1,3}'],
  15: ['hour', '\\d\\d?'],
  '03': ['hour', '\\d\\d'],
  3: ['hour', '\\d\\d?'],
  '04': ['minute', '\\d\\d'],
  4: ['minute', '\\d\\d?'],
  '05': ['second', '\\d\\d(?:[.,]\\d+)?'],
  5: ['second', '\\d\\d?(?:[.,]\\d+)?'],
  PM: ['half', '[AP]M'],
  pm: ['half', '[ap]m'],
};

function readerOf(piece: string, isElement: boolean): readonly [field: string, pattern: string] {
  if (!isElement) return ['', piece.replace(/[^\w ]/g, '\\$&').replace(/ +/g, ' +')];
  // The seconds have taken the fraction already.
  if (/^[.,]/.test(piece)) return ['', ''];
  return (
    READERS[piece] ?? ['offset', `${piece.startsWith('Z') ? 'Z|' : ''}[-+]${piece.slice(1).replace(/\d/g, '\\d')}`]
  );
}

export function parseMoment(layout: string, text: string): Moment | undefined {
  const fields: Record<string, string | undefined> = {};
  let rest = text;
  for (const [at, piece] of layout.split(ELEMENT).entries()) {
    const [field, pattern] = readerOf(piece, at % 2 === 1);
    const [match] = new RegExp(`^(?:${pattern})`, ['monthName', 'weekday'].includes(field) ? 'i' : '').exec(rest) ?? [];
    if (match === undefined) return undefined;
    fields[field] = match;
    rest = rest.slice(match.length);
  }
  return rest === '' ? momentOf(fields) : undefined;
}

function momentOf(fields: Record<string, string | undefined>): Moment | undefined {
  const { monthName, shortYear, half, offset: offsetField, zone } = fields;
  const number = (field: string, fallback = 0) => Number(fields[field] ?? fallback);
  const year = shortYear ? Number(shortYear) + (Number(shortYear) >= 69 ? 1900 : 2000) : number('year');
  const month = monthName
    ? MONTHS.findIndex((name) => name.toLowerCase().startsWith(monthName.toLowerCase()))
    : number('month', 1) - 1;
  const hour = half ? (number('hour') % 12) + (/p/i.test(half) ? 12 : 0) : number('hour');
  const [second = '0', fraction = ''] = fields.second?.split(/[.,]/) ?? [];
  const date = new Date(0);
  date.setUTCFullYear(year, month, number('day', 1));
  if (date.getUTCMonth() !== month || hour > 23 || number('minute') > 59 || Number(second) > 59) return undefined;
  if (fields.dayOfYear) date.setUTCMonth(0, number('dayOfYear'));
  const [hours = 0, minutes = 0, seconds = 0] = offsetField?.match(/\d\d/g)?.map(Number) ?? [];
  const offset = (hours * 3600 + minutes * 60 + seconds) * (offsetField?.startsWith('-') ? -1 : 1) || 0;
  const unix = date.setUTCHours(hour, number('minute'), Number(second)) / 1000 - offset;
  const nanoseconds = BigInt(unix) * SECOND + BigInt(fraction.padEnd(9, '0').slice(0, 9));
  return { nanoseconds, offset, zone: zone ?? (offset === 0 ? 'UTC' : '') };
}
