import type { Json } from './json.ts';

const QUANTITY = /^([+-]?)(\d*(?:\.\d*)?)(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** The number that a quantity such as `500m` or `2Gi` stands for. The server rounds it up to a thousandth. Undefined if it is not one. */
export function amountOf(value: Json | undefined): number | undefined {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  const [whole, sign, digits, binary, decimal, exponent = '0'] = QUANTITY.exec(text) ?? [];
  if (!whole) return undefined;
  const thousandths = Number(`0${digits}e${(decimal ? EXPONENTS[decimal]! : Number(exponent)) + 3}`);
  const factor = binary ? 1024 ** ('KMGTPE'.indexOf(binary) + 1) : 1;
  return ((sign === '-' ? -1 : 1) * Math.ceil(thousandths * factor)) / 1000;
}
