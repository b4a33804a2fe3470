// Holds a value against the schema of a CRD.
import { isBase64, memoize } from '../../base/index.ts';
import { compilePattern } from '../../go/index.ts';
import { parseAddress, parseRange } from '../checks/addresses.ts';
import { Field } from '../checks/field.ts';
import { maxItems, refuseRepeats, requiredFields } from '../checks/general.ts';
import { canonical, isList, isObject, type Json } from '../checks/json.ts';
import { apply } from '../checks/rule.ts';
import type { ExpectedType } from '../finding.ts';
import { schemaOfChild, type JsonSchema } from './json-schema.ts';

/** Told of each rule that applies to a value and is not checked. */
export type Skip = (reason: 'cel' | 'format') => void;

const EXPECTED: Record<string, ExpectedType> = {
  string: 'string',
  integer: 'integer',
  number: 'number',
  boolean: 'boolean',
  array: 'list',
  object: 'mapping',
  'integer,string': 'int-or-string',
};

const FORMATS: ReadonlyMap<string, (text: string) => boolean> = new Map([
  ['byte', isBase64],
  ['cidr', (text) => parseRange(text) !== undefined],
  ['date', (text) => /^\d{4}-\d\d-\d\d$/.test(text)],
  ['date-time', (text) => /^\d{4}-\d\d-\d\dt\d\d:\d\d:\d\d/i.test(text)],
  ['ipv4', (text) => parseAddress(text) !== undefined && text.includes('.')],
  ['ipv6', (text) => parseAddress(text) !== undefined && text.includes(':')],
  ['password', () => true],
]);

export function validateValue(field: Field, schema: JsonSchema, skip: Skip): void {
  const { value } = field;
  if (value === undefined || (value === null && schema.nullable) || !hasItsType(field, schema)) return;
  if (
    isList(schema.enum) &&
    schema.enum.length > 0 &&
    !schema.enum.some((each) => canonical(each) === canonical(value))
  )
    field.unsupported(schema.enum.map((each) => (typeof each === 'object' ? canonical(each) : each)));
  if (typeof value === 'string') validateText(field, schema, skip);
  else if (typeof value === 'number') validateNumber(field, value, schema);
  else if (isList(value)) validateList(field, schema);
  else if (isObject(value)) validateMapping(field, schema);
  for (const child of field.items) {
    const inner = schemaOfChild(schema, child.key);
    if (inner) validateValue(child, inner, skip);
  }
  validateAlternatives(field, schema, skip);
  if (rulesOf(schema).some(({ rule }) => !isUnchangedRule(rule))) skip('cel');
}

export function rulesOf(schema: JsonSchema): NonNullable<JsonSchema['x-kubernetes-validations']> {
  const rules = schema['x-kubernetes-validations'];
  return Array.isArray(rules) ? rules.filter(isObject) : [];
}

/** The usual way to make a field immutable. It is the only CEL that is understood. */
export function isUnchangedRule(rule: unknown): boolean {
  return typeof rule === 'string' && /^\s*(?:self\s*==\s*oldSelf|oldSelf\s*==\s*self)\s*$/.test(rule);
}

