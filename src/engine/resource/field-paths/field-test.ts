// Says why a step leaves a field alone. It runs the step's own walk over the resource again, and changes nothing.
import type { FieldPath, FieldSkipReason, FieldSpec, FieldTest, ReleaseFlags, Resource } from '../../../model/index.ts';
import {
  field,
  mapping,
  nodeAt,
  revised,
  scalar,
  sequence,
  withItem,
  withValue,
  type Mapping,
  type Node,
} from '../../../yaml/index.ts';
import { replay } from '../../errors/abort.ts';
import { WriteRecorder } from '../write-recorder.ts';
import { editFields, type FieldEdit } from './edit-fields.ts';

/** How a step finds its fields in a document of this resource. */
export type FieldWalk = (document: Mapping, edit: FieldEdit, resource: Resource) => Node;

export interface FieldReach {
  readonly flags: ReleaseFlags;
  readonly walk: FieldWalk;
  /** What the step makes where a field is missing, if it makes anything. */
  readonly creates?: Node['kind'];
  /** The reason to give for a field that the walk does not lead to. */
  readonly outside: (resource: Resource, path: FieldPath) => FieldSkipReason;
  /** For a step that changes only some values. */
  readonly testValue?: (value: Node) => FieldSkipReason | undefined;
}

export function fieldTestOf(reach: FieldReach): FieldTest {
  return (resource, path) => {
    if (leadsTo(reach, resource, resource.node, path)) {
      const value = nodeAt(resource.node, path);
      return value && reach.testValue?.(value);
    }
    const isMissing = !nodeAt(resource.node, path);
    return isMissing && leadsTo(reach, resource, withField(resource.node, path) as Mapping, path)
      ? { because: 'not-created' }
      : reach.outside(resource, path);
  };
}

/** For a step that goes only by field specs. `specsFor` gives those that it uses on a resource. */
export function specsReach(flags: ReleaseFlags, specsFor: (resource: Resource) => readonly FieldSpec[]): FieldReach {
  return {
    flags,
    walk: (document, edit, resource) => editFields(document, resource.id, specsFor(resource), edit),
    outside: (resource) => ({ because: 'outside-field-specs', specs: specsFor(resource) }),
  };
}

/** The fields of a resource that the walk leads to, as they are now. */
export function fieldsReached({ flags, walk }: Pick<FieldReach, 'flags' | 'walk'>, resource: Resource): Node[] {
  const found = new Set<Node>();
  const change = (node: Node): Node => (found.add(node), node);
  replay(() => walk(resource.node, { recorder: new WriteRecorder(resource.step), flags, change }, resource));
  return [...found];
}

/** The mapping or list that holds the field counts too, as labels, vars and references are found by their holder. */
function leadsTo(
  { flags, walk, creates }: FieldReach,
  resource: Resource,
  document: Mapping,
  path: FieldPath,
): boolean {
  const visited = new Set<Node | undefined>();
  const change = (node: Node): Node => {
    const copy = revised(node, {});
    visited.add(copy);
    return copy;
  };
  const recorder = new WriteRecorder(resource.step);
  const edit = { recorder, flags, change, ...(creates && { creates: { kind: creates, cause: recorder.sideEffect } }) };
  const walked = replay(() => walk(document, edit, resource));
  return walked !== undefined && [path, path.slice(0, -1)].some((each) => visited.has(nodeAt(walked, each)));
}

/** The tree with an empty text at the path. */
function withField(node: Node | undefined, [key, ...rest]: FieldPath): Node {
  if (key === undefined) return scalar('', '!!str');
  if (typeof key === 'string')
    return withValue(node?.kind === 'mapping' ? node : mapping(), key, withField(field(node, key), rest));
  let list = node?.kind === 'sequence' ? node : sequence();
  while (list.items.length < key) list = withItem(list, list.items.length, mapping());
  return withItem(list, key, withField(list.items[key], rest));
}
