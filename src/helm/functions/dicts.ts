// Functions of maps. Maps are shared, and several of these change their first argument.
import { toText } from '../data/convert.ts';
import { arranges, withMustForms, type Functions } from '../data/define.ts';
import { chosen } from '../data/origin.ts';
import { ANY, ANY_MAP, bare, Dict, isNil, isTrue, like, List, member, originOf, strings } from '../data/value.ts';
import { takenFrom, Traced, typeOf, type Held, type Value } from '../data/value.ts';
import { FunctionError } from '../failure.ts';
import { wrongType } from './builtins.ts';

const entriesOf = (map: Held) => (bare(map) as Dict).entries;

export const DICTS: Functions = {
  dict: arranges(['...held'], (values) => {
    const dict = new Dict();
    for (let at = 0; at < values.length; at += 2) {
      dict.entries.set(toText(bare(values[at])), at + 1 < values.length ? (values[at + 1] ?? null) : '');
    }
    return dict;
  }),
  get: arranges(['heldMap', 'string'], (map, key) => {
    const item = member(map, key);
    return entriesOf(map).has(key) ? item : like(item, '');
  }),
  hasKey: arranges(['heldMap', 'string'], (map, key) => like(member(map, key), entriesOf(map).has(key))),
  set: arranges(['heldMap', 'string', 'held'], (map, key, item) => {
    if ((bare(map) as Dict).isNil) throw new FunctionError('assignment to entry in nil map');
    entriesOf(map).set(key, item ?? null);
    return map;
  }),
  unset: arranges(['heldMap', 'string'], (map, key) => {
    entriesOf(map).delete(key);
    return map;
  }),
  pluck: arranges(['string', '...heldMap'], (key, maps) => {
    return new List(maps.filter((map) => entriesOf(map).has(key)).map((map) => member(map, key)));
  }),
  // Go gives keys and values in an order that differs from run to run. Sorted is one of those orders.
  keys: arranges(['...heldMap'], (maps) =>
    strings(maps.flatMap((map) => (bare(map) as Dict).sortedKeys().map((key) => like(member(map, key), key)))),
  ),
  values: arranges(['heldMap'], (map) => new List((bare(map) as Dict).sortedKeys().map((key) => member(map, key)))),
  pick: arranges(['heldMap', '...string'], (map, keys) => subset(map, (key) => keys.includes(key))),
  omit: arranges(['heldMap', '...string'], (map, keys) => subset(map, (key) => !keys.includes(key))),
  dig: arranges(['...held'], dig),
  ...withMustForms({
    merge: arranges(['heldMap', '...heldMap'], (target, sources) => mergeAll(target, sources, false)),
    mergeOverwrite: arranges(['heldMap', '...heldMap'], (target, sources) => mergeAll(target, sources, true)),
    deepCopy: {
      ...arranges(['held'], (held) => {
        if (isNil(bare(held))) throw wrongType('reflect: call of reflect.Value.Type on zero Value');
        return copyOf(held);
      }),
      walksContents: true,
    },
  }),
};

function subset(map: Held, isKept: (key: string) => boolean): Held {
  const kept = [...entriesOf(map)].filter(([key]) => isKept(key));
  return like(map, new Dict(new Map(kept.map(([key, item]) => [key, takenFrom(map, item)]))));
}

function dig(values: Held[]): Held {
  if (values.length < 3) throw new FunctionError('dig needs at least three arguments');
  const check = (value: Value, type: string) => {
    const actual = isNil(value) ? 'nil' : typeOf(value);
    if (actual !== type) throw wrongType(`interface conversion: ${ANY} is ${actual}, not ${type}`);
  };
  const fallback = values.at(-2);
  let found = values.at(-1);
  for (const key of values.slice(0, -2).map(bare)) {
    check(bare(found), ANY_MAP);
    check(key, 'string');
    const isThere = entriesOf(found).has(key as string);
    found = member(found, key as string);
    if (isThere) continue;
    return fallback instanceof Traced
      ? new Traced(fallback.value, chosen(fallback.origin, [originOf(found)]))
      : fallback;
  }
  return found;
}

function mergeAll(target: Held, sources: Held[], overwrites: boolean): Held {
  const result = (bare(target) as Dict).isNil && sources.length > 0 ? like(target, new Dict()) : target;
  for (const source of sources) merge(bare(result) as Dict, source, overwrites);
  return result;
}

/** Nested maps are not copied, so a later merge into the target changes the source's too. */
function merge(target: Dict, source: Held, overwrites: boolean): void {
  if (target.entries === entriesOf(source)) return;
  for (const [key, item] of entriesOf(source)) {
    const [ours, theirs] = [bare(target.entries.get(key)), bare(item)];
    if (ours instanceof Dict && theirs instanceof Dict && !ours.isNil) {
      merge(ours, takenFrom(source, item), overwrites);
      if (ours.entries.size > 0) continue;
    }
    if (overwrites || (!isNil(theirs) && !isTrue(ours))) target.entries.set(key, takenFrom(source, item));
  }
}

function copyOf(held: Held): Held {
  const value = bare(held);
  if (value instanceof List) {
    const { isNil, methods } = value;
    return like(held, Object.assign(new List(value.items.map(copyOf), value.type), { isNil, methods }));
  }
  if (!(value instanceof Dict)) return held;
  const copy = new Dict(new Map(), value.type, value.methods);
  copy.isNil = value.isNil;
  for (const [key, item] of value.entries) copy.entries.set(key, copyOf(item));
  return like(held, copy);
}
