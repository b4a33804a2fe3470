// A merge patch that does not fit its resource, or finds none.
import { definitionOf, definitionsFrom, inNamespace, kindAndName, type Edit } from '../../../analysis/index.ts';
import { folderName, listed, nearest, quoted } from '../../../base/index.ts';
import { apiVersionOf, namespaceOrDefault, type Resource, type ResourceId } from '../../../model/index.ts';
import {
  appendItems,
  documentsOf,
  field,
  itemsOf,
  keyOf,
  nodesIn,
  removeNodes,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type Node,
  type YamlValue,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { misfitsAs } from '../../fixes/misfits.ts';
import { otherPathsPast } from './dotted-paths.ts';
import {
  contextOf,
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { partsThatDiffer, patchLookup, retarget, writtenPart, type Lookup } from './lookups.ts';
import { everNamed, lastRename, namesOf, nearestByName } from './resource-lookup.ts';
import { describeType, withoutDashes } from './wrong-types.ts';

export const PATCH_TARGETS = {
  'patch-target-missing': targetMissing,
  'patch-target-ambiguous': ({ id, patch, matches, span }) => ({
    code: 'patch-target-ambiguous',
    title: `${matches.length} resources match the ${kindAndName(id)} that this patch names`,
    details: [
      `They are called ${listed(matches.map((match) => quoted(match.id.name)))} now, but kustomize also matches a resource by its earlier names.`,
    ],
    help: 'Name one by its current name and namespace, or give the entry a `target` to patch them all.',
    marks: [
      mark({ span }, 'matches all of them'),
      ...matches
        .slice(0, MOST_CHOICES)
        .map((match) => mark(lastRename(match) ?? definitionOf(match), `becomes ${quoted(match.id.name)}`)),
    ],
    proposals: matches.slice(0, MOST_CHOICES).map((match) => aimAt(patchLookup(id, patch), match.id)),
  }),
  'wrong-shape': wrongShape,
} satisfies Partial<Explainers>;

function targetMissing({ id, patch, span }: CauseOf<'patch-target-missing'>, context: FailureContext): ErrorFinding {
  const { failure, workspace, dir } = context;
  const lookup = patchLookup(id, patch);
  const near = nearestResources(id, patch, failure.resources);
  const late = settingOf(failure.layer?.node, 'namespace')?.value;
  const isTooEarly = id.namespace !== '' && textOf(late) === id.namespace;
  const elsewhere =
    near.length > 0
      ? undefined
      : definitionsFrom(workspace, workspace.dir).find((each) => each.id.kind === id.kind && each.id.name === id.name);
  const [first] = near;
  const isOtherName = !first || !namesOf(first).includes(id.name);
  const [wrongPart] = first && !isOtherName ? partsThatDiffer(lookup, { ...first.id, name: id.name }).toReversed() : [];
  const sameKind = failure.resources.filter((resource) => resource.id.kind === id.kind);
  const isOnlyHeader = nodesIn(patch).filter(({ kind }) => kind === 'scalar').length <= (id.namespace ? 4 : 3);
  return {
    code: 'patch-target-missing',
    title: `There is no ${kindAndName(id)} ${id.namespace && `${inNamespace(id.namespace)} `}for this patch to change`,
    details: [
      'A patch without a `target` finds its resource by its own `apiVersion`, `kind`, name and namespace, and all four must match.',
      first && describeDifference(id, first),
      first && isTooEarly && 'This kustomization sets that namespace, but only after its patches have run.',
      elsewhere &&
        `It is defined in ${folderName(elsewhere.dir)}, which ${folderName(dir)} has not loaded when the patch runs.`,
      isOnlyHeader && 'To rename a resource, a patch needs a `target` with the old name, and `allowNameChange`.',
      !first && !elsewhere && 'Nothing like it is loaded, and a patch cannot add a resource.',
    ],
    help: elsewhere
      ? 'Move the patch to a kustomization that loads the resource, or into a component of it.'
      : 'Correct the header, or give the entry a `target`. A new resource goes under `resources`.',
    marks: [
      mark(writtenPart(lookup, wrongPart) ?? { span }, 'no such resource'),
      ...near.map((resource) => mark(definitionOf(resource), 'the nearest resource')),
      mark(first && isTooEarly ? late : undefined, 'applied after the patches'),
      mark(elsewhere?.name, 'defined here'),
      mark(failure.step?.subject ? failure.step : undefined, 'the patch is listed here'),
    ],
    proposals: [
      ...(isOnlyHeader && isOtherName ? sameKind.slice(0, MOST_CHOICES) : []).map((each) =>
        renameByPatch(lookup, each, context),
      ),
      ...near.map((resource) =>
        aimAt(lookup, { ...resource.id, name: namesOf(resource).includes(id.name) ? id.name : resource.id.name }),
      ),
      isOtherName && !isOnlyHeader && !elsewhere && asResource(patch, context),
    ],
  };
}

function nearestResources(id: ResourceId, patch: Node, resources: readonly Resource[]): Resource[] {
  const [kind = id.kind] = resources.some((each) => each.id.kind === id.kind)
    ? []
    : nearest(
        id.kind,
        resources.map((each) => each.id.kind).filter((other) => Math.abs(other.length - id.kind.length) <= 1),
      );
  const sameKind = resources.filter((resource) => resource.id.kind === kind);
  const sameName = everNamed(id.name, sameKind);
  const meant = nearestByName(id.name, sameKind)?.resource;
  // Another kind counts only if it has the fields of the patch.
  const otherKinds = everNamed(id.name, resources).filter((each) => misfitsAs(patch, each.id).length === 0);
  return (sameName.length > 0 ? sameName : [...(meant ? [meant] : []), ...otherKinds]).slice(0, MOST_CHOICES);
}

function describeDifference(wanted: ResourceId, resource: Resource): string {
  const { id } = resource;
  const differences = [
    id.kind !== wanted.kind && `is not a ${quoted(wanted.kind)}`,
    !namesOf(resource).includes(wanted.name) && 'has the nearest name',
    apiVersionOf(id) !== apiVersionOf(wanted) &&
      `has ${quoted(`apiVersion: ${apiVersionOf(id)}`)}, where this patch has ${apiVersionOf(wanted) ? quoted(apiVersionOf(wanted)) : 'none'}`,
    namespaceOrDefault(id) !== namespaceOrDefault(wanted) &&
      `is ${inNamespace(id.namespace)}; this patch names ${wanted.namespace ? quoted(wanted.namespace) : 'none'}`,
  ];
  return `The ${kindAndName(id)} ${differences.filter(Boolean).join(', and ') || 'is the closest match'}.`;
}

function aimAt(lookup: Lookup, id: ResourceId): Proposal {
  return retarget(lookup, { id, parts: partsThatDiffer(lookup, id) });
}

/** The name in the patch is the one that the resource should get. */
export function renameByPatch(
  { id, by }: Lookup,
  { id: old }: Resource,
  { failure: { step } }: FailureContext,
): Proposal | false {
  if (by !== 'patch' || step?.kind !== 'patches' || settingOf(step.node, 'options')) return false;
  return {
    title: `Rename the ${kindAndName(old)} to ${quoted(id.name)}, with a \`target\` and \`allowNameChange\``,
    edits: [
      ...setField(step.node, 'target', { kind: old.kind, name: old.name }),
      ...setField(step.node, 'options', { allowNameChange: true }),
    ],
  };
}

function asResource(patch: Node, { failure: { step, layer } }: FailureContext): Proposal | undefined {
  if (!step?.subject || !patch.span || field(patch, '$patch') || documentsOf(patch.span.source).length > 1)
    return undefined;
  return {
    title: `If it is a new resource: list ${quoted(step.subject)} under \`resources\``,
    edits: [...removeNodes(step.node), ...appendItems(layer?.node, 'resources', [step.subject])],
  };
}

function wrongShape({ node, expected, counterpart }: CauseOf<'wrong-shape'>, context: FailureContext): ErrorFinding {
  const { failure } = context;
  const key = keyOf(node);
  const wanted = { scalar: 'a single value', mapping: 'a mapping', sequence: 'a list' }[expected];
  const subject = key ? quoted(textOf(key)) : 'This';
  // In a replacement, the mistake is in the path, and not in the resource.
  if (failure.step?.kind === 'replacements') {
    return {
      code: 'wrong-shape',
      title: `${subject} is ${describeType(node)}, but a path in this replacement expects ${wanted}`,
      help: 'After a list, a path picks an item by its index from 0, or as in `[name=web]`. After a mapping it names a key.',
      marks: [
        mark(contextOf(context, 'replacement-target')?.path ?? failure.step, `expects ${wanted}`),
        mark(key ?? node, describeType(node)),
      ],
      proposals: otherPathsPast(node, context),
    };
  }
  return {
    code: 'wrong-shape',
    title: counterpart
      ? `${subject} is ${describeType(node)} in the patch, but ${wanted} in the resource`
      : `${subject} is ${describeType(node)}, where kustomize needs ${wanted}`,
    help:
      expected === 'sequence'
        ? 'Write list items, each starting with a dash: `- name: …`.'
        : `Write ${wanted} here, or correct the path that leads here.`,
    marks: [
      mark(key ?? node, describeType(node)),
      mark(keyOf(counterpart) ?? counterpart, wanted),
      mark(counterpart ? undefined : failure.step, 'while this runs'),
    ],
    proposals: [
      expected === 'sequence' && { title: 'Write it as a list', edits: asList(node, counterpart) },
      expected === 'mapping' && { title: 'Write it without dashes', edits: withoutDashes(node) },
    ],
  };
}

/** A mapping is one item that lost its dash, unless it is `env` written as names and values. */
function asList(node: Node, counterpart: Node | undefined): Edit[] {
  const written = writtenAt(node)?.node;
  const hasNames = itemsOf(counterpart).some((item) => field(item, 'name'));
  if (written?.kind !== 'mapping' || !hasNames || field(written, 'name')) return replaceValue(node, [verbatim(node)]);
  const hasValues = textOf(keyOf(node)) === 'env' || itemsOf(counterpart).some((item) => field(item, 'value'));
  const isItem = written.entries.some(({ key }) => itemsOf(counterpart).some((item) => field(item, textOf(key))));
  if (isItem) return replaceValue(node, [verbatim(node)]);
  const items = written.entries.map(({ key, value }): YamlValue => {
    const fields =
      value.kind === 'mapping' ? value.entries.map((entry) => [textOf(entry.key), verbatim(entry.value)] as const) : [];
    return { name: textOf(key), ...(value.kind === 'scalar' ? { value: value.value } : Object.fromEntries(fields)) };
  });
  return hasValues || written.entries.every(({ value }) => value.kind === 'mapping') ? replaceValue(node, items) : [];
}
