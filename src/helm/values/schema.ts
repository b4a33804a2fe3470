// Checks the values of each chart against its `values.schema.json`.
import { format, Validator, type OutputUnit, type Schema, type SchemaDraft } from '@cfworker/json-schema';
import { memoize, messageOf, partsOfPointer } from '../../base/index.ts';
import { compilePattern } from '../../go/index.ts';
import type { Source } from '../../yaml/index.ts';
import { decode, encode } from '../data/bytes.ts';
import { HelmFailure, invalidChart } from '../failure.ts';
import { quoteMeta } from '../functions/patterns.ts';
import type { ChartUse } from './coalesce.ts';
import type { Release } from './dependencies.ts';
import { SuppliedValue } from './records.ts';
import { Table, type Slot } from './table.ts';

const HEADLINE = "values don't meet the specifications of the schema(s) in the following chart(s):";

export function checkSchemas({ root, values }: Release): void {
  const failures = failuresOf(root, values);
  if (failures.length === 0) return;
  const top = SuppliedValue.of(root, values);
  const violations = failures.flatMap(({ use, problems }) =>
    problems.map(({ keys, problem, allowed }) => ({ value: valueAt(top.at(use.path), keys), problem, allowed })),
  );
  const lines = failures.flatMap(({ use, problems }) => [
    `${use.name}:`,
    ...problems.map(({ pointer, problem }) => `- at '${pointer}': ${problem}`),
  ]);
  const details = { span: violations[0]?.value.supply?.span, values: violations.map(({ value }) => value) };
  throw new HelmFailure([HEADLINE, ...lines, ''].join('\n'), { code: 'schema', violations }, details);
}

const valueAt = (start: SuppliedValue, keys: readonly string[]): SuppliedValue =>
  keys.reduce((value, key) => value.at([value.type === 'list' ? Number(key) : key]), start);

interface Problem {
  readonly pointer: string;
  /** The way to the value at fault. For a key that is required or not allowed, that goes one step past `pointer`. */
  readonly keys: readonly string[];
  readonly problem: string;
  readonly allowed?: readonly string[];
}

function failuresOf(use: ChartUse, values: Table): { use: ChartUse; problems: Problem[] }[] {
  const problems = use.chart.schema?.text ? problemsOf(use.chart.schema, values) : [];
  const inner = use.subcharts.flatMap((subchart) =>
    failuresOf(subchart, values.tableAt(encode(subchart.name)) ?? new Table()),
  );
  return problems.length > 0 ? [{ use, problems }, ...inner] : inner;
}

/** Adds each key that it meets to `keys`. */
function plainData(data: Slot['data'], keys: Set<string>): unknown {
  if (typeof data !== 'object' || data === null) return typeof data === 'string' ? decode(data) : data;
  if (!(data instanceof Table)) return data.map((item) => plainData(item.data, keys));
  const object = Object.create(null) as Record<string, unknown>;
  for (const [key, slot] of data) {
    keys.add(decode(key));
    object[decode(key)] = plainData(slot.data, keys);
  }
  return object;
}

function problemsOf(source: Source, values: Table): Problem[] {
  const span = { source, start: 0, end: 0 };
  let patterns = {};
  try {
    const compiled = compile(source);
    Object.assign(format, (patterns = compiled.patterns));
    const keys = new Set<string>();
    const data = plainData(values, keys);
    for (const listKeys of compiled.keyListers) listKeys([...keys]);
    return describeAll(compiled.validator.validate(data).errors);
  } catch (thrown) {
    const remote = /^Unresolved \$ref "(https?:[^"]*)"/.exec(messageOf(thrown))?.[1];
    if (!remote) throw invalidChart(`${HEADLINE}\n${messageOf(thrown).split('\n')[0]}`, span);
    const problem = `the chart's schema refers to ${remote}, and the playground fetches no schema`;
    throw new HelmFailure(problem, { code: 'unsupported', problem }, { span });
  } finally {
    for (const name of Object.keys(patterns)) Reflect.deleteProperty(format, name);
  }
}

const PATTERN = 'pattern ';
const HOLDS_DATA = new Set(['const', 'enum', 'default', 'examples']);
const HOLDS_NAMES = new Set([
  'properties',
  'patternProperties',
  'definitions',
  '$defs',
  'dependentSchemas',
  'dependencies',
]);

