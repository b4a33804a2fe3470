// Go's rules for handing a value to a function.
import { ANY, ANY_LIST, ANY_MAP, bare, Dict, like, List, nilIfEmpty, Traced, typeOf } from '../data/value.ts';
import type { Held, Parameter, Value } from '../data/value.ts';
import { NO_ORIGIN } from '../data/origin.ts';
import { FunctionError } from '../failure.ts';

const GO_TYPES: Partial<Record<Parameter, string>> = { map: ANY_MAP, list: ANY_LIST };

const withoutOrigin = (parameter: Parameter): Parameter =>
  parameter === 'heldMap' ? 'map' : parameter === 'heldString' ? 'string' : parameter;

const wrongType = (problem: string) => new FunctionError(problem, { code: 'wrong-type', problem });

/** The argument in the form that the function's body gets. */
export function accept(held: Held, parameter: Parameter, isTraced: boolean): unknown {
  if (parameter === 'held') return isTraced && !(held instanceof Traced) ? new Traced(held, NO_ORIGIN) : held;
  const value = bare(held);
  if (parameter === 'any') return value;
  const type = withoutOrigin(parameter);
  const accepted = convert(value, type);
  if (accepted !== undefined) return type === parameter ? accepted : like(held, accepted);
  const expected = GO_TYPES[type] ?? type;
  if (value === undefined) throw wrongType(`invalid value; expected ${expected}`);
  throw wrongType(`wrong type for value; expected ${expected}; got ${value === null ? ANY : typeOf(value)}`);
}

function convert(value: Value, parameter: Parameter): Value {
  if (parameter === 'string') return typeof value === 'string' ? value : undefined;
  if (parameter === 'int') return typeof value === 'bigint' ? Number(value) : undefined;
  if (parameter === 'bool' || parameter === 'float64') return typeOf(value) === parameter ? value : undefined;
  if (parameter === 'list') {
    return value === undefined ? nilIfEmpty(new List([])) : typeOf(value) === ANY_LIST ? value : undefined;
  }
  if (value === undefined) return Object.assign(new Dict(), { isNil: true });
  if (!(value instanceof Dict)) return undefined;
  return value.type === ANY_MAP ? value : value.type.endsWith('.Values') ? new Dict(value.entries) : undefined;
}

/** A literal has no type of its own: `1` can be a float64, and `1.0` an int. `undefined` stands for `nil`. */
export function literalFor(value: Value, declared: Parameter, written: string): Value {
  const parameter = withoutOrigin(declared);
  if (parameter === 'any' || parameter === 'held') return value;
  if (value === undefined) {
    if (GO_TYPES[parameter]) return value;
    throw wrongType(`cannot assign nil to ${parameter}`);
  }
  if (parameter === 'float64' && typeof value === 'bigint') return Number(value);
  if (parameter === 'int' && Number.isInteger(value)) return BigInt(value as number);
  if (typeOf(value) === parameter) return value;
  if (GO_TYPES[parameter]) throw wrongType(`can't handle ${written} for arg of type ${GO_TYPES[parameter]}`);
  throw wrongType(`expected ${parameter.replace('int', 'integer').replace('64', '')}; found ${written}`);
}
