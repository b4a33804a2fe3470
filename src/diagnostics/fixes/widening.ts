// Whether a change lets a NetworkPolicy, a role binding or a selector allow more than it did.
import { memoize } from '../../base/index.ts';
import { firstState, type Trace } from '../../engine/index.ts';
import type { Resource } from '../../model/index.ts';
import { entriesByKey, field, isEmpty, nodesIn, textOf, type Node } from '../../yaml/index.ts';
import type { OutputChange } from '../finding.ts';

const BINDINGS = ['RoleBinding', 'ClusterRoleBinding'];
const ROLES = ['Role', 'ClusterRole'];

export function widens(change: OutputChange, builds: { before: Trace; after: Trace }): boolean {
  const { kind } = change.resource.id;
  if (change.isOrder || followsRename(change)) return false;
  if (kind === 'NetworkPolicy') return widensPolicy(change);
  if (BINDINGS.includes(kind) || ROLES.includes(kind)) return widensAccess(change);
  return emptiesSelector(change) || changesWhatSelects(change, builds);
}

/** A name that only keeps up with its resource means the same resource as before. */
function followsRename({ before, after }: OutputChange): boolean {
  const steps = [before, after].map((node) => node?.kind === 'scalar' && node.write?.step.kind);
  return steps.includes('nameReferences') || (steps.includes('namespace') && after !== undefined);
}

/** A rule or a peer that goes allows less, and so does one more label in a peer. Anything else in `spec` may allow more. */
function widensPolicy({ path, before, after }: OutputChange): boolean {
  if (path.length === 0) return true;
  if (path[0] !== 'spec') return false;
  const isInRule = path[1] === 'ingress' || path[1] === 'egress';
  const dropsRule = isInRule && !after && (path.length === 2 || typeof path.at(-1) === 'number');
  const addsLabel = isInRule && !before && path.includes('matchLabels');
  return !(addsLabel || (dropsRule && !path.includes('except') && !path.includes('matchExpressions')));
}

function widensAccess({ path, after }: OutputChange): boolean {
  if (path.at(-1) === 'resourceNames' && !after) return true;
  const [top = 'subjects'] = path;
  return after !== undefined && ['subjects', 'roleRef', 'rules', 'aggregationRule'].includes(String(top));
}

/** An empty selector selects everything. */
function emptiesSelector({ resource, path, after }: OutputChange): boolean {
  const at = path.findIndex((key) => /selector$/i.test(String(key)));
  if (at < 0 || after) return false;
  const keys = path.slice(0, at + 1).map(String);
  const selector = keys.reduce<Node | undefined>((node, key) => field(node, key), resource.node);
  return selector !== undefined && nodesIn(selector).every(({ kind }) => kind !== 'scalar');
}

/** A selector that reaches other pods of the build than before, or pods that a NetworkPolicy now treats otherwise. */
function changesWhatSelects(
  { resource, earlier, path }: OutputChange,
  builds: { before: Trace; after: Trace },
): boolean {
  if (!earlier || !path.some((key) => key === 'selector' || key === 'labels')) return false;
  const [old, now] = [selectionsIn(builds.before), selectionsIn(builds.after)];
  const concerns = ({ by, pods }: Selection): boolean => [by, pods].includes(nameOf(resource));
  const existed = ({ by, pods }: Selection): boolean => old.names.has(by) && old.names.has(pods);
  const gained = [...now.selections].filter(([key, each]) => !old.selections.has(key) && existed(each));
  const lost = [...old.selections].filter(([key]) => !now.selections.has(key));
  return (
    gained.some(([, each]) => concerns(each) && each.role !== 'isolates') ||
    lost.some(([, each]) => concerns(each) && each.role === 'isolates')
  );
}

interface Selection {
  readonly by: string;
  readonly pods: string;
  /** A NetworkPolicy `isolates` the pods of its own `podSelector`, which allows less. */
  readonly role: 'selects' | 'isolates';
}

const selectionsIn = memoize(({ output }: Trace) => {
  const resources = output.map(({ resource }) => resource);
  const workloads = resources.flatMap((resource) => {
    const labels = podLabelsOf(resource);
    return labels ? [{ resource, labels }] : [];
  });
  const selections = new Map<string, Selection>();
  for (const resource of resources) {
    for (const { labels: wanted, role } of selectorsOf(resource)) {
      for (const workload of workloads) {
        const isNear = workload.resource.id.namespace === resource.id.namespace;
        if (!isNear || !wanted.every(([key, value]) => textOf(field(workload.labels, key)) === value)) continue;
        const selection = { by: nameOf(resource), pods: nameOf(workload.resource), role };
        selections.set(JSON.stringify(selection), selection);
      }
    }
  }
  return { selections, names: new Set(resources.map(nameOf)) };
});

/** Two variants of one base differ in their present names. A hash or a prefix that the fix adds makes a new name. */
function nameOf(resource: Resource): string {
  return `${firstState(resource).id.kind} ${resource.id.namespace} ${resource.id.name}`;
}

function podLabelsOf({ node, id }: Resource): Node | undefined {
  const spec = field(node, 'spec', 'jobTemplate', 'spec') ?? field(node, 'spec');
  return field(id.kind === 'Pod' ? node : field(spec, 'template'), 'metadata', 'labels');
}

/** Only selectors of plain labels. We do not judge expressions. */
function selectorsOf({ node, id }: Resource): { labels: [string, string][]; role: Selection['role'] }[] {
  const spec = field(node, 'spec');
  const own = field(spec, id.kind === 'NetworkPolicy' ? 'podSelector' : 'selector');
  const peers = id.kind === 'NetworkPolicy' && spec ? nodesIn(spec).slice(1) : [];
  return [own, ...peers.map((peer) => field(peer, 'podSelector'))].flatMap((selector) => {
    if (selector?.kind !== 'mapping' || !isEmpty(field(selector, 'matchExpressions'))) return [];
    const pairs = id.kind === 'Service' ? selector : field(selector, 'matchLabels');
    const labels = [...entriesByKey(pairs)].map(([key, { value }]): [string, string] => [key, textOf(value)]);
    if (labels.length === 0 && id.kind !== 'NetworkPolicy') return [];
    return { labels, role: id.kind === 'NetworkPolicy' && selector === own ? 'isolates' : 'selects' };
  });
}
