// Finds a resource again in a later build, when an edit may have changed its name.
import { getOrCreate, memoize } from '../../base/index.ts';
import { firstState, traceOf, type BuildResult, type Trace } from '../../engine/index.ts';
import { formatId, type Resource } from '../../model/index.ts';
import { lastResources } from './step-tree.ts';

export interface ResourceRef {
  /** Such as "Deployment shop/web". */
  name: string;
  /** The file that made it and the identity that it had there. A new prefix, namespace or hash does not change it. */
  origin: string;
  /**
   * Its position among the resources of its kind from that file, and their count. A rename in that file does not change
   * it.
   */
  position: string;
}

/** The resources of the output, or of the layer that failed. */
export function resourceRefs(result: BuildResult): ResourceRef[] {
  return refsOf(traceOf(result));
}

/** Its index in `resourceRefs`, or -1 if it is gone. */
export function indexOfResource(result: BuildResult, { name, origin, position }: ResourceRef): number {
  const refs = resourceRefs(result);
  // A base that is loaded twice gives two resources one origin.
  const tests: ((ref: ResourceRef) => boolean)[] = [
    (ref) => ref.name === name && ref.origin === origin,
    (ref) => ref.origin === origin && ref.position === position,
    (ref) => ref.origin === origin,
    (ref) => ref.name === name,
    (ref) => ref.position === position,
  ];
  return tests.reduce((found, test) => (found >= 0 ? found : refs.findIndex(test)), -1);
}

export function originOf(resource: Resource): string {
  const { node, step, id } = firstState(resource);
  return `${(node.span ?? step.span).source.file} ${id.kind} ${formatId(id)}`;
}

const refsOf = memoize((trace: Trace): ResourceRef[] => {
  const groups = new Map<string, unknown[]>();
  const described = lastResources(trace).map((resource) => {
    const { node, step, id } = firstState(resource);
    const span = node.span ?? step.span;
    const group = `${span.source.file} ${id.kind}`;
    const { kind, namespace, name } = resource.id;
    const ref = { name: `${kind} ${namespace && `${namespace}/`}${name}`, origin: originOf(resource) };
    return { ref, group, start: span.start, position: 0 };
  });
  // In the order of the file, since the output's order follows the names.
  for (const each of described.toSorted((a, b) => a.start - b.start))
    each.position = getOrCreate(groups, each.group, () => []).push(each);
  return described.map(({ ref, group, position }) => ({
    ...ref,
    position: `${group} ${position}/${groups.get(group)!.length}`,
  }));
});
