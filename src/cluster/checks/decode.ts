// Reads a resource into its type, as the server does before any rule runs.
import { isBase64, nearest } from '../../base/index.ts';
import type { FieldPath } from '../../model/index.ts';
import type { ExpectedType, RefusalCode } from '../finding.ts';
import { describeType, type FieldType, type ObjectType } from '../schema/schema.ts';
import type { Field } from './field.ts';
import { isList, isObject, newObject, type Json, type JsonObject } from './json.ts';
import { amountOf } from './quantity.ts';

/** After one of these the server looks no further. */
export const UNREADABLE: ReadonlySet<RefusalCode> = new Set(['wrong-type', 'bad-quantity', 'bad-base64', 'bad-time']);

const EXPECTED: Record<FieldType['kind'], ExpectedType> = {
  string: 'string',
  bytes: 'string',
  time: 'string',
  quantity: 'string',
  boolean: 'boolean',
  int32: 'integer',
  int64: 'integer',
  number: 'number',
  'int-or-string': 'int-or-string',
  list: 'list',
  map: 'mapping',
  object: 'mapping',
  any: 'mapping',
};

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:\d\d)$/;

/** The value without what is unknown or unreadable, and with the structs that are implied. */
export function decode(field: Field, type: FieldType, isStrict = true): Json | undefined {
  const { value } = field;
  if (value === null || value === undefined) return zeroOf(field, type);
  switch (type.kind) {
    case 'any':
      return type.ifMapping && isObject(value) ? decodeObject(field, value, type.ifMapping, false) : value;
    case 'object':
      if (isObject(value)) return decodeObject(field, value, type, isStrict);
      break;
    case 'list':
      if (isList(value))
        return field.items.map((item) => decode(item, type.items, isStrict) ?? zeroOf(item, type.items) ?? null);
      break;
    case 'map': {
      if (!isObject(value)) break;
      const map = newObject();
      for (const entry of field.items) map[entry.key] = decode(entry, type.items, isStrict);
      return map;
    }
    case 'quantity':
      if (amountOf(value) !== undefined) return value;
      field.refuse('bad-quantity', quantityProblem(field.text));
      return undefined;
    case 'bytes':
      // Go also reads bytes from a list of numbers.
      if (isList(value) && value.every((item) => isInteger(item, 256) && Number(item) >= 0)) return value;
      if (typeof value !== 'string') break;
      if (isBase64(value)) return value;
      field.refuse('bad-base64', 'illegal base64 data');
      return undefined;
    case 'time':
      if (typeof value !== 'string') break;
      if (RFC_3339.test(value)) return value;
      field.refuse('bad-time', 'cannot parse this as a time such as "2006-01-02T15:04:05Z"');
      return undefined;
    case 'int-or-string':
      if (typeof value === 'string' || isInteger(value, 2 ** 31)) return value;
      break;
    case 'int32':
      if (isInteger(value, 2 ** 31)) return value;
      break;
    case 'int64':
      // The largest int64 rounds up to 2 ** 63.
      if (isInteger(value, 2 ** 63) || value === 2 ** 63) return value;
      break;
    default:
      if (typeof value === type.kind) return value;
  }
  const found = isList(value) ? 'array' : typeof value === 'boolean' ? 'bool' : typeof value;
  const message = `cannot unmarshal ${found} into a field of type ${describeType(type)}`;
  field.refuse('wrong-type', message, { expectedType: EXPECTED[type.kind] });
  return undefined;
}

function decodeObject(field: Field, value: JsonObject, type: ObjectType, isStrict: boolean): JsonObject {
  const object = newObject();
  const { fields } = type;
  for (const key in value) {
    const facts = fields.get(key);
    const child = field.holding(key, value[key]);
    if (facts) object[key] = decode(child, facts.type, isStrict);
    else if (isStrict) refuseUnknown(child, fields.keys(), placeFor(child));
  }
  for (const key of type.implied) object[key] ??= zeroOf(field, fields.get(key)!.type);
  return object;
}

/** What Go has for a null in a list. */
function zeroOf(field: Field, type: FieldType): Json | undefined {
  if (type.kind === 'object') return decodeObject(field, {}, type, true);
  return type.kind === 'string' ? '' : undefined;
}

export function refuseUnknown(field: Field, known: Iterable<string>, belongsAt?: FieldPath): void {
  const name = field.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  const [closest] = nearest(String(field.key), known);
  field
    .shownAs(() => name.slice(1))
    .refuse('unknown-field', `unknown field "${name.slice(1)}"`, {
      isKey: true,
      ...(closest !== undefined && { nearest: closest }),
      ...(belongsAt && { belongsAt }),
    });
}

/** Most misplaced fields belong in a mapping that the resource has: below their own, or else above it. */
function placeFor({ key, parent }: Field): FieldPath | undefined {
  const hasIt = ({ type }: Field) => type?.kind === 'object' && type.fields.has(String(key));
  const mappingsIn = (field: Field) => {
    const { type } = field;
    return type?.kind === 'object'
      ? [...type.fields.keys()].map((each) => field.child(each)).filter(({ value }) => isObject(value))
      : [];
  };
  for (let level = mappingsIn(parent), depth = 0; depth < 4; level = level.flatMap(mappingsIn), depth++) {
    const holder = level.find(hasIt);
    if (holder) return [...holder.path, key];
  }
  for (let above = parent; above !== above.parent;) if (hasIt((above = above.parent))) return [...above.path, key];
  return undefined;
}

function isInteger(value: Json, bound: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= -bound && value < bound;
}

function quantityProblem(text: string): string {
  const pattern = '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$';
  return /^[+-]?[\d.]+[eEinumkKMGTP]+$/.test(text)
    ? "unable to parse quantity's suffix"
    : `quantities must match the regular expression '${pattern}'`;
}
