// What a solution changes in the output of a folder, as things that a goal can ask for.
import {
  expectedField,
  formatQuestionPath,
  nameInQuestion,
  printedTree,
  unmetFacts,
  withAnyHash,
  type Fact,
} from '../../analysis/index.ts';
import { idOfNode, type FieldPath, type Resource } from '../../model/index.ts';
import { childrenOf, isEmpty, nodeAt, sequence, textOf, type Node } from '../../yaml/index.ts';
import type { FieldSelector } from '../course.ts';
import type { FolderBuild } from '../judging/folder-build.ts';

export interface ChangedField {
  fields: FieldSelector;
  /** What the solution has there, with the way to it. Missing for something that the solution removes. */
  expected?: Node;
  /** For an item with no name that the solution removes: how many are left in its list. */
  count?: number;
  isOrder?: boolean;
  /** The folder whose kustomization last wrote all of it. */
  layer?: string;
}

const HEADER = /^(?:apiVersion|kind|metadata\.name)$/;

/** If the start does not build, all of the output is new. */
export function changedFields(start: FolderBuild, solution: FolderBuild): ChangedField[] {
  const { trace } = solution;
  const selector = (resource: Resource, path: FieldPath): FieldSelector => ({
    ...nameInQuestion(trace, resource),
    ...(path.length > 0 && { path: formatQuestionPath(printedTree(resource), path) }),
  });
  const owners = new Map(trace.output.map((owner) => [owner.resource, owner]));
  const expecting = (resource: Resource, path: FieldPath): ChangedField => {
    const writers = path.length > 0 ? solution.writersOf({ owner: owners.get(resource)!, path }) : [];
    const [layer, other] = new Set(writers.map((each) => each.layer));
    const expected = expectedField(trace, resource, path);
    return { fields: selector(resource, path), expected, ...(other === undefined && { layer }) };
  };
  const added = (resource: Resource, path: FieldPath): ChangedField[] => [
    ...(path.length === 0 ? [expecting(resource, path)] : []),
    ...partsOf(nodeAt(printedTree(resource), path)!, path).map((part) => expecting(resource, part)),
  ];
  const removed = ({ resource, path, wanted }: Fact): ChangedField => {
    if (!resource) {
      const { kind, name, namespace } = idOfNode(wanted!);
      return { fields: { kind, name: withAnyHash(name), ...(namespace && { namespace }) } };
    }
    const list = selector(resource, path.slice(0, -1));
    const item = formatQuestionPath(sequence([wanted!]), [0]);
    const isKey = typeof path.at(-1) === 'string';
    const fields = isKey ? selector(resource, path) : { ...list, path: `${list.path}.${item}` };
    if ((isKey || item !== '0') && solution.select(fields).length === 0) return { fields };
    return { fields: list, count: childrenOf(nodeAt(printedTree(resource), path.slice(0, -1))!).length };
  };

  if (!start.result.ok || start.trace.output.length === 0)
    return trace.output.flatMap(({ resource }) => added(resource, []));
  // The start is taken as what is wanted, so that each path is one of the solution.
  return unmetFacts(trace, { expected: start.result.yaml, isWhole: true }).flatMap((fact) => {
    if (fact.kind === 'missing') return removed(fact);
    if (fact.kind === 'order') return { ...expecting(fact.resource!, fact.path), layer: undefined, isOrder: true };
    return added(fact.resource!, fact.path);
  });
}

/** Each value and each list item in something new can be ticked alone. */
function partsOf(node: Node, path: FieldPath): FieldPath[] {
  if (node.kind === 'scalar' || isEmpty(node) || typeof path.at(-1) === 'number') return [path];
  if (node.kind === 'sequence') return node.items.map((_, index) => [...path, index]);
  return node.entries.flatMap(({ key, value }) => {
    const inner = [...path, textOf(key)];
    return HEADER.test(inner.join('.')) ? [] : partsOf(value, inner);
  });
}
