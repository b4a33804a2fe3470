// Finds the resource that a name in a reference once belonged to.
import { getOrCreate, shortSort } from '../../../base/index.ts';
import {
  namespaceOrDefault,
  NO_NAMESPACE,
  selectsGvk,
  type BuildAnnotations,
  type Gvk,
  type Resource,
  type ResourceId,
} from '../../../model/index.ts';
import { previousIds } from '../../resource/resource.ts';
import type { ResourceSet } from '../../resource/resource-set.ts';

export interface Candidate {
  readonly resource: Resource;
  readonly position: number;
  readonly previous: readonly ResourceId[];
  /** Effective namespaces, now and at first. */
  readonly namespace: string;
  readonly originalNamespace: string;
}

/** The namespaces that a referrer can see into. Undefined for a cluster-scoped one, which sees them all. */
export type Reach =
  | { readonly own: string; readonly ofSubjects: ReadonlySet<string>; readonly searched: ReadonlySet<string> }
  | undefined;

export function reachInto(own: string, ofSubjects: readonly string[]): Reach {
  const searched = new Set([own, NO_NAMESPACE, ...ofSubjects.map((each) => each || 'default')]);
  return { own, ofSubjects: new Set(ofSubjects), searched };
}

/** The resources by their earlier names. One that was never renamed or moved needs no reference changed. */
export class Referrals {
  readonly #byName = new Map<string, Map<string, Candidate[]>>();
  /** For each first namespace, one resource from it for each namespace that they are in now. */
  readonly #byOriginalNamespace = new Map<string, Map<string, Candidate>>();
  #namespaces: string | undefined;

  constructor(resources: ResourceSet) {
    for (const [position, resource] of resources.resources().entries()) {
      const previous = previousIds(resource);
      const namespace = resources.effectiveNamespace(resource.id);
      const originalNamespace = previous[0] ? namespaceOrDefault(previous[0]) : namespace;
      const candidate = { resource, position, previous, namespace, originalNamespace };
      getOrCreate(this.#byOriginalNamespace, originalNamespace, () => new Map()).set(
        `${namespace} ${resource.id.namespace}`,
        candidate,
      );
      for (const name of new Set(previous.map((id) => id.name))) {
        const byNamespace = getOrCreate(this.#byName, name, () => new Map<string, Candidate[]>());
        getOrCreate(byNamespace, namespace, () => []).push(candidate);
      }
    }
  }

  /** All that `find` can read for a name. The name "" also stands for what it reads for any name. */
  inputsFor(name: string): unknown[] {
    const inputs: unknown[] = [];
    this.#byName.get(name)?.forEach((candidates, namespace) => {
      for (const { resource } of candidates) inputs.push(resource, namespace);
    });
    if (name === '')
      inputs.push(
        (this.#namespaces ??= JSON.stringify(
          [...this.#byOriginalNamespace].map(([first, later]) => [first, ...later.keys()]),
        )),
      );
    return inputs;
  }

  /**
   * A namespace in a reference is matched against first namespaces if a visible resource started there. Otherwise it is
   * matched against present ones.
   */
  find(name: string, target: Gvk, reach: Reach, namespace: string | undefined): Candidate[] {
    const byNamespace = this.#byName.get(name);
    if (!byNamespace) return [];
    const reached: Candidate[] = [];
    for (const each of reach?.searched ?? byNamespace.keys()) {
      byNamespace
        .get(each)
        ?.forEach((candidate) => hasBeen(candidate, target) && isInReach(candidate, reach) && reached.push(candidate));
    }
    const named = shortSort(reached, (left, right) => left.position - right.position);
    if (namespace === undefined) return named;
    const isOriginal = [...(this.#byOriginalNamespace.get(namespace)?.values() ?? [])].some((candidate) =>
      isInReach(candidate, reach),
    );
    return named.filter((candidate) => (isOriginal ? candidate.originalNamespace : candidate.namespace) === namespace);
  }
}

export function hasBeen({ previous }: Candidate, gvk: Gvk): boolean {
  for (let index = 0; index < previous.length; index++) if (selectsGvk(gvk, previous[index] as Gvk)) return true;
  return false;
}

function isInReach({ namespace, resource }: Candidate, reach: Reach): boolean {
  return !reach || namespace === reach.own || namespace === NO_NAMESPACE || reach.ofSubjects.has(resource.id.namespace);
}

/** Whether two resources came through the same last prefixes and suffixes, and so probably the same overlays. */
export function haveSameAffixes(left: BuildAnnotations, right: BuildAnnotations, isEmptyEnough: boolean): boolean {
  return (['prefixes', 'suffixes'] as const).every((list) => {
    const shared = Math.min(left[list].length, right[list].length);
    if (shared === 0) return isEmptyEnough || left[list].length === right[list].length;
    return left[list].slice(-shared).join() === right[list].slice(-shared).join();
  });
}
