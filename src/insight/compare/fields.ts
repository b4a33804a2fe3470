import { entriesByKey } from '../../engine/edit/tree.ts';
import type { FieldPath } from '../../engine/trace/step.ts';
import { compareBytes } from '../../engine/yaml/go-text.ts';
import { field, textOf, type Node, type Scalar, type Sequence } from '../../engine/yaml/node.ts';

/** A field that is on one side only, or has another value. A whole subtree on one side is one difference. */
export interface FieldDifference {
  readonly path: FieldPath;
  readonly left: Node | undefined;
  readonly right: Node | undefined;
}

export type SameText = (left: string, right: string) => boolean;

/** Compares two JSON trees, whatever the order of their keys. */
export function fieldDifferences(
  left: Node | undefined,
  right: Node | undefined,
  isSame: SameText,
  path: FieldPath = [],
): FieldDifference[] {
  if (left === right) return [];
  if (left?.kind === 'scalar' && right?.kind === 'scalar' && isSameScalar(left, right, isSame)) return [];
  if (left?.kind === 'sequence' && right?.kind === 'sequence') return itemDifferences(left, right, isSame, path);
  if (left?.kind !== 'mapping' || right?.kind !== 'mapping') return [{ path, left, right }];
  const [own, other] = [entriesByKey(left), entriesByKey(right)];
  const keys = [...new Set([...own.keys(), ...other.keys()])].toSorted(compareBytes);
  return keys.flatMap((key) => fieldDifferences(own.get(key)?.value, other.get(key)?.value, isSame, [...path, key]));
}

function isSameScalar(left: Scalar, right: Scalar, isSame: SameText): boolean {
  return (left.tag === '!!str') === (right.tag === '!!str') && isSame(left.value, right.value);
}

/** Items that all have names of their own are paired by those, so that one added item is one difference. */
function itemDifferences(left: Sequence, right: Sequence, isSame: SameText, path: FieldPath): FieldDifference[] {
  const [own, other] = [byName(left), byName(right)];
  if (!own || !other || ![...own.keys()].some((name) => other.has(name))) {
    const length = Math.max(left.items.length, right.items.length);
    return Array.from({ length }, (_, at) =>
      fieldDifferences(left.items[at], right.items[at], isSame, [...path, at]),
    ).flat();
  }
  const differences = [...new Set([...own.keys(), ...other.keys()])].flatMap((name) =>
    fieldDifferences(own.get(name), other.get(name), isSame, [...path, `[name=${name}]`]),
  );
  const order = (names: Map<string, Node>, rest: Map<string, Node>): string =>
    JSON.stringify([...names.keys()].filter((name) => rest.has(name)));
  return order(own, other) === order(other, own) ? differences : [{ path, left, right }];
}

function byName({ items }: Sequence): Map<string, Node> | undefined {
  const named = new Map(items.map((item) => [textOf(field(item, 'name')), item]));
  return named.size === items.length && !named.has('') ? named : undefined;
}
