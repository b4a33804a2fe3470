// The items of a list while it is merged. They are indexed by their first merge key, so a merge is linear.
import { getOrCreate } from '../../../base/index.ts';
import { field, isNull, textOf, type Node } from '../../../yaml/index.ts';
import { expectKind } from '../../resource/set-field.ts';
import { isBlank } from './directive.ts';

/** The values of the merge keys in an item; empty where it lacks one. A list of scalars has the one key "". */
export type Identity = readonly (readonly [key: string, value: string])[];

/** An item keeps its position when others are removed. */
export class ItemList {
  readonly #key: string;
  readonly #items: (Node | undefined)[] = [];
  /** Candidates only: the item at a position may have been removed or replaced since. */
  readonly #positionsByValue = new Map<string, number[]>();
  /** In a list of scalars, the items that are none. Every search meets them. */
  readonly #misfits: number[] = [];
  #blanks: number[] = [];

  constructor(key: string, items: readonly Node[] = []) {
    this.#key = key;
    for (const item of items) this.add(item);
  }

  items(): Node[] {
    return this.#items.filter((item) => item !== undefined);
  }

  entries(): [position: number, item: Node][] {
    return this.#items.flatMap((item, position) => (item ? [[position, item]] : []));
  }

  at(position: number): Node | undefined {
    return this.#items[position];
  }

  add(item: Node): void {
    this.set(this.#items.length, item);
  }

  set(position: number, item: Node): void {
    this.#items[position] = item;
    if (isBlank(item)) this.#blanks.push(position);
    const isMisfit = this.#key === '' && item.kind !== 'scalar';
    const positions = isMisfit
      ? this.#misfits
      : getOrCreate(this.#positionsByValue, textOf(valueIn(item, this.#key)), () => []);
    if (!positions.includes(position)) positions.push(position);
  }

  /** The position of the first item that has the values which the identity gives, or -1. */
  find(identity: Identity): number {
    const given = identity.filter(([, value]) => value !== '');
    const compared = given.length > 0 ? given : identity;
    const isIt = (item: Node | undefined): boolean =>
      item !== undefined &&
      compared.every(([key, value]) => {
        const node = valueIn(item, key);
        return node !== undefined && textOf(node) === value;
      });
    return this.#candidates(compared).find((position) => isIt(this.#items[position])) ?? -1;
  }

  /**
   * Replaces each item with this identity, or adds the item at the end. Without an item, removes them. Gives the items
   * that it took out, by position.
   */
  put(item: Node | undefined, identity: Identity): [position: number, item: Node][] {
    const taken: [number, Node][] = [];
    const take = (position: number, isTaken: (old: Node) => boolean): boolean => {
      const old = this.#items[position];
      if (!old || !isTaken(old)) return false;
      taken.push([position, old]);
      this.#items[position] = undefined;
      return true;
    };
    for (const position of this.#blanks) take(position, isBlank);
    this.#blanks = [];
    const matches = this.#candidates(identity).filter((position) =>
      take(position, (old) => identity.length === 0 || hasIdentity(old, identity)),
    );
    // An item with none of the merge keys removes all items before it.
    const places = identity.length === 0 ? [] : matches;
    if (item) for (const position of places) this.set(position, item);
    if (item && places.length === 0 && !isNull(item)) this.add(item);
    return taken;
  }

  #candidates([[key, value] = ['', '']]: Identity): number[] {
    if (key !== this.#key || value === '') return [...this.#items.keys()];
    return [...(this.#positionsByValue.get(value) ?? []), ...this.#misfits].toSorted((left, right) => left - right);
  }
}

function valueIn(item: Node, key: string): Node | undefined {
  return key === '' ? item : field(item, key);
}

/** Here an empty value matches any item that has the key. */
function hasIdentity(item: Node, identity: Identity): boolean {
  if (item.kind !== 'mapping' && identity[0]?.[0] && identity[0][1]) return false;
  return identity.every(([key, value]) => {
    if (key === '') return expectKind(item, 'scalar')?.value === value;
    const node = field(expectKind(item, 'mapping'), key);
    return node !== undefined && (value === '' || textOf(node) === value);
  });
}
