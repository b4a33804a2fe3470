// Resources that `namespace` moves by mistake, and references that it does not move.
import { kindAndName, spanKey } from '../../../analysis/index.ts';
import { folderName, groupBy, quoted } from '../../../base/index.ts';
import type { Resource, Step } from '../../../model/index.ts';
import { appendItems, field, itemsOf, removeNodes, replaceValue, textOf, type Node } from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { resourceFact } from '../../identity.ts';
import { causeSpanOf, markCause } from './fields.ts';
import { markResource, originalName, originalNames, type Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

/** As `group/Kind`: those that Kubernetes gained after 1.21, and common ones whose CRD is installed separately. */
const KNOWN_CLUSTER_SCOPED = new Set([
  'admissionregistration.k8s.io/MutatingAdmissionPolicy',
  'admissionregistration.k8s.io/MutatingAdmissionPolicyBinding',
  'admissionregistration.k8s.io/ValidatingAdmissionPolicy',
  'admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding',
  'flowcontrol.apiserver.k8s.io/FlowSchema',
  'flowcontrol.apiserver.k8s.io/PriorityLevelConfiguration',
  'gateway.networking.k8s.io/GatewayClass',
  'snapshot.storage.k8s.io/VolumeSnapshotClass',
  'cert-manager.io/ClusterIssuer',
  'external-secrets.io/ClusterExternalSecret',
  'external-secrets.io/ClusterSecretStore',
  'kyverno.io/ClusterPolicy',
]);

export function clusterScopedGetsNamespace(traceIndex: TraceIndex): Lint[] {
  const scopes = new Map<string, Node | undefined>();
  for (const { id, node } of traceIndex.resources) {
    if (id.kind !== 'CustomResourceDefinition') continue;
    const spec = field(node, 'spec');
    scopes.set(`${textOf(field(spec, 'group'))}/${textOf(field(spec, 'names', 'kind'))}`, field(spec, 'scope'));
  }
  const moved = traceIndex.resources.flatMap((resource) => {
    const type = `${resource.id.group}/${resource.id.kind}`;
    const scope = scopes.get(type);
    const step = field(resource.node, 'metadata', 'namespace')?.write?.step;
    const isClusterScoped = scope ? textOf(scope) === 'Cluster' : KNOWN_CLUSTER_SCOPED.has(type);
    return isClusterScoped && step?.kind === 'namespace' ? [{ resource, step, scope }] : [];
  });
  return groupBy(moved, ({ step }) => spanKey(step.span)).map((group) => {
    const [{ step }] = group;
    const resources = group.map(({ resource }) => resource);
    const isOfFlux = step.span !== undefined && step.span.source.file === traceIndex.trace.workspace.flux?.file;
    const setting = isOfFlux ? '`targetNamespace`' : `\`namespace\` in ${folderName(step.layer)}`;
    return {
      code: 'cluster-scoped-gets-namespace',
      facts: [step.key, ...resources.map(resourceFact)],
      title: `${setting} puts the cluster-scoped ${originalNames(resources)} in ${quoted(step.subject)}`,
      details: [
        'kustomize knows the scope only of the kinds of Kubernetes 1.21. It assumes that every other kind has a namespace, even when its CustomResourceDefinition is in the build.',
      ],
      help: 'Remove `/metadata/namespace` with a JSON patch that runs later: one layer up, or under `patchesJson6902`.',
      marks: [
        mark(step, 'moves every kind it does not know'),
        ...resources.map((resource) => markResource(resource, 'gets a namespace')),
        ...group.map(({ scope }) => markCause(scope, 'says that the kind has no namespace')),
      ],
      propose: () => [removeNamespace(traceIndex, step, resources)],
    };
  });
}

/** In the layer that sets the namespace `patches` runs too early, and `patchesJson6902` needs a name. */
function removeNamespace({ top }: TraceIndex, step: Step, resources: readonly Resource[]): Proposal {
  const isSameLayer = step.layer === top.dir;
  const patches = groupBy(resources, ({ id }) => `${id.group}/${id.kind}`).map(([{ id }]) => ({
    target: { group: id.group, kind: id.kind, name: isSameLayer ? '.*' : undefined },
    patch: '- op: remove\n  path: /metadata/namespace',
  }));
  return {
    title: 'Remove the namespace again with a JSON patch',
    isWorkaround: true,
    edits: appendItems(top.node, isSameLayer ? 'patchesJson6902' : 'patches', patches),
  };
}

export function subjectKeepsNamespace(traceIndex: TraceIndex): Lint[] {
  const vacated = vacatedNamespaces(traceIndex);
  const stale = traceIndex.resources
    .filter(({ id }) => id.kind === 'RoleBinding' || id.kind === 'ClusterRoleBinding')
    .flatMap((binding) => {
      const subjects = itemsOf(field(binding.node, 'subjects')).filter(
        (subject) => textOf(field(subject, 'kind')) === 'ServiceAccount',
      );
      const bound = new Set(
        subjects.map((each) => `${textOf(field(each, 'namespace'))}/${textOf(field(each, 'name'))}`),
      );
      return subjects.flatMap((subject) => {
        const [name, namespace] = [textOf(field(subject, 'name')), field(subject, 'namespace')];
        const kept = textOf(namespace);
        if (!namespace || kept === '' || traceIndex.has('ServiceAccount', name, kept)) return [];
        if (['namespace', 'nameReferences', 'vars'].includes(namespace.write?.step.kind ?? '')) return [];
        const accounts = traceIndex.everNamed(name).filter(({ id }) => id.kind === 'ServiceAccount');
        // If the binding also lists the account of this build, then this subject means a different account.
        if (accounts.some(({ id }) => bound.has(`${id.namespace}/${id.name}`))) return [];
        const account = accounts.find((each) => moverOf(each) && each.id.namespace !== kept);
        const step = account ? moverOf(account) : vacated.get(kept);
        return step ? [{ binding, name, namespace, account, step }] : [];
      });
    });
  return groupBy(stale, ({ namespace }) => spanKey(causeSpanOf(namespace))).map(([found]) => {
    const { binding, name, namespace, account, step } = found;
    const [kept, now] = [quoted(textOf(namespace)), quoted(step.subject)];
    return {
      code: 'subject-keeps-namespace',
      facts: [resourceFact(binding), name, textOf(namespace)],
      title: `The subject ${quoted(name)} of the ${originalName(binding)} stays in the namespace ${kept}`,
      details: [
        account
          ? `The ${kindAndName(account.id)} ends up in ${now}, so the binding grants it nothing.`
          : `The resources of ${kept} move to ${now}, and this subject does not.`,
        `A subject moves only if the build had a ServiceAccount with the same name and namespace. There was no ServiceAccount ${quoted(name)} in ${kept}. The exception is a subject named \`default\`, which always moves.`,
      ],
      help: account
        ? "Remove the subject's namespace, or give the ServiceAccount the same namespace."
        : 'Add the ServiceAccount to the build, or change the subject.',
      marks: [
        markCause(namespace, 'stays as it is'),
        ...(account ? [markResource(account, `moves to ${now}`)] : []),
        mark(step, 'sets the namespace'),
      ],
      propose: () => [
        account
          ? {
              title: "Remove the subject's namespace, so that it follows the ServiceAccount",
              edits: removeNodes(namespace),
            }
          : { title: `Change the subject's namespace to ${now}`, edits: replaceValue(namespace, step.subject) },
      ],
    };
  });
}

function moverOf({ node }: Resource): Step | undefined {
  const step = field(node, 'metadata', 'namespace')?.write?.step;
  return step?.kind === 'namespace' ? step : undefined;
}

/** The namespaces that all resources were moved out of, each with a step that moved one of them. */
function vacatedNamespaces({ resources }: TraceIndex): Map<string, Step> {
  const vacated = new Map<string, Step>();
  for (const resource of resources) {
    const step = moverOf(resource);
    let earlier = field(resource.node, 'metadata', 'namespace');
    while (step && (earlier = earlier?.write?.replaced)) vacated.set(textOf(earlier), step);
  }
  for (const { id } of resources) vacated.delete(id.namespace);
  return vacated;
}
