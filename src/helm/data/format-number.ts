// The verbs of Go's `fmt` for numbers.
import Big from 'big.js';
import { goFloat, hex } from '../../go/index.ts';
import { encode, quote } from './bytes.ts';

export interface Verb {
  readonly letter: string;
  /** Any of `+-# 0`. */
  readonly flags: string;
  readonly width?: number | undefined;
  readonly precision?: number | undefined;
}

const BASES: Readonly<Record<string, [base: number, prefix: string]>> = {
  v: [10, ''],
  d: [10, ''],
  b: [2, '0b'],
  o: [8, '0'],
  O: [8, '0o'],
  x: [16, '0x'],
  X: [16, '0X'],
};

/** Undefined for a verb that integers do not have. */
export function formatInteger(value: bigint, verb: Verb): string | undefined {
  const { letter, flags, precision } = verb;
  if ('cqU'.includes(letter)) return formatCharacter(value, verb);
  const [base, prefix] = BASES[letter] ?? [];
  if (!base) return undefined;
  const digits = precision === 0 && value === 0n ? '' : (value < 0n ? -value : value).toString(base);
  const sign = signOf(value < 0n, verb);
  const filled = digits.padStart(precision ?? zeroFilledWidth(verb) - sign.length, '0');
  const hasPrefix = letter === 'O' || (flags.includes('#') && !(letter === 'o' && filled.startsWith('0')));
  return sign + (hasPrefix ? prefix : '') + (letter === 'X' ? filled.toUpperCase() : filled);
}

function formatCharacter(value: bigint, { letter, flags }: Verb): string {
  const character = encode(value >= 0n && value <= 0x10ffffn ? String.fromCodePoint(Number(value)) : '\ufffd');
  if (letter === 'c') return character;
  const quoted = `'${character === '"' ? '"' : quote(character).slice(1, -1).replace("'", "\\'")}'`;
  if (letter === 'q') return quoted;
  return `U+${hex(Number(value), 4).toUpperCase()}${flags.includes('#') ? ` ${quoted}` : ''}`;
}

/** Undefined for a verb that floats do not have. */
export function formatFloat(value: number, verb: Verb): string | undefined {
  if (!'veEfFgG'.includes(verb.letter)) return undefined;
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  const sign = signOf(value < 0 || Object.is(value, -0), verb);
  const digits = floatDigits(Math.abs(value), verb).padStart(zeroFilledWidth(verb) - sign.length, '0');
  return sign + ('EG'.includes(verb.letter) ? digits.toUpperCase() : digits);
}

function floatDigits(size: number, { letter, precision }: Verb): string {
  const isGeneral = 'vgG'.includes(letter);
  if (isGeneral && precision === undefined) return goFloat(size);
  // JavaScript rounds a tie up, and Go rounds it to even.
  // oxlint-disable-next-line oxc/number-arg-out-of-range -- since ES2018, the limit is 100
  const exact = new Big(size.toPrecision(100));
  const twoDigitExponent = (text: string) => text.replace(/(?<=e[-+])\d$/, '0$&');
  if ('fF'.includes(letter)) return exact.toFixed(precision ?? 6, Big.roundHalfEven);
  if (!isGeneral) return twoDigitExponent(exact.toExponential(precision ?? 6, Big.roundHalfEven));
  const significant = precision || 1;
  const rounded = exact.prec(significant, Big.roundHalfEven);
  return rounded.e < -4 || rounded.e >= significant ? twoDigitExponent(rounded.toExponential()) : rounded.toFixed();
}

function signOf(isNegative: boolean, { letter, flags }: Verb): string {
  return isNegative ? '-' : flags.includes('+') && letter !== 'v' ? '+' : flags.includes(' ') ? ' ' : '';
}

export function zeroFilledWidth({ flags, width = 0 }: Verb): number {
  return flags.includes('0') && !flags.includes('-') ? width : 0;
}
