// Arithmetic, and conversions to numbers.
import Big from 'big.js';
import { fitsInt64, toFloat, toInteger } from '../data/convert.ts';
import { computes, type Functions } from '../data/define.ts';
import { show } from '../data/format.ts';
import { int64 } from '../data/value.ts';
import { FunctionError } from '../failure.ts';

const integerFold = (step: (left: bigint, right: bigint) => bigint) =>
  computes(['any', '...any'], (first, rest) => int64(rest.map(toInteger).reduce(step, toInteger(first))));

const integerPair = (step: (left: bigint, right: bigint) => bigint) =>
  computes(['any', 'any'], (left, right) => int64(step(toInteger(left), toInteger(right))));

function divisor(value: bigint): bigint {
  if (value === 0n) throw new FunctionError('runtime error: integer divide by zero');
  return value;
}

/** The functions that end in `f` compute in decimal, and divide to 16 places. */
const Decimal = Object.assign(Big(), { DP: 16 });

function inDecimal(operation: 'plus' | 'minus' | 'times' | 'div', numbers: readonly number[]): number {
  const bad = numbers.find((number) => !Number.isFinite(number));
  if (bad !== undefined) throw new FunctionError(`Cannot create a Decimal from ${show(bad)}`);
  if (operation === 'div' && numbers.includes(0, 1)) throw new FunctionError('decimal division by 0');
  const result = numbers.map((number) => new Decimal(number)).reduce((left, right) => left[operation](right));
  return result.toNumber() || 0;
}

const decimalFold = (operation: 'minus' | 'times' | 'div') =>
  computes(['any', '...any'], (first, rest) => inDecimal(operation, [first, ...rest].map(toFloat)));

const max = integerFold((left, right) => (left > right ? left : right));

export const MATH: Functions = {
  int: computes(['any'], toInteger),
  int64: computes(['any'], (value) => int64(toInteger(value))),
  float64: computes(['any'], toFloat),
  atoi: computes(['string'], (text) => {
    const value = /^[-+]?\d+$/.test(text) ? BigInt(text) : 0n;
    return fitsInt64(value) ? value : value > 0n ? 2n ** 63n - 1n : -(2n ** 63n);
  }),
  toDecimal: computes(['any'], (value) => {
    const [, sign, digits = '0'] = /^([-+]?)([0-7]+)$/.exec(show(value)) ?? [];
    return int64(BigInt(`0o${digits}`) * (sign === '-' ? -1n : 1n));
  }),
  add: computes(['...any'], (values) => int64(values.reduce<bigint>((sum, value) => sum + toInteger(value), 0n))),
  add1: computes(['any'], (value) => int64(toInteger(value) + 1n)),
  sub: integerPair((left, right) => left - right),
  div: integerPair((left, right) => left / divisor(right)),
  mod: integerPair((left, right) => left % divisor(right)),
  mul: integerFold((left, right) => BigInt.asIntN(64, left * right)),
  max,
  biggest: max,
  min: integerFold((left, right) => (left < right ? left : right)),
  addf: computes(['...any'], (values) => inDecimal('plus', [0, ...values.map(toFloat)])),
  add1f: computes(['any'], (value) => inDecimal('plus', [toFloat(value), 1])),
  subf: decimalFold('minus'),
  mulf: decimalFold('times'),
  divf: decimalFold('div'),
  maxf: computes(['any', '...any'], (first, rest) => Math.max(...[first, ...rest].map(toFloat))),
  minf: computes(['any', '...any'], (first, rest) => Math.min(...[first, ...rest].map(toFloat))),
  ceil: computes(['any'], (value) => Math.ceil(toFloat(value))),
  floor: computes(['any'], (value) => Math.floor(toFloat(value))),
  round: computes(['any', 'int', '...float64'], (value, places, [threshold = 0.5]) => {
    const scale = Number(`1e${places}`);
    const scaled = scale * toFloat(value);
    return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
  }),
};
