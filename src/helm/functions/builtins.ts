// The functions of Go's text/template itself.
import { hex } from '../../go/index.ts';
import { onText } from '../data/bytes.ts';
import { toText } from '../data/convert.ts';
import { arranges, computes, rewrites, type Functions } from '../data/define.ts';
import { show, sprint, sprintf } from '../data/format.ts';
import {
  bare,
  Dict,
  Integer,
  integerOf,
  isDeepEqual,
  isNil,
  isTrue,
  itemsOf,
  kindOf,
  lengthOf,
} from '../data/value.ts';
import { member, Struct, takenFrom, typeOf, type Held, type Value } from '../data/value.ts';
import { FunctionError } from '../failure.ts';
import { NO_VALUE } from '../template/align.ts';
import { queryEscape } from './urls.ts';

const HTML_ESCAPES: Readonly<Record<string, string>> = {
  '"': '&#34;',
  "'": '&#39;',
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '\0': '\xef\xbf\xbd',
};

const escaper = (escape: (text: string) => string) =>
  computes(['...any'], (values) => escape(sprint(values.map((value) => value ?? NO_VALUE))));

/** The interpreter evaluates `and` and `or` itself, since they may skip operands. */
const SHORT_CIRCUIT = arranges(['held', '...held'], (first) => first);

export const BUILTINS: Functions = {
  and: SHORT_CIRCUIT,
  or: SHORT_CIRCUIT,
  not: arranges(['any'], (value) => !isTrue(value)),
  eq: arranges(['any', '...any'], (left, others) => {
    if (others.length === 0) throw new FunctionError('missing argument for comparison');
    return others.some((right) => isEqual(left, right));
  }),
  ne: arranges(['any', 'any'], (left, right) => !isEqual(left, right)),
  lt: arranges(['any', 'any'], isLess),
  le: arranges(['any', 'any'], (left, right) => isLess(left, right) || isEqual(left, right)),
  gt: arranges(['any', 'any'], (left, right) => !isLess(left, right) && !isEqual(left, right)),
  ge: arranges(['any', 'any'], (left, right) => !isLess(left, right)),
  len: arranges(['any'], (value) => {
    const length = lengthOf(value);
    if (length !== undefined) return BigInt(length);
    throw wrongType(isNil(value) ? 'len of nil pointer' : `len of type ${typeOf(value)}`);
  }),
  index: arranges(['held', '...any'], (container, keys) => {
    if (isNil(bare(container))) throw wrongType('index of untyped nil');
    return keys.reduce<Held>(itemAt, container);
  }),
  call: arranges(['any', '...any'], (value) => {
    throw wrongType(isNil(value) ? 'call of nil' : `non-function of type ${typeOf(value)}`);
  }),
  print: rewrites(['...any'], sprint),
  println: rewrites(['...any'], (values) => `${values.map(show).join(' ')}\n`),
  printf: rewrites(['string', '...any'], sprintf),
  html: escaper((text) => text.replace(/["'&<>\0]/g, (character) => HTML_ESCAPES[character] ?? character)),
  js: escaper((bytes) => onText(bytes, escapeScript)),
  urlquery: escaper(queryEscape),
};

export function wrongType(problem: string): FunctionError {
  return new FunctionError(problem, { code: 'wrong-type', problem });
}

function escapeScript(text: string): string {
  return text.replace(/[\\'"<>&=]|[^\p{L}\p{M}\p{N}\p{P}\p{S} \x7f]/gu, (character) =>
    `\\'"`.includes(character) ? `\\${character}` : `\\u${hex(character.codePointAt(0) ?? 0, 4).toUpperCase()}`,
  );
}

/** Integers of all types compare with each other. Undefined for what is no string, number or boolean. */
function comparable(value: Value): string | number | bigint | boolean | undefined {
  return typeof value === 'object' ? integerOf(value) : value;
}

function incompatible(left: Value, right: Value): FunctionError {
  return wrongType(`incompatible types for comparison: ${typeOf(left)} and ${typeOf(right)}`);
}

function isEqual(left: Value, right: Value): boolean {
  const isNilLike = (value: Value) => isNil(value) || (typeof value === 'object' && 'isNil' in value && value.isNil);
  if (isNil(left) || isNil(right)) return isNilLike(left) && isNilLike(right);
  const [ours, theirs] = [comparable(left), comparable(right)];
  if (typeof ours !== typeof theirs) throw incompatible(left, right);
  if (ours !== undefined) return ours === theirs;
  if (left instanceof Struct && right instanceof Struct) {
    return kindOf(left) === 'ptr' ? left === right : isDeepEqual(left, right);
  }
  throw wrongType(`non-comparable type ${show(right)}: ${typeOf(right)}`);
}

function isLess(left: Value, right: Value): boolean {
  const [ours, theirs] = [comparable(left), comparable(right)];
  if (ours !== undefined && theirs !== undefined) {
    if (typeof ours !== typeof theirs) throw incompatible(left, right);
    if (typeof ours !== 'boolean') return ours < theirs;
  }
  throw wrongType('invalid type for comparison');
}

function itemAt(container: Held, key: Value): Held {
  const value = bare(container);
  if (isNil(value)) throw wrongType('index of nil pointer');
  if (value instanceof Dict) {
    if (typeof key === 'string') return member(container, key);
    throw wrongType(
      isNil(key) ? 'value is nil; should be of type string' : `value has type ${typeOf(key)}; should be string`,
    );
  }
  const length = lengthOf(value);
  if (length === undefined) throw wrongType(`can't index item of type ${typeOf(value)}`);
  const position = integerOf(key);
  if (position === undefined)
    throw wrongType(`cannot index slice/array with ${isNil(key) ? 'nil' : `type ${typeOf(key)}`}`);
  if (position < 0 || position > length) throw new FunctionError(`index out of range: ${position}`);
  if (Number(position) === length) throw new FunctionError('reflect: slice index out of range');
  const items = itemsOf(value);
  const item = items
    ? items[Number(position)]
    : new Integer(BigInt(toText(value).charCodeAt(Number(position))), 'uint8');
  return takenFrom(container, item ?? null);
}
