// The identities by which kustomize compares resources. Whether a kind has a namespace depends on the schemas.
import {
  isSameGvk,
  namespaceOrDefault,
  NO_NAMESPACE,
  type Resource,
  type ResourceId,
  type ResourceTest,
} from '../../model/index.ts';
import { previousId, previousIds } from './resource.ts';
import type { Schemas } from './schema/schemas.ts';

/** A resource without a namespace is in `default`, and a cluster-scoped one is in none, whatever it says. */
export function effectiveNamespace(schemas: Schemas, id: ResourceId): string {
  return schemas.isClusterScoped(id) ? NO_NAMESPACE : namespaceOrDefault(id);
}

/** An identity in the form in which earlier ones are kept. */
export function effectiveId(schemas: Schemas, id: ResourceId): ResourceId {
  const { group, version, kind, name } = id;
  return { group, version, kind, name, namespace: effectiveNamespace(schemas, id) };
}

/** Every identity that a resource has had, oldest first, with effective namespaces. */
export function effectiveIdsOf(schemas: Schemas, resource: Resource): ResourceId[] {
  const earlier = previousIds(resource).map(inDefault);
  return [...earlier, effectiveId(schemas, resource.id)];
}

function inDefault(id: ResourceId): ResourceId {
  return id.namespace ? id : { ...id, namespace: 'default' };
}

/** `wanted` has an effective namespace. */
export function hasHadId(schemas: Schemas, resource: Resource, wanted: ResourceId): boolean {
  const wasIt = (name: string, at: number): boolean =>
    name === wanted.name && isSameId(inDefault(previousId(resource, at)), wanted);
  return isSameId(effectiveId(schemas, resource.id), wanted) || resource.buildAnnotations.previousNames.some(wasIt);
}

export function isSameId(left: ResourceId, right: ResourceId): boolean {
  return left.name === right.name && left.namespace === right.namespace && isSameGvk(left, right);
}

/** For a step that is for the resource with this identity, now or earlier. */
export function identityTest(schemas: Schemas, id: ResourceId): ResourceTest {
  const wanted = effectiveId(schemas, id);
  return (resource) => (hasHadId(schemas, resource, wanted) ? undefined : { because: 'other-identity', wanted });
}