function typeOf(value: Json | undefined): string {
  if (value === null) return 'null';
  return isList(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
}

function hasItsType(field: Field, schema: JsonSchema): boolean {
  const wanted = schema['x-kubernetes-int-or-string'] ? 'integer,string' : schema.type;
  const found = typeOf(field.value);
  if (!wanted || !Object.hasOwn(EXPECTED, wanted) || wanted.split(',').includes(found)) return true;
  if (wanted === 'number' && found === 'integer') return true;
  const message = `Invalid value: "${found}": ${field.name} in body must be of type ${wanted}: "${found}"`;
  field.refuse('wrong-type', message, { expectedType: EXPECTED[wanted]! });
  return false;
}

const patternOf = memoize(({ pattern }: JsonSchema) => compilePattern(String(pattern)));

function validateText(field: Field, schema: JsonSchema, skip: Skip): void {
  const { minLength = 0, maxLength = Infinity, pattern, format } = schema;
  const { text } = field;
  const { length } = minLength > 0 || text.length > maxLength ? Array.from(text) : text;
  const compiled = pattern ? patternOf(schema) : undefined;
  if (length > maxLength) field.refuse('too-long', `Too long: may not be more than ${maxLength} bytes`, { maxLength });
  else if (length < minLength)
    field.invalid('bad-syntax', `${field.name} in body should be at least ${minLength} chars long`);
  else if (compiled?.ok && !compiled.test(text))
    field.invalid('bad-syntax', `${field.name} in body should match '${pattern}'`);
  if (!format) return;
  const fits = FORMATS.get(format);
  if (!fits) skip('format');
  else if (!fits(text))
    field.invalid('bad-syntax', `${field.name} in body must be of type ${format}`, { syntax: format });
}

function validateNumber(field: Field, value: number, schema: JsonSchema): void {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const refuse = (detail: string, facts = {}) =>
    field.invalid('out-of-range', `${field.name} in body ${detail}`, facts);
  if (exclusiveMinimum && value <= minimum) refuse(`should be greater than ${minimum}`);
  else if (value < minimum) refuse(`should be greater than or equal to ${minimum}`, { minimum });
  if (exclusiveMaximum && value >= maximum) refuse(`should be less than ${maximum}`);
  else if (value > maximum) refuse(`should be less than or equal to ${maximum}`, { maximum });
  if (multipleOf && Number.isInteger(multipleOf) && Number.isInteger(value) && value % multipleOf !== 0)
    refuse(`should be a multiple of ${multipleOf}`);
  if (schema.type === 'integer' && schema.format === 'int32' && value !== (value | 0))
    refuse('must be of type integer with format int32');
}

function validateList(field: Field, schema: JsonSchema): void {
  const { minItems = 0, 'x-kubernetes-list-type': listType, 'x-kubernetes-list-map-keys': keys } = schema;
  const { items } = field;
  if (items.length < minItems)
    field.invalid('out-of-range', `${field.name} in body should have at least ${minItems} items`, {
      minimum: minItems,
    });
  maxItems(schema.maxItems ?? Infinity)(field);
  if (listType === 'set') refuseRepeats(items, ({ value }) => canonical(value));
  if (listType === 'map' && isList(keys))
    refuseRepeats(items, (item) => canonical(keys.map((key) => item.child(key).value ?? null)));
}

function validateMapping(field: Field, schema: JsonSchema): void {
  const { required, minProperties = 0, maxProperties = Infinity } = schema;
  if (schema['x-kubernetes-embedded-resource'] && field !== field.root)
    apply(requiredFields('apiVersion', 'kind'), field);
  for (const key of isList(required) ? required : []) if (!field.child(key).isSet) field.child(key).missing();
  if (field.items.length < minProperties)
    field.invalid('out-of-range', `${field.name} in body should have at least ${minProperties} properties`);
  maxItems(maxProperties)(field);
}

/** An alternative with a rule that is not checked may pass or fail, so it proves nothing. */
function validateAlternatives(field: Field, schema: JsonSchema, skip: Skip): void {
  const listed = (schemas: readonly JsonSchema[] | undefined) =>
    Array.isArray(schemas) ? schemas.filter(isObject) : [];
  const outcomeOf = (alternative: JsonSchema) => {
    const trial = Field.root(field.value);
    let isSure = true;
    validateValue(trial, alternative, (reason) => {
      isSure = false;
      skip(reason);
    });
    return trial.refusals.length > 0 ? 'fails' : isSure ? 'passes' : 'unknown';
  };
  const refuse = (detail: string) => field.invalid('conflict', `"${field.name}" ${detail}`);
  for (const each of listed(schema.allOf)) validateValue(field, each, skip);
  const [any, one] = [listed(schema.anyOf).map(outcomeOf), listed(schema.oneOf).map(outcomeOf)];
  const allFail = (outcomes: string[]) => outcomes.length > 0 && outcomes.every((outcome) => outcome === 'fails');
  if (allFail(any)) refuse('must validate at least one schema (anyOf)');
  if (allFail(one) || one.filter((outcome) => outcome === 'passes').length > 1)
    refuse('must validate one and only one schema (oneOf)');
  if (isObject(schema.not as Json) && outcomeOf(schema.not!) === 'passes') refuse('must not validate the schema (not)');
}
