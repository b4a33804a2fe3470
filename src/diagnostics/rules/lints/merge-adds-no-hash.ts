import {
  definitionOf,
  fileAndLine,
  kindAndName,
  kustomizationIn,
  statesOf,
  type Edit,
} from '../../../analysis/index.ts';
import { folderName } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import { formatId, type Resource, type Step, type Workspace } from '../../../model/index.ts';
import {
  documentsOf,
  entriesByKey,
  field,
  prependItem,
  removeNodes,
  settingOf,
  textOf,
  type Node,
  type YamlFields,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { detachResource } from '../../fixes/restructure.ts';
import { dataOf, describeData } from '../generated.ts';
import { lintIdentity, type Lint } from './lint.ts';
import { isReferredTo } from './references.ts';
import type { TraceIndex } from './trace-index.ts';

/** A generator that would add a hash merges into, or replaces, a resource that has none. */
export function mergeAddsNoHash(traceIndex: TraceIndex): Lint[] {
  const { resources, trace } = traceIndex;
  const findings = new Map<string, Lint>();
  for (const resource of resources) {
    const states = statesOf(resource);
    if (resource.buildAnnotations.needsHash || states.some(({ step }) => step.kind === 'hash')) continue;
    const first = firstState(resource);
    const merge = states.findLast(({ step }) => wantsHash(step, first))?.step;
    const finding = merge && describe(trace.workspace, first, merge);
    if (!finding) continue;
    // A hash is there to restart what refers to the resource. Where nothing does, it is read by its fixed name.
    const isNote = !isReferredTo(traceIndex, resource) && !hashOption(merge.node);
    findings.set(lintIdentity(finding), { ...finding, isNote });
  }
  return [...findings.values()];
}

/** If the first generator turns the hash off, that is intended, unless this one explicitly turns it on. */
function wantsHash(step: Step, first: Resource): boolean {
  const event = step.events.find((each) => each.kind === 'absorbed');
  if (!event?.generated.buildAnnotations.needsHash || event.existing.buildAnnotations.needsHash) return false;
  return first.step.kind === 'file' || (!first.buildAnnotations.needsHash && hashOption(step.node) !== undefined);
}

function hashOption(generator: Node): Node | undefined {
  return settingOf(settingOf(generator, 'options')?.value, 'disableNameSuffixHash')?.value;
}

function describe(workspace: Workspace, first: Resource, merge: Step): Lint {
  const { id, step } = first;
  const behavior = settingOf(merge.node, 'behavior')?.value;
  const isFile = step.kind === 'file';
  const effect = describeData(id);
  const enableHash = {
    title: 'Turn the hash on in the first generator',
    edits: removeNodes(hashOption(step.node)),
    effect,
  };
  return {
    code: 'merge-adds-no-hash',
    facts: [formatId(id), merge.layer],
    title: `The ${kindAndName(id)} gets no hash, although a generator in ${folderName(merge.layer)} ${textOf(behavior)}s it`,
    details: [
      `The first definition decides whether a name gets a hash. That is ${isFile ? 'a plain manifest' : 'a generator with the hash turned off'}, at ${fileAndLine(definitionOf(first).span)}, and \`disableNameSuffixHash: false\` on a later generator changes nothing.`,
      'So the name stays the same when the data changes, and Pods that use it are not restarted.',
    ],
    help: 'Make the first definition a generator that has the hash turned on. The hash is then made from the final data.',
    marks: [
      mark(behavior ?? merge, 'this keeps the name as it is'),
      mark(definitionOf(first), 'first defined here, without a hash'),
    ],
    propose: () =>
      isFile ? generateInstead(workspace, first, merge).map((proposal) => ({ ...proposal, effect })) : [enableHash],
  };
}

function generateInstead(workspace: Workspace, first: Resource, merge: Step): Proposal[] {
  const { id, step, node } = first;
  const kustomization = kustomizationIn(workspace, step.layer);
  const generators = id.kind === 'Secret' ? 'secretGenerator' : 'configMapGenerator';
  const identity = { name: id.name, namespace: id.namespace || undefined };
  const detached = detachResource(workspace, first);
  if (!detached || !node.span) return [];
  const { source } = node.span;
  const deletion: Edit[] =
    documentsOf(source).length === 1
      ? [...detached.edits, { kind: 'file', path: source.file, content: undefined }]
      : removeNodes(node);
  const settings = generatorSettings(first);
  return [
    {
      title: `Generate it in ${folderName(step.layer)}, in place of the manifest`,
      edits: settings ? [...deletion, ...prependItem(kustomization, generators, { ...identity, ...settings })] : [],
    },
    !wouldUndo(first, merge) && {
      title: 'Keep the manifest as a patch of an empty generator',
      edits: [
        ...detached.edits,
        ...prependItem(kustomization, generators, identity),
        ...prependItem(kustomization, 'patches', { path: detached.path }),
      ],
    },
  ].filter((proposal) => proposal !== false);
}

/** Patches run after generators, so in one kustomization the manifest would overwrite the generated values. */
function wouldUndo(first: Resource, merge: Step): boolean {
  const event = merge.events.find((each) => each.kind === 'absorbed');
  if (!event || merge.layer !== first.step.layer) return false;
  const own = dataOf(first);
  return event.behavior === 'replace' || [...dataOf(event.generated).keys()].some((key) => own.has(key));
}

/** Undefined if the manifest has something that a generator with literals cannot produce. */
function generatorSettings({ node, id }: Resource): YamlFields | undefined {
  const hasOnly = (holder: Node | undefined, keys: string[]): boolean =>
    [...entriesByKey(holder).keys()].every((key) => keys.includes(key));
  const metadata = field(node, 'metadata');
  if (id.kind !== 'ConfigMap' || !hasOnly(node, ['apiVersion', 'kind', 'metadata', 'data'])) return undefined;
  if (!hasOnly(metadata, ['name', 'namespace', 'labels', 'annotations'])) return undefined;
  const pairs = (holder: Node | undefined): [string, string][] =>
    [...entriesByKey(holder)].map(([key, { value }]) => [key, textOf(value)]);
  const [labels, annotations] = ['labels', 'annotations'].map((key) =>
    field(metadata, key) ? Object.fromEntries(pairs(field(metadata, key))) : undefined,
  );
  // A literal loses one pair of quotes around its value.
  const literals = pairs(field(node, 'data')).map(
    ([key, value]) => `${key}=${/^["']/.test(value) ? `"${value}"` : value}`,
  );
  return { literals, options: (labels ?? annotations) && { labels, annotations } };
}
