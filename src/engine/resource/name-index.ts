import { getOrCreate, shortSort } from '../../base/index.ts';
import { namespaceOrDefault, NO_NAMESPACE, type ResourceId } from '../../model/index.ts';

interface Indexed {
  readonly position: number;
  readonly isRemoved: boolean;
}

/** Most layers look up only a few names. Under many layers, it costs far more to index every earlier name. */
const SEARCHES_WITHOUT_INDEX = 4;
const LONG_HISTORY = 8;

/**
 * Finds items by name, then by namespace. It only grows, so it gives candidates, which the caller checks.
 * It updates itself only when it is searched, because most names change again before that.
 */
export class NameIndex<Item extends Indexed> {
  readonly #idsOf: (item: Item) => readonly ResourceId[];
  readonly #byName = new Map<string, Map<string, Item[]>>();
  readonly #pending = new Set<Item>();
  readonly #hasName: (item: Item, name: string) => boolean;
  #searches = 0;

  constructor(idsOf: (item: Item) => readonly ResourceId[], hasName: (item: Item, name: string) => boolean) {
    this.#idsOf = idsOf;
    this.#hasName = hasName;
  }

  /** Takes note of an item that is new or has a new identity. */
  update(item: Item): void {
    this.#pending.add(item);
  }

  /** In order of position. A cluster-scoped resource is found by its name alone, whatever its namespace says. */
  find(name: string, namespace: string, isWanted: (item: Item) => boolean): Item[] {
    if (this.#isLongHistory() && ++this.#searches <= SEARCHES_WITHOUT_INDEX)
      return [...this.#pending].filter((item) => this.#hasName(item, name) && !item.isRemoved && isWanted(item));
    if (this.#pending.size > 0) this.#catchUp();
    const byNamespace = this.#byName.get(name);
    if (!byNamespace) return [];
    const items = namespace === NO_NAMESPACE ? inAnyNamespace(byNamespace) : byNamespace.get(namespace);
    const present = items?.filter((item) => !item.isRemoved && isWanted(item)) ?? [];
    return present.length > 1 ? shortSort(present, (left, right) => left.position - right.position) : present;
  }

  #isLongHistory(): boolean {
    const [first] = this.#pending;
    return this.#byName.size === 0 && first !== undefined && this.#idsOf(first).length > LONG_HISTORY;
  }

  #catchUp(): void {
    for (const item of this.#pending) {
      for (const id of this.#idsOf(item)) {
        const byNamespace = getOrCreate(this.#byName, id.name, () => new Map<string, Item[]>());
        const items = byNamespace.get(namespaceOrDefault(id));
        if (!items) byNamespace.set(namespaceOrDefault(id), [item]);
        else if (!items.includes(item)) items.push(item);
      }
    }
    this.#pending.clear();
  }
}

function inAnyNamespace<Item>(byNamespace: ReadonlyMap<string, Item[]>): Item[] | undefined {
  return byNamespace.size === 1 ? byNamespace.values().next().value : [...new Set([...byNamespace.values()].flat())];
}
