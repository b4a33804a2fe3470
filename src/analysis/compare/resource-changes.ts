// What a change to the files does to each resource of one build.
import { BUILTIN, type OutputResource, type Trace } from '../../engine/index.ts';
import { namespaceOrDefault, type ResourceId } from '../../model/index.ts';
import { field, mapChildren, revised, textOf, type Node } from '../../yaml/index.ts';
import { lineOfNode } from '../origins/output-lines.ts';
import { unknownVariablesAt, variablesUsed } from '../origins/variables.ts';
import { isSameButForHash, withAnyHash } from '../questions/hashes.ts';
import type { BothSides } from './changed-lines.ts';
import { fieldDifferences, type FieldDifference } from './fields.ts';
import { comparedOutput, pairResources, type ComparedResource, type Pairing } from './resources.ts';

export interface ResourceChange extends BothSides<OutputResource | undefined> {
  /** Empty if a side lacks the resource. A name that only gets a new hash is no difference. */
  readonly fields: readonly FieldDifference[];
  /** It has another name or namespace, so a cluster takes it for another object. */
  readonly isRenamed: boolean;
  /** For a workload that will restart. `rehashed` are the ConfigMaps and Secrets whose new names its pods get. */
  readonly restart: { readonly rehashed: readonly OutputResource[] } | undefined;
}

const objectKey = (id: ResourceId, name = id.name): string =>
  JSON.stringify([id.group, id.kind, BUILTIN.isClusterScoped(id) ? '' : namespaceOrDefault(id), name]);

const PAIRING: Pairing = [
  ({ id }) => id.version + id.namespace + objectKey(id),
  ({ id }) => objectKey(id),
  ({ id }) => objectKey(id, withAnyHash(id.name)),
  ({ origin }) => origin,
];

/** A side without a trace has no resources. */
export function resourceChanges(traces: BothSides<Trace | undefined>): ResourceChange[] {
  const owners = new Map<ComparedResource | undefined, OutputResource>();
  const [lefts = [], rights = []] = [traces.before, traces.after].map((trace) => {
    const compared = trace ? comparedOutput(trace) : [];
    for (const [at, each] of compared.entries()) owners.set(each, trace!.output[at]!);
    return compared;
  });
  const pairs = pairResources(lefts, rights, PAIRING);
  const rehashed = pairs.flatMap(([left, right]) =>
    left && right && left.id.name !== right.id.name && isSameButForHash(left.id.name, right.id.name)
      ? { from: left.id.name, to: right.id.name, owner: owners.get(right)! }
      : [],
  );
  const rehashedIn = ({ left, right }: FieldDifference) => {
    const [old, now] = [textOf(left), textOf(right)];
    const named = rehashed.filter(({ from, to }) => old.includes(from) && now.includes(to));
    const isOnlyChange = named.reduce((text, { from, to }) => text.replaceAll(from, to), old) === now;
    return isOnlyChange ? named.map(({ owner }) => owner) : [];
  };

  return pairs.flatMap(([left, right]): ResourceChange | [] => {
    const [before, after] = [owners.get(left), owners.get(right)];
    if (!left || !right || !before || !after)
      return { before, after, fields: [], isRenamed: false, restart: undefined };
    const printed =
      before.printed.text === after.printed.text ? [] : fieldDifferences(left.tree, right.tree, Object.is);
    // `${a}` and `${b}` print alike if only the cluster knows them.
    const paths = new Set(printed.map(({ path }) => JSON.stringify(path)));
    const written = [asWritten(traces.before!, before, left.tree), asWritten(traces.after!, after, right.tree)];
    const hasUnknown = written[0] !== left.tree || written[1] !== right.tree;
    const unprinted = hasUnknown ? fieldDifferences(written[0], written[1], Object.is) : [];
    const isScalar = (node: Node | undefined) => node?.kind === 'scalar';
    const all = [
      ...printed,
      ...unprinted.filter(
        (each) => isScalar(each.left) && isScalar(each.right) && !paths.has(JSON.stringify(each.path)),
      ),
    ];
    if (all.length === 0) return [];
    const isRenamed = objectKey(left.id, withAnyHash(left.id.name)) !== objectKey(right.id, withAnyHash(right.id.name));
    const inPods = all.filter(({ path }) => path[0] === 'spec' && path[1] === 'template');
    const restarts = inPods.length > 0 && !isRenamed && replacesItsPods(right);
    return {
      before,
      after,
      fields: all.filter((each) => rehashedIn(each).length === 0),
      isRenamed,
      restart: restarts ? { rehashed: [...new Set(inPods.flatMap(rehashedIn))] } : undefined,
    };
  });
}

/** The tree with each text that needs a variable from the cluster as it was before Flux substituted in it. */
function asWritten(trace: Trace, owner: OutputResource, tree: Node): Node {
  if (!variablesUsed(trace.layer).some(({ isUnknown }) => isUnknown)) return tree;
  const restore = (node: Node): Node => {
    if (node.kind !== 'scalar') return mapChildren(node, restore);
    if (unknownVariablesAt(trace, lineOfNode(owner, node)).length === 0) return node;
    let written: Node = node;
    while (!textOf(written).includes('${') && written.write?.replaced) written = written.write.replaced;
    return revised(node, { value: textOf(written), tag: '!!str' });
  };
  return restore(tree);
}

const WORKLOADS = new Set([
  'apps Deployment',
  'apps StatefulSet',
  'apps DaemonSet',
  'argoproj.io Rollout',
  'apps.openshift.io DeploymentConfig',
]);

/** Whether a new pod template makes its controller replace running pods. */
function replacesItsPods({ id, tree }: ComparedResource): boolean {
  const spec = field(tree, 'spec');
  return (
    WORKLOADS.has(`${id.group} ${id.kind}`) &&
    textOf(field(spec, 'updateStrategy', 'type')) !== 'OnDelete' &&
    textOf(field(spec, 'paused')) !== 'true' &&
    textOf(field(spec, 'replicas')) !== '0'
  );
}
