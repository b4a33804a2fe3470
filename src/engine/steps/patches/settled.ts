// A merge walks all of a resource, for its side effects. A part is settled once a walk has left it as it was. The next
// patch skips such parts, so many small patches on one large resource cost no more than one large patch.
import { memoize } from '../../../base/index.ts';
import { valueOf } from '../../../model/index.ts';
import { field, type Node, type Sequence } from '../../../yaml/index.ts';
import type { FieldSchema } from '../../resource/schema/catalogue.ts';
import type { SchemaState } from '../../resource/schema/schemas.ts';
import { hasOwnKeys } from './merge-list.ts';

/** With fewer children, or fewer nodes in all, a collection is quicker to walk again than to remember. */
export const WORTH_REMEMBERING = { children: 32, nodes: 200 };

export type Settled = { readonly schema: FieldSchema | undefined } & (
  | { readonly part: 'all' }
  | { readonly part: 'fields'; readonly except: readonly string[] }
  /** Each item has a merge key of its own. `values` are those keys, and the items from `start` on are settled. */
  | { readonly part: 'items'; readonly values: readonly string[]; readonly start: number }
);

/** A state belongs to builds with the same flags and schemas, and a walk depends on both. */
export const settledWith = memoize((_: SchemaState) => new WeakMap<Node, Settled>());

/** A list, split into the items that a merge must look at, and the rest. A merged list has the rest at its end. */
export interface SplitList {
  readonly open: readonly Node[];
  /** Where each open item is in the list. */
  readonly positionOf: (index: number) => number;
  readonly rest: readonly Node[];
  readonly restValues: readonly string[];
}

export function splitList(
  list: Sequence,
  settled: Settled | undefined,
  patchItems: readonly Node[],
  keys: readonly string[],
): SplitList {
  if (settled?.part !== 'items' || !hasOwnKeys(patchItems, keys))
    return { open: list.items, positionOf: (index) => index, rest: [], restValues: [] };
  const { values, start } = settled;
  const named = new Set(patchItems.map((item) => valueOf(field(item, keys[0]!))));
  const positions = [...values.slice(0, start).keys()];
  for (let at = start; named.size > 0 && at < values.length; at++) if (named.has(values[at]!)) positions.push(at);
  const taken = new Set(positions.slice(start));
  const others = <Item>(all: readonly Item[]): Item[] =>
    taken.size === 0 ? all.slice(start) : all.filter((_, at) => at >= start && !taken.has(at));
  return {
    open: positions.map((at) => list.items[at]!),
    positionOf: (index) => positions[index] ?? index,
    rest: others(list.items),
    restValues: others(values),
  };
}

/** What is settled of a merged list. `merged` are its items before the rest, and `unchanged` those that a walk left. */
export function settledItems(
  merged: readonly Node[],
  unchanged: ReadonlySet<Node | undefined>,
  { restValues }: SplitList,
  schema: FieldSchema,
): Settled | undefined {
  const keys = schema.mergeKeys ?? [];
  if (merged.length + restValues.length < WORTH_REMEMBERING.children || !hasOwnKeys(merged, keys)) return undefined;
  const values = merged.map((item) => valueOf(field(item, keys[0]!))).concat(restValues);
  return { schema, part: 'items', values, start: merged.findLastIndex((item) => !unchanged.has(item)) + 1 };
}
