// Functions that choose between values, stop the render, or tell a value's type.
import { arranges, computes, type Functions } from '../data/define.ts';
import { bare, Dict, isDeepEqual, isNil, isTrue, kindOf, typeOf } from '../data/value.ts';
import { FunctionError } from '../failure.ts';

export const DEFAULTS: Functions = {
  default: arranges(['held', '...held'], (fallback, [given]) => (isTrue(bare(given)) ? given : fallback)),
  empty: arranges(['any'], (value) => !isTrue(value)),
  coalesce: arranges(['...held'], (values) => values.find((held) => isTrue(bare(held)))),
  all: arranges(['...any'], (values) => values.every(isTrue)),
  any: arranges(['...any'], (values) => values.some(isTrue)),
  ternary: arranges(['held', 'held', 'bool'], (ifTrue, ifFalse, condition) => (condition ? ifTrue : ifFalse)),
  required: arranges(['string', 'held'], (text, held) => {
    if (isNil(bare(held)) || bare(held) === '') throw new FunctionError(text, { code: 'required', text });
    return held;
  }),
  fail: arranges(['string'], (text) => {
    throw new FunctionError(text, { code: 'fail', text });
  }),
  typeOf: arranges(['any'], typeOf),
  typeIs: arranges(['string', 'any'], (type, value) => typeOf(value) === type),
  typeIsLike: arranges(['string', 'any'], (type, value) => [type, `*${type}`].includes(typeOf(value))),
  kindOf: arranges(['any'], kindOf),
  kindIs: arranges(['string', 'any'], (kind, value) => kindOf(value) === kind),
  deepEqual: computes(['any', 'any'], isDeepEqual),
  // `helm template` asks neither a cluster nor DNS.
  lookup: { ...computes(['string', 'string', 'string', 'string'], () => new Dict()), builtIn: 'lookup' },
  getHostByName: computes(['string'], () => ''),
};
