// Edits that make a transformer reach a field, or leave one alone.
import { documentsIn, isAlike } from '../../../analysis/index.ts';
import { folderName, memoize, quoted } from '../../../base/index.ts';
import { fieldsReached, specsReach } from '../../../engine/index.ts';
import { pathIn } from '../../../go/index.ts';
import type { FieldSpec, Resource, Step, StepKind } from '../../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  field,
  itemsOf,
  nodesIn,
  removeNodes,
  textOf,
  verbatim,
  writtenAt,
  type Node,
  type YamlFields,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { addListedFile } from '../../fixes/listed-file.ts';
import { entryOf, setting } from '../../inputs.ts';
import type { FieldState } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { misspeltOption, pluginConfigOf, setOption } from './entries.ts';

/** The section of a file under `configurations` that each kind of step reads. */
const SECTIONS: Partial<Record<StepKind, string>> = {
  namePrefix: 'namePrefix',
  nameSuffix: 'nameSuffix',
  namespace: 'namespace',
  commonLabels: 'commonLabels',
  commonAnnotations: 'commonAnnotations',
  images: 'images',
  replicas: 'replicas',
  vars: 'varReference',
  nameReferences: 'nameReference',
};

/** A field that a step should reach. */
export interface WantedSpec {
  readonly resource: Resource;
  readonly path: string;
  readonly create: boolean;
  /** For a name reference, the kind that it names. */
  readonly referent?: string;
}

/** The files under `configurations`, each with the layer that lists it. */
const configurationsOf = memoize(({ layers, trace }: BuildOutline) =>
  layers.flatMap((layer) =>
    itemsOf(setting(layer.node, 'configurations')).flatMap((entry) =>
      documentsIn(trace.workspace, pathIn(layer.dir, textOf(entry))).map((document) => ({ layer, document })),
    ),
  ),
);

/** A field spec in the user's files, and for a name reference the entry that holds it. */
interface WrittenSpec {
  readonly node: Node;
  readonly reference?: Node;
}

function writtenSpecs(outline: BuildOutline, step: Step): WrittenSpec[] {
  const own = ownListOf(step);
  if (own) return itemsOf(setting(own.holder, own.key)).map((node) => ({ node }));
  const entries = sectionEntries(outline, SECTIONS[step.kind] ?? '');
  if (step.kind !== 'nameReferences') return entries.map((node) => ({ node }));
  return entries.flatMap((reference) => itemsOf(setting(reference, 'fieldSpecs')).map((node) => ({ node, reference })));
}

/** The entries of one section, in all the files under `configurations`. */
export function sectionEntries(outline: BuildOutline, section: string): Node[] {
  return configurationsOf(outline).flatMap(({ document }) => itemsOf(setting(document, section)));
}

/** A plugin and an entry of `labels` have their own list of fields. */
function ownListOf(step: Step): { holder: Node; key: string } | undefined {
  const plugin = pluginConfigOf(step);
  if (plugin) return { holder: plugin, key: 'fieldSpecs' };
  return step.kind === 'labels' ? { holder: entryOf(step), key: 'fields' } : undefined;
}

export interface NearSpec {
  /** The part of a field spec that keeps it from the field. */
  readonly node: Node;
  readonly name: string;
  readonly proposal: Proposal;
}

