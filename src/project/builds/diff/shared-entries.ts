import { getOrCreate, groupBy } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import type { Resource, ResourceId } from '../../../model/index.ts';

/** One thing that is said of some resources in some builds. */
export interface SharedEntry<Entry> {
  readonly entry: Entry;
  readonly resources: string[];
  readonly builds: string[];
}

interface Sighting<Entry> {
  readonly entry: Entry;
  readonly key: string;
  readonly writtenName: string;
  readonly names: Set<string>;
  readonly builds: Set<string>;
}

/** Gathers what each build has to say, so that what is the same for several builds or resources is said once. */
export class SharedEntries<Entry> {
  readonly #entries = new Map<string, Entry>();
  readonly #sightings = new Map<string, Sighting<Entry>>();

  /** Entries with an equal `identity` are the same, and only the first is made. It can hold a secret. */
  add(build: string, resource: Resource | undefined, identity: unknown, make: () => Entry): void {
    const key = JSON.stringify(identity);
    const writtenName = resource ? resourceName(firstState(resource).id) : '';
    const { names, builds } = getOrCreate(this.#sightings, `${writtenName}\n${key}`, () => {
      const entry = getOrCreate(this.#entries, key, make);
      return { entry, key, writtenName, names: new Set<string>(), builds: new Set<string>() };
    });
    if (resource) names.add(resourceName(resource.id));
    builds.add(build);
  }

  list(): SharedEntry<Entry>[] {
    return groupBy(this.#sightings.values(), ({ key, builds }) => [key, ...builds].join('\n')).map((same) => ({
      entry: same[0].entry,
      resources: same.flatMap(({ names, builds, writtenName }) =>
        names.size > 1 && builds.size > 1 ? writtenName : [...names],
      ),
      builds: [...same[0].builds],
    }));
  }
}

export function resourceName({ kind, namespace, name }: ResourceId): string {
  return `${kind} ${namespace === '' ? '' : `${namespace}/`}${name}`;
}
