// Where a part of the output differs from what is wanted of it.
import type { FieldPath } from '../../model/index.ts';
import { entriesByKey, field, textOf, type Node, type Sequence } from '../../yaml/index.ts';
import { isSameButForHash } from './hashes.ts';
import { holds, isAlike, likeness, pairBest } from './likeness.ts';
import { itemKeyOf } from './paths.ts';

export interface Difference {
  /** `order`: both are lists, and the items that both have come in another order. */
  readonly kind: 'value' | 'missing' | 'unwanted' | 'order';
  /** In the output. For a missing list item, the last index is where it would go. */
  readonly path: FieldPath;
  readonly wanted: Node | undefined;
  readonly actual: Node | undefined;
}

/** If `isWhole`, what `wanted` does not name is unwanted. A whole subtree on one side is one difference. */
export function differences(
  actual: Node | undefined,
  wanted: Node | undefined,
  isWhole: boolean,
  path: FieldPath = [],
): Difference[] {
  if (!wanted) return isWhole && actual ? [{ kind: 'unwanted', path, wanted, actual }] : [];
  if (!actual) return [{ kind: 'missing', path, wanted, actual }];
  if (actual.kind === 'sequence' && wanted.kind === 'sequence') return itemDifferences(actual, wanted, isWhole, path);
  if (actual.kind !== 'mapping' || wanted.kind !== 'mapping')
    return holds(actual, wanted) ? [] : [{ kind: 'value', path, wanted, actual }];
  const [present, asked] = [entriesByKey(actual), entriesByKey(wanted)];
  return [...new Set([...asked.keys(), ...present.keys()])].flatMap((key) =>
    differences(present.get(key)?.value, asked.get(key)?.value, isWhole, [...path, key]),
  );
}

function itemDifferences(actual: Sequence, wanted: Sequence, isWhole: boolean, path: FieldPath): Difference[] {
  if (holds(actual, wanted) && (!isWhole || holds(wanted, actual))) return [];
  const partners = pairItems(actual.items, wanted.items, isWhole);
  let next = 0;
  const found = wanted.items.flatMap((item, at) => {
    const index = partners.get(at);
    if (index === undefined) return differences(undefined, item, isWhole, [...path, next]);
    next = index + 1;
    return differences(actual.items[index], item, isWhole, [...path, index]);
  });
  const order = wanted.items.flatMap((_, at) => partners.get(at) ?? []);
  const paired = new Set(order);
  return [
    ...found,
    ...actual.items.flatMap((item, at) => (paired.has(at) ? [] : differences(item, undefined, isWhole, [...path, at]))),
    ...(isRising(order) ? [] : [{ kind: 'order', path, wanted, actual } as const]),
  ];
}

export function isRising(numbers: readonly number[]): boolean {
  return numbers.every((number, at) => at === 0 || numbers[at - 1]! < number);
}

/** For the index of each wanted item, that of the item in the output that stands for it. */
export function pairItems(actual: readonly Node[], wanted: readonly Node[], isWhole: boolean): Map<number, number> {
  const partners = new Map<number, number>();
  const pairBy = (score: (wanted: Node, actual: Node, isSamePosition: boolean) => number | boolean): void =>
    pairBest(partners, [...wanted.keys()], [...actual.keys()], (one, other) =>
      Number(score(wanted[one]!, actual[other]!, one === other && actual.length === wanted.length)),
    );
  pairBy((one, other) => holds(other, one) && (holds(one, other) ? 2 : 1));
  pairBy((one, other) => hasName(one, other, isSameButForHash) && 1 + likeness(other, one));
  pairBy((one, other, isSamePosition) => {
    if (one.kind !== other.kind) return false;
    const shared = likeness(other, one);
    if (hasName(one, other, isAlike) && (isWhole || isSamePosition || shared > 0 || one.kind === 'scalar'))
      return 1 + shared;
    if (isWhole) return shared + Number(isSamePosition) / 2;
    // In a partial list, an item with another name is more likely one to add than one to change.
    if (one.kind === 'scalar')
      return isSamePosition && (!one.value.startsWith('-') || one.value.endsWith(`=${textOf(other)}`));
    const key = itemKeyOf(one);
    const isNamed = key === 'name' || (key !== undefined && actual.length > 1);
    return isNamed ? isSamePosition && shared >= 0.5 : shared + 0.1;
  });
  return partners;
}

/** A mapping is named by its key, an argument such as `--port=80` by its flag, and other text by itself. */
function hasName(wanted: Node, actual: Node, isSame: (left: string, right: string) => boolean): boolean {
  if (wanted.kind === 'scalar' && actual.kind === 'scalar') {
    const [one = '', other = ''] = [wanted, actual].map(({ value }) => value.split('=', 1)[0]);
    return isSame(one, other);
  }
  const key = itemKeyOf(wanted);
  return key !== undefined && isSame(textOf(field(wanted, key)), textOf(field(actual, key)));
}
