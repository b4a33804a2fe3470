// Merges a list by its merge keys. For well-formed lists the rule is simple: the patch's items come first, each
// merged with the item of the same key, then the rest. The details below decide what happens to items that lack a key
// or share one.
import { groupBy } from '../../../base/index.ts';
import { valueOf } from '../../../model/index.ts';
import { field, isEmpty, isNull, textOf, withoutKey, type Node } from '../../../yaml/index.ts';
import { expectKind } from '../../resource/set-field.ts';
import { directiveIn, isBlank } from './directive.ts';
import { ItemList, type Identity } from './item-list.ts';

export interface ListMerge {
  readonly keys: readonly string[];
  /** Undefined to delete the item. */
  mergeItem(existing: Node | undefined, patch: Node | undefined, index: number): Node | undefined;
  /** Called for each item that the resource loses, with the patch's item if that asked for the removal. */
  onRemoved(item: Node, index: number, patch: Node | undefined): void;
}

/** Where a patch adds a list, kustomize merges that list with itself: then `patchItems` is `items`. */
export function mergeList(items: readonly Node[], patchItems: readonly Node[], merge: ListMerge): Node[] {
  const [key = ''] = merge.keys;
  const isNew = items === patchItems;
  const existing = new ItemList(key, items);
  const incoming = isNew ? existing : new ItemList(key, patchItems);
  const identities = identitiesOf([...patchItems, ...items], merge.keys);
  const merged = new ItemList(key);
  const reportRemoved = (removed: readonly [number, Node][], patch: Node | undefined): void => {
    for (const [index, item] of isNew ? [] : removed) if (!isEmpty(item)) merge.onRemoved(item, index, patch);
  };

  for (const identity of identities) {
    const [at, patchAt] = [existing.find(identity), incoming.find(identity)];
    const [old, patch] = [existing.at(at), incoming.at(patchAt)];
    const result = merge.mergeItem(old, patch, at);
    if (!isNew && patch?.kind === 'mapping' && directiveIn(patch)) incoming.set(patchAt, withoutKey(patch, '$patch'));
    if (!result || isBlank(result)) {
      reportRemoved(existing.put(undefined, identity), patch);
      continue;
    }
    // The resource's item wins in the end, so `$patch: replace` on an item that exists does nothing.
    if (old && (isNew || directiveIn(patch) !== 'replace')) existing.set(at, result);
    merged.put(result, identity);
  }

  const keys = identities[0]?.map(([each]) => each);
  if (!keys) return existing.items();
  for (const item of existing.items()) putExisting(merged, item, keys);
  const kept = new Set(merged.items());
  reportRemoved(
    existing.entries().filter(([, item]) => !kept.has(item)),
    undefined,
  );
  return merged.items();
}

/** Whether a list has one merge key, and each item a value for it that no other has. */
export function hasOwnKeys(items: readonly Node[], keys: readonly string[]): boolean {
  const [key] = keys;
  if (!key || keys.length > 1) return false;
  const values = new Set(items.map((item) => valueOf(field(item, key))));
  return values.size === items.length && !values.has('') && !items.some(isNull);
}

/** The distinct identities, over those keys that any item has. */
function identitiesOf(items: readonly Node[], keys: readonly string[]): Identity[] {
  if (keys.length === 0) return [...new Set(items.map(textOf))].map((value) => [['', value]]);
  const rows = items.map((item) => keys.map((key) => valueOf(field(item, key))));
  const distinct = [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
  if (keys.length > 1) completeRows(distinct);
  const isUsed = keys.map((_, column) => distinct.some((row) => row[column] !== ''));
  const anyUsed = isUsed.includes(true);
  return distinct.map((row) =>
    keys.flatMap((key, column) => (isUsed[column] || !anyUsed ? [[key, row[column] ?? ''] as const] : [])),
  );
}

/** A port without `protocol` borrows it from one with the same number. It then matches only an item that has both. */
function completeRows(rows: string[][]): void {
  // Rows with different first values never agree.
  const isAnyBlank = rows.some(([first]) => first === '');
  for (const group of groupBy(rows.keys(), (index) => isAnyBlank || rows[index]![0])) {
    for (const index of group) {
      const row = rows[index]!;
      for (const otherIndex of group) {
        const other = rows[otherIndex]!;
        const agrees = row.every((value, column) => value === other[column] || value === '' || other[column] === '');
        if (!agrees || !row.some((value, column) => value === other[column])) continue;
        rows[index] = rows[otherIndex] = row.map((value, column) => value || (other[column] ?? ''));
      }
    }
  }
}

/** With several keys an existing item moves to the end; with one it takes the place of its merged self. */
function putExisting(merged: ItemList, item: Node, keys: readonly string[]): void {
  if (keys[0] === '') return void merged.put(item, [['', textOf(item)]]);
  const values = keys.flatMap((key) => field(expectKind(item, 'mapping'), key) ?? []).map(textOf);
  // kustomize adds the item once for each key it lacks, and pairs the values that are there with the first keys.
  for (let count = values.length; count < keys.length; count++) merged.add(item);
  const identity = values.map((value, column) => [keys[column] ?? '', value] as const);
  if (keys.length > 1) merged.put(undefined, identity);
  merged.put(item, identity);
}
