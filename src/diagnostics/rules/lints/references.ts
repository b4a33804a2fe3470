// References that stay behind when their resource is renamed or moved.
import { inNamespace, kindAndName, spanKey } from '../../../analysis/index.ts';
import { folderName, groupBy, quoted } from '../../../base/index.ts';
import { BUILTIN, firstState } from '../../../engine/index.ts';
import type { Resource } from '../../../model/index.ts';
import { field, setField, textOf, type Node } from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { addListedFile } from '../../fixes/listed-file.ts';
import { resourceFact } from '../../identity.ts';
import { causeSpanOf, dotted, keysOf, markCause, specPathOf } from './fields.ts';
import { markResource, originalName, originalNames, type Lint } from './lint.ts';
import { isSameNamespace, type OutputField, type TraceIndex } from './trace-index.ts';

export function referenceNotRenamed(traceIndex: TraceIndex): Lint[] {
  const stale = traceIndex.events('reference-unresolved').flatMap(({ referrer, node, path, target }) => {
    const name = textOf(node);
    const { namespace } = referrer.id;
    // The names in a role's rules may be of any kind.
    if (name === '' || path.endsWith('resourceNames') || traceIndex.has(target.kind, name, namespace)) return [];
    const statedKind = textOf(field(holderOf(referrer.node, path), 'kind'));
    if (statedKind !== '' && statedKind !== target.kind) return [];
    const renamed = traceIndex.everNamed(name).filter(({ id }) => id.kind === target.kind && id.name !== name);
    if (renamed.some(({ id }) => isSameNamespace(id.namespace, namespace))) return [];
    const meant = renamed.find(
      ({ id, buildAnnotations }) => buildAnnotations.needsHash || id.namespace === '' || namespace === '',
    );
    if (!meant || [meant, referrer].some(({ id }) => BUILTIN.isClusterScoped(id))) return [];
    // Two namespaces can each have their own resource of one name, and only one of them need be generated here.
    const isAnother = namespace !== '' && meant.id.namespace !== '' && isReferredTo(traceIndex, meant);
    if (isAnother || isMadeInCluster(traceIndex, name, namespace)) return [];
    return traceIndex.has(referrer.id.kind, referrer.id.name, namespace) ? [{ referrer, node, meant }] : [];
  });
  return groupBy(stale, ({ meant, referrer }) => JSON.stringify([meant.id, referrer.id.namespace])).map((uses) => {
    const [{ referrer, node, meant }] = uses;
    const { namespace } = referrer.id;
    const what = kindAndName({ kind: meant.id.kind, name: textOf(node) });
    return {
      code: 'reference-not-renamed',
      facts: [resourceFact(meant), textOf(node), namespace],
      title: `A reference ${inNamespace(namespace)} keeps the old name of the ${what}, which is ${inNamespace(meant.id.namespace)}`,
      details: [
        `The ${what} comes out as ${quoted(meant.id.name)}, but the old name stays in the ${originalNames(uses.map((use) => use.referrer))}.`,
        'A reference follows a rename only within one namespace, and a resource without a namespace counts as being in `default`.',
      ],
      help: 'Put both in the same namespace, or set `namespace` in the kustomization, which moves both.',
      marks: [
        ...uses.map((use) => markCause(use.node, 'keeps this name')),
        markNamespace(meant, `the ${meant.id.kind} is ${inNamespace(meant.id.namespace)}`),
        markNamespace(referrer, `the ${referrer.id.kind} is ${inNamespace(namespace)}`),
      ],
      propose: () => joinNamespaces(traceIndex, meant, referrer),
    };
  });
}

function markNamespace(resource: Resource, label: string): Lint['marks'][number] {
  const namespace = field(resource.node, 'metadata', 'namespace');
  return namespace ? markCause(namespace, label) : markResource(resource, label);
}

function joinNamespaces({ top }: TraceIndex, meant: Resource, referrer: Resource): (Proposal | false)[] {
  const [moved, namespace] = referrer.id.namespace ? [meant, referrer.id.namespace] : [referrer, meant.id.namespace];
  const { step, node } = firstState(moved);
  const isGenerated = step.kind !== 'file';
  return [
    {
      title: `Give the ${isGenerated ? 'generator' : originalName(moved)} the namespace ${quoted(namespace)}`,
      edits: setField(isGenerated ? step.node : field(node, 'metadata'), 'namespace', namespace, 'name'),
    },
    moved.id.namespace === '' && {
      title: `Move everything in ${folderName(top.dir)} to the namespace ${quoted(namespace)}`,
      edits: setField(top.node, 'namespace', namespace),
    },
  ];
}

