import { getOrCreate } from '../../base/index.ts';
import type { Resource } from '../../model/index.ts';

/** Something that selectors ask about, such as one label. */
export interface Attribute {
  /** Equal for attributes that give the same values. */
  readonly id: string;
  /** Undefined for a resource that every search must find, such as one that makes the selector fail. */
  valuesOf(resource: Resource): readonly string[] | undefined;
}

interface Indexed {
  readonly position: number;
  readonly resource: Resource;
  readonly isRemoved: boolean;
}

interface Index<Slot> {
  readonly byValue: Map<string | undefined, Set<Slot>>;
  /** How much of the log it has taken in. */
  read: number;
}

/** Finds slots by any attribute. An index is made when it is first needed and only grows, so it gives candidates. */
export class SlotIndex<Slot extends Indexed> {
  readonly #slots: readonly Slot[];
  readonly #indexes = new Map<string, Index<Slot>>();
  /** The slots that were added or changed since the first index was made. */
  readonly #log: Slot[] = [];

  constructor(slots: readonly Slot[]) {
    this.#slots = slots;
  }

  update(slot: Slot): void {
    if (this.#indexes.size > 0) this.#log.push(slot);
  }

  /** The slots that may have one of these values, in order. */
  find(attribute: Attribute, values: readonly string[]): Slot[] {
    const found = new Set(this.#groups(attribute, values).flatMap((group) => [...group]));
    return [...found].filter(({ isRemoved }) => !isRemoved).toSorted((left, right) => left.position - right.position);
  }

  /** At least as many as `find` gives, without the cost of listing them. */
  count(attribute: Attribute, values: readonly string[]): number {
    return this.#groups(attribute, values).reduce((sum, { size }) => sum + size, 0);
  }

  #groups(attribute: Attribute, values: readonly string[]): ReadonlySet<Slot>[] {
    const known = this.#indexes.get(attribute.id);
    const index = known ?? { byValue: new Map<string | undefined, Set<Slot>>(), read: 0 };
    const unread = known ? this.#log.slice(index.read) : this.#slots;
    for (const slot of unread) {
      for (const value of attribute.valuesOf(slot.resource) ?? [undefined])
        getOrCreate(index.byValue, value, () => new Set()).add(slot);
    }
    index.read = this.#log.length;
    this.#indexes.set(attribute.id, index);
    return [...values, undefined].flatMap((value) => index.byValue.get(value) ?? []);
  }
}
