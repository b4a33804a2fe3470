// The lenient conversions that functions apply to arguments of any type. What cannot be converted is zero.
import { show } from './format.ts';
import { bare, Bytes, integerOf, isNil, itemsOf, like, type Held, type Value } from './value.ts';

export const toText = (value: Value): string => (value instanceof Bytes ? value.text : show(value));

/** The items of a list, without its nils. Any other value is a list of one. */
export function toTexts(value: Value): Held[] {
  const items = itemsOf(value) ?? [value];
  return items.filter((item) => !isNil(bare(item))).map((item) => like(item, toText(bare(item))));
}

/** An integer as Go's source writes it, such as `0x1F`, `010` or `1_000`. */
export function parseIntegerLiteral(text: string): bigint | undefined {
  const match = /^([-+]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i.exec(text);
  if (!match?.[2]) return undefined;
  const size = BigInt(match[2].replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
  return match[1] === '-' ? -size : size;
}

export const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

export function toInteger(value: Value): bigint {
  if (typeof value === 'number') {
    // What an amd64 processor gives for a float that is out of range.
    return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : -(2n ** 63n);
  }
  if (typeof value !== 'string') return integerOf(value) ?? (value === true ? 1n : 0n);
  const parsed = parseIntegerLiteral(value.replace(/\.0+$/, ''));
  return parsed !== undefined && fitsInt64(parsed) ? parsed : 0n;
}

/** `strconv.ParseFloat`. */
export function parseFloatText(text: string): number | undefined {
  if (/^[-+]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const digits = text.replace(/(?<=[\da-f])_(?=[\da-f])/gi, '');
  const [, sign, whole, fraction = '', power] = /^([-+]?)0x([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i.exec(digits) ?? [];
  if (power) return parseInt(`${sign}${whole}${fraction}`, 16) * 2 ** (Number(power) - 4 * fraction.length);
  const isDecimal = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(digits);
  return isDecimal && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

export function toFloat(value: Value): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? (parseFloatText(value) ?? 0) : Number(toInteger(value));
}
