// Functions of lists. Only `sortAlpha` changes its argument.
import { toInteger, toText, toTexts } from '../data/convert.ts';
import { arranges, computes, withMustForms, type Functions } from '../data/define.ts';
import {
  ANY_LIST,
  bare,
  isDeepEqual,
  isNil,
  isTrue,
  itemsOf,
  kindOf,
  List,
  nilIfEmpty,
  strings,
} from '../data/value.ts';
import { takenFrom, Traced, type Held } from '../data/value.ts';
import { checkLimit, FunctionError } from '../failure.ts';
import { wrongType } from './builtins.ts';

const NIL_POINTER = 'runtime error: invalid memory address or nil pointer dereference';

/** `action` is the function's own words in its error, such as "find first on". */
function itemsFor(action: string, list: Held): readonly Held[] {
  const value = bare(list);
  const items = itemsOf(value);
  if (!items) throw wrongType(isNil(value) ? NIL_POINTER : `Cannot ${action} type ${kindOf(value)}`);
  return list instanceof Traced ? items.map((item) => takenFrom(list, item)) : items;
}

const unlessEmpty = (items: readonly Held[], pick: () => Held): Held => (items.length === 0 ? undefined : pick());

const list = arranges(['...held'], (items) => new List(items));
const append = arranges(['held', 'held'], (items, item) => new List([...itemsFor('push on', items), item]));

export const LISTS: Functions = {
  list,
  tuple: list,
  concat: arranges(['...held'], (lists) => nilIfEmpty(new List(lists.flatMap((items) => itemsFor('concat', items))))),
  toStrings: computes(['any'], (value) => strings(toTexts(value))),
  sortAlpha: computes(['any'], (value) => {
    const texts = itemsOf(value) ? toTexts(value) : [toText(value)];
    const keyed = texts.map((held) => ({ held, text: bare(held) as string }));
    keyed.sort((left, right) => (left.text < right.text ? -1 : Number(left.text > right.text)));
    const sorted = strings(keyed.map(({ held }) => held));
    // A list that is of strings already is sorted in place.
    return value instanceof List && value.type === sorted.type ? Object.assign(value, sorted) : sorted;
  }),
  until: computes(['int'], (count) => integers(0, count, count < 0 ? -1 : 1)),
  untilStep: computes(['int', 'int', 'int'], integers),
  seq: computes(['...int'], (bounds) => {
    const [start = 1, end = 0] = bounds.length === 1 ? [1, ...bounds] : [bounds[0], bounds.at(-1)];
    const direction = end < start ? -1 : 1;
    const step = bounds.length === 3 ? (bounds[1] ?? 0) : direction;
    if (bounds.length === 0 || bounds.length > 3) return '';
    return (integers(start, end + direction, step).items as bigint[]).join(' ');
  }),
  ...withMustForms({
    append,
    push: append,
    prepend: arranges(['held', 'held'], (items, item) => new List([item, ...itemsFor('prepend on', items)])),
    first: arranges(['held'], (items) => itemsFor('find first on', items)[0]),
    last: arranges(['held'], (items) => itemsFor('find last on', items).at(-1)),
    rest: arranges(['held'], (held) => {
      const items = itemsFor('find rest on', held);
      return items.length === 0 ? nilIfEmpty(new List([])) : new List(items.slice(1));
    }),
    initial: arranges(['held'], (held) => {
      const items = itemsFor('find initial on', held);
      return items.length === 0 ? nilIfEmpty(new List([])) : new List(items.slice(0, -1));
    }),
    reverse: arranges(['held'], (items) => new List(itemsFor('find reverse on', items).toReversed())),
    compact: arranges(
      ['held'],
      (items) => new List(itemsFor('compact on', items).filter((item) => isTrue(bare(item)))),
    ),
    uniq: computes(['held'], (items) => new List(distinct(itemsFor('find uniq on', items)))),
    without: computes(['held', '...any'], (items, unwanted) => {
      const isWanted = (item: Held) => !unwanted.some((other) => isDeepEqual(item, other));
      return new List(itemsFor('find without on', items).filter(isWanted));
    }),
    has: computes(['any', 'any'], (needle, items) => {
      return !isNil(items) && itemsFor('find has on', items).some((item) => isDeepEqual(item, needle));
    }),
    slice: arranges(['held', '...any'], (held, bounds) => {
      const items = itemsFor('slice', held);
      const [start = 0, end = items.length] = bounds.map((bound) => Number(toInteger(bound)));
      return unlessEmpty(items, () => {
        if (start < 0 || end < start || end > items.length) {
          throw new FunctionError('reflect.Value.Slice: slice index out of bounds');
        }
        return new List(items.slice(start, end), (bare(held) as List).type);
      });
    }),
    chunk: arranges(['int', 'held'], (size, held) => {
      const items = itemsFor('chunk', held);
      if (size < 1) throw new FunctionError('runtime error: makeslice: len out of range');
      const chunks = { length: Math.ceil(items.length / size) };
      return new List(
        Array.from(chunks, (_, at) => new List(items.slice(at * size, (at + 1) * size))),
        `[]${ANY_LIST}`,
      );
    }),
  }),
};

function distinct(items: readonly Held[]): Held[] {
  const [scalars, others] = [new Set<unknown>(), [] as Held[]];
  return items.filter((item) => {
    const value = bare(item) ?? null;
    if (typeof value !== 'object') return scalars.size < scalars.add(value).size;
    return !others.some((other) => isDeepEqual(other, value)) && others.push(value) > 0;
  });
}

function integers(start: number, stop: number, step: number): List {
  const length = step === 0 ? 0 : Math.max(0, Math.ceil((stop - start) / step));
  checkLimit('templateItems', length);
  return new List(
    Array.from({ length }, (_, at) => BigInt(start + at * step)),
    '[]int',
  );
}
