// How the output of a build differs after a fix, resource by resource and field by field.
import { fieldDifferences, pairResources, variationOf } from '../../analysis/index.ts';
import { memoize } from '../../base/index.ts';
import { firstState, type OutputResource, type Trace } from '../../engine/index.ts';
import { formatId, type Resource } from '../../model/index.ts';
import { toJsonTree, type Node } from '../../yaml/index.ts';
import type { OutputChange } from '../finding.ts';

const HASH = /-[bcdfghkmt245-9]{10}\b/g;

/** A new hash is no change of its own: it follows from a change of the data. Nor is a new random value. */
export function outputChanges(before: Trace, after: Trace): OutputChange[] {
  return pairOutputs(before.output, after.output).flatMap(([old, now]): OutputChange[] => {
    if (old?.printed.text === now?.printed.text) return [];
    const [earlier, resource] = [old?.resource, (now ?? old)!.resource];
    return changesBetween(earlier, now?.resource)
      .filter((change) => !(isRandom(before, change.before) && isRandom(after, change.after)))
      .map((change) => ({ ...change, resource, earlier }));
  });
}

function isRandom(trace: Trace, node: Node | undefined): boolean {
  return node?.kind === 'scalar' && variationOf(trace, node.span) !== undefined;
}

export function changesBetween(
  before: Resource | undefined,
  after: Resource | undefined,
): Omit<OutputChange, 'resource' | 'earlier'>[] {
  return fieldDifferences(before && treeOf(before), after && treeOf(after), isSameButForHash).map(
    ({ left, right, ...difference }) => ({ ...difference, before: left, after: right }),
  );
}

/** The keys by which a resource is known again after a fix, the surest first. */
function keysOf(resource: Resource): string[] {
  const first = firstState(resource);
  const { file } = (first.node.span ?? first.step.span).source;
  const { kind, name } = first.id;
  return [
    formatId(resource.id).replace(HASH, ''),
    `${file} ${formatId(first.id)}`,
    `${kind} ${name}`,
    `${file} ${kind}`,
    `${file} ${name}`,
  ];
}

function pairOutputs(before: readonly OutputResource[], after: readonly OutputResource[]) {
  const sides = [before, after].map((output) =>
    output.map((each) => ({ ...each, tree: each.resource.node, id: each.resource.id, keys: keysOf(each.resource) })),
  );
  type Side = (typeof sides)[number][number];
  const pairing = [0, 1, 2, 3, 4].map((at) => (side: object) => (side as Side).keys[at]);
  return pairResources(sides[0]!, sides[1]!, pairing) as [Side | undefined, Side | undefined][];
}

const treeOf = memoize(({ node }: Resource): Node => toJsonTree(node));

function isSameButForHash(left: string, right: string): boolean {
  return left === right || left.replace(HASH, '\0') === right.replace(HASH, '\0');
}
