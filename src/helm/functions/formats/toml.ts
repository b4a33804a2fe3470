// TOML. Libraries differ in how they lay it out, and charts take checksums of it, so the printer is ours.
import Big from 'big.js';
import { parse, TomlError } from 'smol-toml';
import { goFloat, hex } from '../../../go/index.ts';
import { decode, encode } from '../../data/bytes.ts';
import { ANY_MAP, bare, Dict, dictOf, int64, isNil, List, type Held, type Value } from '../../data/value.ts';
import { FunctionError } from '../../failure.ts';
import { jsonView } from './json.ts';

export function readToml(bytes: string): Value {
  try {
    return fromToml(parse(decode(bytes), { integersAsBigInt: true }));
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    return dictOf({ Error: encode(`toml: line ${thrown.line}: ${thrown.message.split('\n')[0]}`) });
  }
}

function fromToml(data: unknown): Value {
  if (typeof data === 'string') return encode(data);
  if (typeof data === 'bigint') return int64(data);
  if (data instanceof Date) return new Date(data.getTime()).toISOString().replace('.000', '');
  if (Array.isArray(data)) {
    const list = new List(data.map(fromToml));
    return isTableList(list) ? new List(list.items, `[]${ANY_MAP}`) : list;
  }
  if (typeof data !== 'object' || data === null) return data as Value;
  return new Dict(new Map(Object.entries(data).map(([key, item]) => [encode(key), fromToml(item)])));
}

export function printToml(value: Value, usesExponents: boolean): string {
  const printer = new Printer(usesExponents);
  if (value instanceof Dict) return printer.table(value, []).replace(/^\n/, '');
  if (isNil(value) || isTableList(value)) throw new FunctionError('toml: top-level values must be Go maps or structs');
  return printer.inline(value);
}

const isTableList = (value: Value): value is List =>
  value instanceof List && value.items.length > 0 && value.items.every((item) => bare(item) instanceof Dict);

/** Plain values come before tables. */
function membersOf(dict: Dict): [key: string, value: Value][] {
  const members = dict.sortedKeys().map((key): [string, Value] => [key, bare(dict.entries.get(key))]);
  const isTable = ([, value]: [string, Value]) => value instanceof Dict || isTableList(value);
  return [...members.filter((member) => !isTable(member) && !isNil(member[1])), ...members.filter(isTable)];
}

const ESCAPES: Readonly<Record<string, string>> = {
  '"': '"',
  '\\': '\\',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\f': 'f',
  '\r': 'r',
};

const quoted = (text: string): string =>
  `"${text.replace(/["\\\0-\x1f\x7f]/g, (character) => `\\${ESCAPES[character] ?? `u${hex(character.charCodeAt(0), 4)}`}`)}"`;

const keyText = (key: string): string => (/^[\w-]+$/.test(key) ? key : quoted(key));

class Printer {
  readonly #usesExponents: boolean;

  constructor(usesExponents: boolean) {
    this.#usesExponents = usesExponents;
  }

  table(dict: Dict, parents: readonly string[]): string {
    const margin = '  '.repeat(parents.length);
    const lines = membersOf(dict).map(([key, value]) => {
      const path = [...parents, keyText(key)];
      const name = path.join('.');
      if (value instanceof Dict) return `${margin ? '' : '\n'}${margin}[${name}]\n${this.table(value, path)}`;
      if (!isTableList(value)) return `${margin}${keyText(key)} = ${this.inline(value)}\n`;
      return value.items.map((item) => `\n${margin}[[${name}]]\n${this.table(bare(item) as Dict, path)}`).join('');
    });
    return lines.join('');
  }

  inline(held: Held): string {
    const value = bare(held);
    if (isNil(value)) throw new FunctionError('toml: cannot encode array with nil element');
    if (typeof value === 'number') return this.#float(value);
    if (value instanceof List) return `[${value.items.map((item) => this.inline(item)).join(', ')}]`;
    if (value instanceof Dict) {
      return `{${membersOf(value)
        .map(([key, item]) => `${keyText(key)} = ${this.inline(item)}`)
        .join(', ')}}`;
    }
    const view = jsonView(value);
    if (typeof view === 'object') return this.inline(new Dict(new Map(view as ReadonlyMap<string, Held>)));
    return typeof view === 'string' ? quoted(view) : String(view);
  }

  #float(value: number): string {
    if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
    const text = this.#usesExponents ? goFloat(value) : new Big(value).toFixed();
    return /[.e]/.test(text) ? text : `${text}.0`;
  }
}