/** The user's field specs that would reach the field but for one of their parts, the likeliest first. */
export function nearSpecs(outline: BuildOutline, step: Step, wanted: WantedSpec): NearSpec[] {
  const { id } = wanted.resource;
  const kinds = new Set(outline.trace.output.map(({ resource }) => resource.id.kind));
  const near = writtenSpecs(outline, step).flatMap(({ node, reference }) => {
    const path = textOf(setting(node, 'path')).replaceAll('[]', '').replace(/^\//, '');
    const differs = (holder: Node | undefined, name: string, value: string | undefined) =>
      [undefined, value].includes(setting(holder, name) && textOf(setting(holder, name)))
        ? []
        : [{ holder, name, value }];
    const faults = [
      ...(['kind', 'group', 'version'] as const).flatMap((name) => differs(node, name, id[name])),
      ...(reference ? differs(reference, 'kind', wanted.referent) : []),
      ...(path === wanted.path ? [] : [{ holder: node, name: 'path', value: wanted.path }]),
      ...(wanted.create && textOf(setting(node, 'create')) !== 'true'
        ? [{ holder: node, name: 'create', value: true }]
        : []),
    ];
    const [fault] = faults;
    if (!fault?.value || faults.length > 1) return [];
    // A spec that does its work for other resources is no near miss.
    const isIdle = fault.name === 'kind' ? !kinds.has(textOf(setting(fault.holder, 'kind'))) : true;
    const isTypo = fault.name !== 'path' || (isAlike(path, wanted.path) && !reachesAny(outline, node, path));
    if (!isTypo) return [];
    const title = `Give the field spec ${quoted(`${fault.name}: ${fault.value}`)}`;
    const proposal = { title, edits: setOption(fault.holder, fault.name, fault.value) };
    return [
      {
        node: setting(fault.holder, fault.name) ?? misspeltOption(fault.holder, fault.name) ?? node,
        name: fault.name,
        proposal,
        isIdle,
      },
    ];
  });
  return near.toSorted((left, right) => Number(right.isIdle) - Number(left.isIdle)).slice(0, 3);
}

function reachesAny({ trace }: BuildOutline, spec: Node, path: string): boolean {
  const has = (node: Node | undefined, keys: readonly string[]): boolean =>
    node?.kind === 'sequence'
      ? node.items.some((item) => has(item, keys))
      : node !== undefined && (keys.length === 0 || has(field(node, keys[0]!), keys.slice(1)));
  const kind = textOf(setting(spec, 'kind'));
  const isCreated = textOf(setting(spec, 'create')) === 'true';
  return (
    !isCreated &&
    trace.output.some(({ resource }) => ['', resource.id.kind].includes(kind) && has(resource.node, path.split('/')))
  );
}

/** The list in the user's files that a new field spec for this step belongs in, if there is one. */
export function specListOf(outline: BuildOutline, step: Step): Node | undefined {
  const own = ownListOf(step);
  const lists = own
    ? [setting(own.holder, own.key)]
    : configurationsOf(outline).map(({ document }) => setting(document, SECTIONS[step.kind] ?? ''));
  return lists.find(Boolean);
}

/** Adds a field spec: to the step's own list, to a file of `configurations` that exists, or in a new one. */
export function addSpec(
  outline: BuildOutline,
  step: Step,
  { resource, path, create, referent }: WantedSpec,
): Proposal[] {
  const spec = { kind: resource.id.kind, path, create: create || undefined };
  const title = `Add a field spec for ${quoted(path)} of the kind ${quoted(resource.id.kind)}`;
  const own = ownListOf(step);
  if (own) return [{ title: `${title} to \`${own.key}\``, edits: appendItems(own.holder, own.key, [spec]) }];
  const section = SECTIONS[step.kind];
  if (!section) return [];
  const item = referent ? { kind: referent, fieldSpecs: [spec] } : spec;
  const existing = configurationsOf(outline).filter(({ document }) => setting(document, section));
  return [
    ...existing.slice(0, 3).map(({ document }) => {
      const reference = itemsOf(setting(document, section)).find((each) => textOf(setting(each, 'kind')) === referent);
      return {
        title: `${title} to ${quoted(document.span?.source.file ?? '')}`,
        edits: reference ? appendItems(reference, 'fieldSpecs', [spec]) : appendItems(document, section, [item]),
      };
    }),
    {
      title: `${title}, under \`configurations\``,
      edits: addListedFile(outline.trace, outline.layerOf(step), 'configurations', `${section}-fields`, {
        [section]: [item],
      }),
    },
  ];
}

/** The user's own field specs by which a step reaches a field. */
export function specsBehind({ trace }: BuildOutline, step: Step, { state, node, holders }: FieldState): Node[] {
  const leadsHere = (spec: FieldSpec): boolean =>
    fieldsReached(
      specsReach(trace.flags, () => [spec]),
      state,
    ).some((each) => each === node || each === holders.at(-1) || (!!node && nodesIn(node).includes(each)));
  return (step.fields?.specs ?? []).flatMap(
    (spec) => (spec.span && leadsHere(spec) && writtenAt({ span: spec.span })?.node) || [],
  );
}

/** The plugin that does the work of each field, and its settings. Unlike the field, it takes its own field specs. */
const PLUGINS: Partial<Record<StepKind, (entry: Node, name: string) => YamlFields>> = {
  namespace: (entry, name) => ({ kind: 'NamespaceTransformer', metadata: { name, namespace: textOf(entry) } }),
  namePrefix: (entry, name) => ({ kind: 'PrefixTransformer', metadata: { name }, prefix: textOf(entry) }),
  nameSuffix: (entry, name) => ({ kind: 'SuffixTransformer', metadata: { name }, suffix: textOf(entry) }),
  commonAnnotations: (entry, name) => ({
    kind: 'AnnotationsTransformer',
    metadata: { name },
    annotations: verbatim(entry),
  }),
};

/** Puts a transformer with these settings in the place of a field of the kustomization. */
export function asPlugin(outline: BuildOutline, step: Step, settings: YamlFields, purpose: string): Proposal[] {
  const entry = entryOf(step);
  const plugin = pluginConfigOf(step) ? undefined : PLUGINS[step.kind]?.(entry, step.kind.toLowerCase());
  if (!plugin) return [];
  const config = { apiVersion: 'builtin', ...plugin, ...settings };
  const layer = outline.layerOf(step);
  const isOnlyField = entriesByKey(layer.node).size === 1;
  return [
    {
      title: `Replace \`${step.kind}\` in ${folderName(step.layer)} with a transformer that ${purpose}`,
      edits: isOnlyField
        ? []
        : [...removeNodes(entry), ...addListedFile(outline.trace, layer, 'transformers', step.kind, config)],
    },
  ];
}
