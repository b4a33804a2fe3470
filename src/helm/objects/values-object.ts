// `.Values`.
import { getOrCreate } from '../../base/index.ts';
import { quote } from '../data/bytes.ts';
import { method } from '../data/define.ts';
import type { ValueRecord } from '../data/origin.ts';
import { bare, Dict, like, List, member, Traced, type Held, type Methods } from '../data/value.ts';
import { FunctionError } from '../failure.ts';
import { PLAIN_YAML, printYaml } from '../functions/formats/print-yaml.ts';
import { Table, type Slot } from '../values/table.ts';

/** `record` is given in a traced run. A map that Helm shares between charts is one map here too. */
export function heldValue(data: Slot['data'], record: ValueRecord | undefined, maps = new Map<Table, Dict>()): Held {
  const child = (key: string | number, slot: Slot) => heldValue(slot.data, record?.child(key), maps);
  const dictOfTable = (table: Table) => {
    const dict = new Dict();
    for (const [key, slot] of table) dict.entries.set(key, child(key, slot));
    return dict;
  };
  const value =
    typeof data !== 'object' || data === null
      ? data
      : data instanceof Table
        ? getOrCreate(maps, data, dictOfTable)
        : new List(data.map((slot, at) => child(at, slot)));
  return record ? new Traced(value, { value: record }) : value;
}

/** The same map as Helm's own type, which has methods. `valuesPackage` is the package of that type. */
export function asValues(map: Held, valuesPackage: string): Held {
  return like(map, new Dict((bare(map) as Dict).entries, `${valuesPackage}.Values`, METHODS));
}

function tableAt(values: Held, keys: readonly string[]): Held {
  return keys.reduce((table, key) => {
    const inner = member(table, key);
    if (!(bare(inner) instanceof Dict)) throw new FunctionError(`${quote(key)} is not a table`);
    return inner;
  }, values);
}

const METHODS: Methods = {
  AsMap: method([], (values) => like(values, new Dict((bare(values) as Dict).entries))),
  YAML: { ...method([], (values) => `${bare(printYaml(bare(values), PLAIN_YAML)) as string}\n`), readsContents: true },
  Table: method(['string'], (path, values) => {
    const { type } = bare(values) as Dict;
    return asValues(tableAt(values, path.split('.')), type.replace('.Values', ''));
  }),
  PathValue: method(['string'], (path, values) => {
    const [name = '', ...parents] = path.split('.').reverse();
    const table = tableAt(values, parents.reverse());
    const found = member(table, name);
    if ((bare(table) as Dict).entries.has(name) && !(bare(found) instanceof Dict)) return found;
    throw new FunctionError(`${quote(name)} is not a value`);
  }),
};