export function customReferenceNotRenamed(traceIndex: TraceIndex): Lint[] {
  const known = new Set<Node | undefined>(traceIndex.events('reference-unresolved').map(({ node }) => node));
  const stale = traceIndex.fields.flatMap((use) => {
    const { node, resource, parent } = use;
    if (node.kind !== 'scalar' || traceIndex.everNamed(node.value).length === 0 || !isCustom(resource)) return [];
    if (known.has(node) || known.has(parent?.node) || node.write?.step.kind === 'nameReferences') return [];
    const meant = meantBy(traceIndex, use, node.value);
    return meant ? [{ use, meant }] : [];
  });
  const causes = groupBy(stale, ({ use, meant }) =>
    [use.resource.id.kind, specPathOf(use), meant.id.kind, textOf(use.node)].join(' '),
  );
  return causes.map((uses) => {
    const [{ use, meant }] = uses;
    const { group, kind } = use.resource.id;
    const what = kindAndName({ kind: meant.id.kind, name: textOf(use.node) });
    const fieldSpecs = [{ group: group || undefined, kind, path: specPathOf(use) }];
    return {
      code: 'custom-reference-not-renamed',
      facts: [kind, specPathOf(use), meant.id.kind, textOf(use.node)],
      title: `${quoted(dotted(keysOf(use)))} in the ${originalName(use.resource)} keeps the old name of the ${what}`,
      details: [
        `The ${what} comes out as ${quoted(meant.id.name)}. Only the reference fields that kustomize knows follow a rename, and this is not one of them.`,
      ],
      help: `List the field as a \`nameReference\` under \`configurations\`${meant.buildAnnotations.needsHash ? ', or turn the hash off with `disableNameSuffixHash`' : ''}.`,
      marks: [
        ...groupBy(uses, (each) => spanKey(causeSpanOf(each.use.node))).map(([each]) =>
          markCause(each.use.node, 'keeps this name'),
        ),
        markResource(meant, `becomes ${quoted(meant.id.name)}`),
        mark({ span: causeSpanOf(field(meant.node, 'metadata', 'name')) }, 'renames it'),
      ],
      propose: () => [
        {
          title: 'Tell kustomize about the field, under `configurations`',
          edits: addListedFile(traceIndex.trace, traceIndex.top, 'configurations', 'name-references', {
            nameReference: [{ kind: meant.id.kind, fieldSpecs }],
          }),
        },
      ],
    };
  });
}

/** Whether another resource of the output holds the name that this one ends up with. */
export function isReferredTo(traceIndex: TraceIndex, resource: Resource): boolean {
  return traceIndex.fieldsWith(resource.id.name).some((each) => each.resource !== resource);
}

/** Whether a custom resource, such as a SealedSecret or a Certificate, may make something of this name. */
export function isMadeInCluster(traceIndex: TraceIndex, name: string, namespace: string): boolean {
  return traceIndex.fieldsWith(name).some(({ resource, key, parent }) => {
    const { kind } = resource.id;
    const isItsProduct =
      parent?.key === 'metadata' || parent?.key === 'target' || parent?.key === 'destination' || key === 'secretName';
    return (
      isItsProduct &&
      /secret|certificate|bundle/i.test(kind) &&
      isCustom(resource) &&
      isSameNamespace(resource.id.namespace, namespace)
    );
  });
}

function isCustom({ id }: Resource): boolean {
  const isKubernetes = !id.group.includes('.') || /^(?!gateway\.|snapshot\.).*\.k8s\.io$/.test(id.group);
  return !isKubernetes && BUILTIN.isClusterScoped(id) === undefined;
}

const REFERRING_KEY =
  /(config|configuration|setting|value|env|from|credential|cred|auth|password|token|tls|cert|certificate)$/;

/** The renamed resource that a value most likely names. Many things share a name, so the field must point to it. */
function meantBy(traceIndex: TraceIndex, use: OutputField, name: string): Resource | undefined {
  const keys = keysOf(use);
  if (keys.includes('metadata')) return undefined;
  if (keys.length === 1 && (keys[0] === 'kind' || keys[0] === 'apiVersion')) return undefined;
  if (keys.some((key) => /(labels|selector)$/i.test(key)) || /key$|^namespaces?$/i.test(keys.at(-1) ?? ''))
    return undefined;
  const holder = use.parent?.node;
  const namespace = textOf(field(holder, 'namespace')) || use.resource.id.namespace;
  const sameName = traceIndex.everNamed(name);
  const candidates = sameName.filter(
    ({ id }) =>
      id !== use.resource.id &&
      (id.namespace === '' || namespace === '' || id.namespace === namespace) &&
      !traceIndex.has(id.kind, name, id.namespace),
  );
  const isName = keys.at(-1) === 'name';
  const statedKind = isName ? textOf(field(holder, 'kind')) : '';
  if (statedKind !== '') return candidates.find(({ id }) => id.kind === statedKind);
  const hint = (keys.at(isName ? -2 : -1) ?? '').toLowerCase().replace(/(name|ref|reference|keyref)*s?$/, '');
  const hinted = candidates.find(({ id }) => hint.endsWith(id.kind.toLowerCase()));
  // A generator is often named after its application, and so are a database, an owner and a type. So the key must speak
  // of configuration or of a reference, no other resource may have that name, and the field must not name an item.
  const mayRefer = REFERRING_KEY.test(hint) || /ref(erence)?s?$/i.test(keys.at(isName ? -2 : -1) ?? '');
  const isOwnName = isName && typeof use.parent?.key === 'number' && !/(ref|reference)s?$/i.test(keys.at(-2) ?? '');
  const isUnshared = sameName.every(
    (each) => each.buildAnnotations.needsHash || (each === use.resource && !/name$/i.test(keys.at(-1) ?? '')),
  );
  const hintsAtOther = /(secret|configmap|service|account|class)$/.test(hint);
  return hinted ?? (mayRefer && isUnshared && !isOwnName && !hintsAtOther ? candidates[0] : undefined);
}

function holderOf(resource: Node, path: string): Node | undefined {
  return path
    .split('/')
    .slice(0, -1)
    .reduce<Node | undefined>((node, key) => field(node, key), resource);
}
