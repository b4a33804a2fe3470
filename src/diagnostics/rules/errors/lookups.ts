// Several errors say the same thing: an entry names a resource, and no resource has that identity.
import { statesOf, type Edit } from '../../../analysis/index.ts';
import { listed, quoted } from '../../../base/index.ts';
import { gvkOfVar, type ErrorCause } from '../../../engine/index.ts';
import { apiVersionOf, gvkOf, namespaceOrDefault, type Resource, type ResourceId } from '../../../model/index.ts';
import { field, setField, settingOf, textOf, writtenAt, type Node } from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { setNamespace } from './resource-lookup.ts';

export type IdPart = 'apiVersion' | 'kind' | 'name' | 'namespace';

export interface Lookup {
  /** Such as "patch". */
  readonly by: string;
  readonly id: ResourceId;
  /** The parts that must match, each with the mapping in which it is written. A generator's kind is in none. */
  readonly parts: Partial<Record<IdPart, Node | undefined>>;
}

export function lookupOf(cause: ErrorCause): Lookup | undefined {
  const blank = { group: '', version: '', kind: '', namespace: '' };
  switch (cause.code) {
    case 'patch-target-missing':
      return patchLookup(cause.id, cause.patch);
    case 'merge-target-missing': {
      const holder = field(cause.generator, 'metadata') ?? cause.generator;
      return { by: 'generator', id: cause.id, parts: { kind: undefined, name: holder, namespace: holder } };
    }
    case 'replacement-source-missing': {
      const { source } = cause;
      const id = { ...gvkOf(source), name: source.name.value, namespace: source.namespace.value };
      return { by: 'replacement', id, parts: givenParts(source.node) };
    }
    case 'var-source-missing': {
      const { objref } = cause.variable;
      const id = { ...gvkOfVar(cause.variable), name: textOf(objref?.name), namespace: textOf(objref?.namespace) };
      return objref && { by: 'var', id, parts: { ...givenParts(objref.node), apiVersion: objref.node } };
    }
    case 'replicas-target-missing':
      return {
        by: 'entry of `replicas`',
        id: { ...blank, name: cause.name },
        parts: { name: writtenAt(cause)?.parent?.node },
      };
    default:
      return undefined;
  }
}

export function patchLookup(id: ResourceId, patch: Node): Lookup {
  const metadata = field(patch, 'metadata');
  return { by: 'patch', id, parts: { apiVersion: patch, kind: patch, name: metadata, namespace: metadata } };
}

function givenParts(holder: Node): Lookup['parts'] {
  const given = (['kind', 'name', 'namespace'] as const).filter((part) => textOf(settingOf(holder, part)?.value));
  return Object.fromEntries(given.map((part) => [part, holder]));
}

export function partOf(id: ResourceId, part: IdPart): string {
  return part === 'apiVersion' ? apiVersionOf(id) : id[part];
}

/** The parts in which an identity is not the one that is looked for. */
export function partsThatDiffer({ id: wanted, parts }: Lookup, id: ResourceId): IdPart[] {
  return (Object.keys(parts) as IdPart[]).filter((part) =>
    part === 'namespace'
      ? namespaceOrDefault(id) !== namespaceOrDefault(wanted)
      : partOf(id, part) !== partOf(wanted, part),
  );
}

export interface NearMiss {
  readonly resource: Resource;
  /** Of the identities that it has had, the nearest. */
  readonly id: ResourceId;
  readonly parts: readonly IdPart[];
}

/** The resources that differ in one part. Another kind may have another `apiVersion` too. */
export function nearMisses(lookup: Lookup, resources: readonly Resource[]): NearMiss[] {
  return resources.flatMap((resource) => {
    const misses = statesOf(resource).map(({ id }) => ({ resource, id, parts: partsThatDiffer(lookup, id) }));
    const isNear = ({ parts }: NearMiss): boolean => parts.length === 1 || parts.join() === 'apiVersion,kind';
    const near = misses.filter(isNear);
    // A name is best given as its file has it, and all else as it is now.
    return (near[0]?.parts.includes('name') ? near.at(-1) : near[0]) ?? [];
  });
}

/** Makes the entry name another resource. */
export function retarget({ by, parts: holders }: Lookup, { id, parts }: Omit<NearMiss, 'resource'>): Proposal {
  const written = parts.filter((part) => partOf(id, part) !== '').map((part) => quoted(`${part}: ${partOf(id, part)}`));
  const editsOf = (part: IdPart): Edit[] =>
    part === 'namespace'
      ? setNamespace(holders[part], id.namespace)
      : setField(holders[part], part, partOf(id, part), 'kind');
  return {
    title: written.length > 0 ? `Give the ${by} ${listed(written)}` : `Remove the namespace from the ${by}`,
    edits: parts.every((part) => holders[part]) ? parts.flatMap(editsOf) : [],
  };
}

/** Where a part of the identity is written in the entry. */
export function writtenPart({ parts }: Lookup, part: IdPart | undefined): Node | undefined {
  return part && settingOf(parts[part], part)?.value;
}
