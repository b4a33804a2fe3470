import type { Resource, ResourceId } from '../../model/index.ts';
import { crash } from '../errors/abort.ts';

type Identified = Pick<Resource, 'id' | 'buildAnnotations' | 'node'>;

/** The identities it had before, oldest first. Their namespace is the effective one, such as `default`. */
export function previousIds(resource: Identified): ResourceId[] {
  return resource.buildAnnotations.previousNames.map((_, at) => previousId(resource, at));
}

export function originalId(resource: Identified): ResourceId {
  return resource.buildAnnotations.previousNames.length === 0 ? resource.id : previousId(resource, 0);
}

export function hasHadName(resource: Identified, name: string): boolean {
  return (
    originalId(resource).name === name ||
    resource.id.name === name ||
    resource.buildAnnotations.previousNames.includes(name)
  );
}

export function previousId({ id: { group, version }, buildAnnotations, node }: Identified, at: number): ResourceId {
  const { previousNames: names, previousNamespaces: namespaces, previousKinds: kinds } = buildAnnotations;
  if (names.length !== (namespaces.length || 1) || names.length !== (kinds.length || 1)) {
    crash('it keeps earlier names in a list with commas, and the name, namespace or kind does not fit that', node.span);
  }
  return { group, version, kind: kinds[at] ?? '', name: names[at] ?? '', namespace: namespaces[at] ?? '' };
}

/** The state in which it was read or generated. */
export function firstState(resource: Resource): Resource {
  let first = resource;
  while (first.earlier) first = first.earlier;
  return first;
}