/**
 * The library runs a `pattern` on JavaScript's engine, which has another syntax and can hang. So each becomes a
 * `format`, which is in the library's table only while it validates. Formats count only before draft 2019.
 */
const compile = memoize((source: Source) => {
  const schema = JSON.parse(source.text) as Schema;
  const old = /draft-0([467])/.exec(String(schema.$schema))?.[1];
  const draft: SchemaDraft = old
    ? old === '4'
      ? '4'
      : '7'
    : String(schema.$schema).includes('2019')
      ? '2019-09'
      : '2020-12';
  const patterns: Record<string, (text: string) => boolean> = {};
  const keyListers: ReturnType<typeof keyListerOf>[] = [];
  const adapt = (node: unknown): void => {
    if (typeof node !== 'object' || node === null) return;
    for (const [key, child] of Object.entries(node as Record<string, unknown>)) {
      if (HOLDS_NAMES.has(key)) Object.values(child ?? {}).forEach(adapt);
      else if (!HOLDS_DATA.has(key)) adapt(child);
    }
    const part = node as Schema;
    if (!old) delete part.format;
    // An id that is only a fragment changes nothing, and the library refuses one that repeats.
    if (typeof part.$id === 'string' && part.$id.startsWith('#/')) delete part.$id;
    if (part.patternProperties) keyListers.push(keyListerOf(part));
    if (typeof part.pattern !== 'string') return;
    patterns[PATTERN + part.pattern] = testOf(part.pattern);
    part.allOf = [...(part.allOf ?? []), { format: PATTERN + part.pattern }];
    delete part.pattern;
  };
  adapt(schema);
  return { validator: new Validator(schema, draft, false), patterns, keyListers };
});

function testOf(text: string): (subject: string) => boolean {
  const pattern = compilePattern(text);
  if (!pattern.ok) throw new Error(pattern.reason);
  return (subject) => pattern.test(subject);
}

/** A pattern for keys cannot become a format. So before each validation, it is replaced by the keys that it matches. */
function keyListerOf(part: Schema): (keys: readonly string[]) => void {
  const rules = Object.entries(part.patternProperties ?? {}).map(([text, schema]) => ({
    matches: testOf(text),
    schema,
  }));
  return (keys) => {
    part.patternProperties = {};
    for (const [at, { matches, schema }] of rules.entries()) {
      const names = keys.filter(matches).map(quoteMeta);
      // The group's name keeps two rules apart that match the same keys.
      if (names.length > 0) part.patternProperties[`^(?<rule${at}>${names.join('|')})$`] = schema;
    }
  };
}

/** The library also reports each keyword on the way to a fault. */
const ON_THE_WAY = new Set([
  'properties',
  'patternProperties',
  'items',
  'prefixItems',
  'additionalItems',
  '$ref',
  'allOf',
  'if',
]);

function describeAll(errors: readonly OutputUnit[]): Problem[] {
  const faults = errors.filter(({ keyword }) => !ON_THE_WAY.has(keyword) && !keyword.endsWith('lProperties'));
  // It takes a property that fails its own schema for an additional one too.
  const isExplained = ({ instanceLocation }: OutputUnit) =>
    faults.some(
      (other) => other.keyword !== 'false' && `${other.instanceLocation}/`.startsWith(`${instanceLocation}/`),
    );
  return faults.filter((fault) => fault.keyword !== 'false' || !isExplained(fault)).map(describe);
}

function describe({ keyword, instanceLocation, error }: OutputUnit): Problem {
  const pointer = decodeURI(instanceLocation.slice(1));
  const keys = partsOfPointer(pointer);
  const [first = '', ...others] = Array.from(error.matchAll(/"([^"]*)"/g), ([, name = '']) => name);
  if (keyword === 'required') return { pointer, keys: [...keys, first], problem: `missing property '${first}'` };
  if (keyword === 'type') return { pointer, keys, problem: `got ${first}, want ${others.join(' or ')}` };
  if (keyword === 'false') {
    return {
      pointer: pointer.replace(/\/[^/]*$/, ''),
      keys,
      problem: `additional properties '${keys.at(-1)}' not allowed`,
    };
  }
  return {
    pointer,
    keys,
    problem: error.replace(`format "${PATTERN}`, 'pattern "').replace(/^\w/, (letter) => letter.toLowerCase()),
    ...(keyword === 'enum' && { allowed: [first, ...others] }),
  };
}
