// The general checks that the tables are made of. Except for `required`, each lets a missing field pass.
import { byteLength } from '../../go/index.ts';
import type { Field } from './field.ts';
import { canonical } from './json.ts';
import { amountOf } from './quantity.ts';
import { when, type Check, type Condition, type Rule } from './rule.ts';

export function requiredAs(detail: string): Check {
  return (field) => {
    if (!field.isFilled) field.missing(detail);
  };
}

export const required = requiredAs('');

/** For a field where `0` and `false` are values. */
export const present: Check = (field) => {
  if (!field.isSet) field.missing();
};

/** For a text that may be left out, but not be empty. */
export const notEmpty: Check = (field) => {
  if (field.value === '') field.missing();
};

/** For a map, where `{}` counts as missing. */
export const hasEntries: Check = (field) => {
  if (field.items.length === 0) field.missing();
};

export function requiredFields(...keys: string[]): Record<string, Check> {
  return Object.fromEntries(keys.map((key) => [key, required]));
}

export function oneOf(...allowed: string[]): Check {
  return (field) => {
    if (field.hasText && !allowed.includes(field.text)) field.unsupported(allowed);
  };
}

/** One of the values that the schema lists for the field. */
export const inEnum: Check = (field) => {
  if (!field.hasText) return;
  const { type } = field;
  if (type?.kind === 'string' && type.values && !type.values.includes(field.text)) field.unsupported(type.values);
};

export const requiredEnum = [required, inEnum];

/** For a field that may be left out, but not be empty. */
export const optionalEnum = [notEmpty, inEnum];

export function between(
  minimum: number,
  maximum: number,
  detail = `must be between ${minimum} and ${maximum}, inclusive`,
): Check {
  const facts = { ...(minimum > -Infinity && { minimum }), ...(maximum < Infinity && { maximum }) };
  return (field) => {
    const { number } = field;
    if (number !== undefined && (number < minimum || number > maximum)) field.invalid('out-of-range', detail, facts);
  };
}

export function atLeast(minimum: number): Check {
  return between(minimum, Infinity, `must be greater than or equal to ${minimum}`);
}

export const nonNegative = atLeast(0);
export const positive = between(1, Infinity, 'must be greater than zero');

export const nonNegativeQuantity: Check = (field) => {
  if ((amountOf(field.value) ?? 0) < 0)
    field.invalid('out-of-range', 'must be greater than or equal to 0', { minimum: 0 });
};

export const positiveQuantity: Check = (field) => {
  if ((amountOf(field.value) ?? 1) <= 0) field.invalid('out-of-range', 'must be greater than zero');
};

/** Compares two numbers or quantities, if both are there. */
export function notAbove(field: Field, limit: Field, detail: string, reported = field): void {
  if ((amountOf(field.value) ?? -Infinity) <= (amountOf(limit.value) ?? Infinity)) return;
  reported.invalid('out-of-range', detail, { related: [field, limit].filter((each) => each.value !== reported.value) });
}

export function maxBytes(maxLength: number): Check {
  return (field) => {
    if (byteLength(field.text) <= maxLength) return;
    field.refuse('too-long', `Too long: may not be more than ${maxLength} bytes`, { maxLength });
  };
}

export function maxItems(maximum: number): Check {
  return (field) => {
    const { length } = field.items;
    if (length <= maximum) return;
    field.refuse('out-of-range', `Too many: ${length}: must have at most ${maximum} items`, { maximum });
  };
}

/** Refuses a filled field that meets the condition. `because` are the fields beside it that the condition reads. */
export function invalidIf(condition: Condition, detail: string, ...because: string[]): Check {
  return (field) => {
    if (!field.isFilled || !condition(field)) return;
    if (because.length === 0) field.invalid('invalid', detail);
    else field.invalid('conflict', detail, { related: because.map((path) => field.sibling(path)) });
  };
}

/** Refuses a filled field. `because` are the fields beside it that rule it out. */
export function forbidden(detail: string, ...because: string[]): Check {
  return (field) => {
    if (field.isFilled) field.forbidden(detail, ...because.map((path) => field.sibling(path)));
  };
}

/** For a field where `0` and `false` are values. */
export function mustBeUnset(detail: string, ...because: string[]): Check {
  return (field) => {
    if (field.isSet) field.forbidden(detail, ...because.map((path) => field.sibling(path)));
  };
}

export const invalidBecause = (detail: string, ...because: string[]): Check =>
  invalidIf(() => true, detail, ...because);

export function excludes(sibling: string, detail: string): Check {
  return invalidIf((field) => field.sibling(sibling).isFilled, detail, sibling);
}

/** For a list: no two items have the same value at `key`, or are equal if there is no key. Empty values do not count. */
export function unique(key?: string): Check {
  return (list) => refuseRepeats(list.items.map((item) => (key ? item.get(key) : item)));
}

export function refuseRepeats(
  fields: readonly Field[],
  identity = (field: Field) => (field.isFilled ? canonical(field.value) : ''),
  refuse = (field: Field, first: Field) => field.duplicate(first),
): void {
  if (fields.length < 2) return;
  const seen = new Map<string, Field>();
  for (const field of fields) {
    const key = identity(field);
    const first = seen.get(key);
    if (first) refuse(field, first);
    else if (key) seen.set(key, field);
  }
}

interface Union {
  /** The message for a mapping with none of the fields. Without it, that is allowed. */
  readonly none?: string;
  readonly several: string;
  /** Whether the server reports each field after the first, or else the mapping. */
  readonly reportsEach?: boolean;
}

/** For a mapping whose fields exclude each other. `keys` are in the order in which the server tries them. */
export function union(keys: readonly string[], { none, several, reportsEach }: Union): Check {
  return (field) => {
    if (!field.isSet) return;
    const given = keys.map((key) => field.child(key)).filter(({ isFilled }) => isFilled);
    if (given.length === 0 && none !== undefined) field.missing(none);
    if (given.length < 2) return;
    if (reportsEach) for (const extra of given.slice(1)) extra.forbidden(several, given[0]!);
    else field.invalid('conflict', several, { related: given });
  };
}

export function exactlyOne(...keys: string[]): Check {
  const detail = `exactly one of ${keys.join(' or ')} is required`;
  return union(keys, { none: detail, several: detail });
}

/** Go cannot tell 0 from a number that is left out. */
export const unlessZero = (rule: Rule): Check => when(({ isFilled }) => isFilled, rule);
