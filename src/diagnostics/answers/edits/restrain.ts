// Edits that stop a step from making one of its writes, and keep as much else of its work as they can.
import { PATCH_STEPS, statesOf } from '../../../analysis/index.ts';
import { groupBy, quoted } from '../../../base/index.ts';
import { apiVersionOf, type Resource, type Step } from '../../../model/index.ts';
import {
  appendItems,
  field,
  keyOf,
  removeNodes,
  renderYaml,
  setField,
  textOf,
  writtenAt,
  type Node,
  type Span,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { narrow, reject } from '../../fixes/selectors.ts';
import { commonLabelsAsLabels } from '../../deprecated/modernize.ts';
import { asSpecPath } from '../../fixes/spec-path.ts';
import { entryOf, holderOf, patchOf, setting, targetsOf } from '../../inputs.ts';
import type { ResourceFact } from '../cause.ts';
import { fieldIn, followPath } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { subjectOf } from '../words.ts';
import { changeOptions, moveEntry, pluginConfigOf, removeEntry, reorderEntry } from './entries.ts';
import { asPlugin, specsBehind } from './field-specs.ts';
import { addInsteadOfReplace, asJsonPatch, asMergePatch, documentFor } from './patches.ts';
import { changeParts, createField } from './replacements.ts';
import { putField, valueOf } from './values.ts';

/** A write that stands in the way of a fact. */
export interface UnwantedWrite {
  readonly outline: BuildOutline;
  readonly fact: ResourceFact;
  readonly step: Step;
  /** The resource as the step found it, and as it left it. The step may have made or removed it. */
  readonly before: Resource | undefined;
  readonly after: Resource | undefined;
  readonly span: Span | undefined;
}

export function restrain(write: UnwantedWrite): Proposal[] {
  const { outline, fact, step } = write;
  if (step.kind === 'hash') return hashOptions(write);
  const others = outline.layers.filter((layer) => !layer.isComponent);
  return [
    ...(PATCH_STEPS.includes(step.kind) ? restrainPatch(write) : []),
    ...(step.kind === 'replacements' ? restrainReplacement(write) : []),
    ...(step.fields && step.kind !== 'replacements' ? restrainTransformer(write) : []),
    ...changeOptions(outline, step),
    ...removeLine(write),
    ...reorderEntry(outline, step),
    ...outline
      .entriesAbove(outline.layerOf(step))
      .slice(0, 2)
      .flatMap((entry) => (entry.kind === 'component' ? reorderEntry(outline, entry) : [])),
    ...moveEntry(outline, step, [...outline.layersOf(fact.resource), ...others]),
    removeEntry(outline, step),
  ];
}

function hashOptions({ outline, fact }: UnwantedWrite): Proposal[] {
  const generators = statesOf(fact.resource).filter(({ step }) => step.kind.endsWith('Generator'));
  return generators.flatMap(({ step }) => changeOptions(outline, step));
}

/** Removes the one value, label or operation behind the write. */
function removeLine({ outline, fact, step, span, after }: UnwantedWrite): Proposal[] {
  const { operations } = patchOf(outline.trace, step);
  const document = after && documentFor(outline, step, after);
  const inDocument = document && followPath(document, fact, false).node;
  const node = holderOf(operations, span) ?? inDocument ?? writtenAt({ span })?.node;
  if (!node || (node.span?.start === entryOf(step).span?.start && node.span?.source.file === step.span.source.file))
    return [];
  const what = operations.includes(node) ? 'the operation' : keyOf(node) ? quoted(textOf(keyOf(node))) : 'the line';
  return [
    {
      title: `Remove ${what} from ${quoted(node.span?.source.file ?? '')}`,
      edits: removeNodes(node),
      dropsInput: true,
    },
  ];
}

/** The resources that a step changed, as it found them: the one in question, and the others. */
function changedBy({ step, before }: UnwantedWrite, passes: (resource: Resource) => boolean = () => true) {
  const all = step.changes.flatMap((change) => (change.before && passes(change.before) ? change.before : []));
  const isSpared = (resource: Resource): boolean =>
    !!before &&
    statesOf(resource).at(-1) === statesOf(before).at(-1) &&
    resource.id.name === before.id.name &&
    resource.id.namespace === before.id.namespace;
  return { kept: all.filter((each) => !isSpared(each)), spared: all.filter(isSpared) };
}

/** The selector may be meant for all the others, or for only one of them. */
function narrowings(selector: Node | undefined, { kept, spared }: ReturnType<typeof changedBy>): Proposal[] {
  const MOST_SINGLES = 6;
  const otherKinds = kept.filter(({ id }) => spared.every((each) => each.id.kind !== id.kind));
  const sets = [
    kept,
    ...(otherKinds.length < kept.length ? [otherKinds] : []),
    ...(kept.length > 1 ? kept.slice(0, MOST_SINGLES).map((each) => [each]) : []),
  ];
  return sets.flatMap((set) =>
    selector && set.length > 0 ? narrow(selector, set, [...spared, ...kept.filter((each) => !set.includes(each))]) : [],
  );
}

function restrainPatch(write: UnwantedWrite): Proposal[] {
  const { outline, fact, step, span, before, after } = write;
  const operation = holderOf(patchOf(outline.trace, step).operations, span);
  const document = before && documentFor(outline, step, before);
  const entry = entryOf(step);
  const target = setting(entry, 'target');
  const kind = textOf(field(document, 'kind'));
  const repeats = document &&
    fact.wanted &&
    fact.kind === 'missing' && {
      title: `Repeat ${subjectOf(fact)} in the patch`,
      edits: putField(document, fact, valueOf(fact.wanted), true),
    };
  const header = target &&
    document && {
      title: 'Remove `target`, so that the patch is only for the resource that it names',
      edits: kind === '' ? [] : removeNodes(target),
    };
  return [
    ...narrowings(target, changedBy(write)),
    ...(header ? [header] : []),
    ...(operation ? addInsteadOfReplace(operation) : []),
    ...(operation && before ? asMergePatch(outline, step, before) : []),
    ...(before && after && step.events.some((event) => event.kind === 'no-merge-key')
      ? asJsonPatch(outline, step, [fact], before)
      : []),
    ...(repeats ? [repeats] : []),
  ];
}

function restrainReplacement(write: UnwantedWrite): Proposal[] {
  const { fact, step, span, before } = write;
  const targets = targetsOf(step);
  const target = holderOf(targets, span);
  if (!target || !before) return [];
  const test = step.tests[targets.indexOf(target)];
  return [
    ...narrowings(
      setting(target, 'select'),
      changedBy(write, (resource) => !test?.(resource)),
    ),
    ...reject(target, before),
    ...changeParts(target, textOf(fieldIn(before, fact).node)),
    createField(target),
    ...(targets.length > 1 ? [{ title: 'Remove the target', edits: removeNodes(target), dropsInput: true }] : []),
  ];
}

function restrainTransformer(write: UnwantedWrite): Proposal[] {
  const { outline, fact, step, after } = write;
  const own = after ? specsBehind(outline, step, fieldIn(after, fact)) : [];
  const { kept } = changedBy(write);
  const kinds = [...new Set(kept.map(({ id }) => id.kind))].filter((kind) => kind !== fact.resource.id.kind);
  const bySpecs = own.flatMap((spec) => [
    ...(textOf(setting(spec, 'create')) === 'true'
      ? [{ title: 'Remove `create: true` from the field spec', edits: removeNodes(setting(spec, 'create')) }]
      : []),
    ...kinds.slice(0, 6).map((kind) => ({
      title: `Give the field spec ${quoted(`kind: ${kind}`)}`,
      edits: setField(spec, 'kind', kind),
    })),
    { title: 'Remove the field spec', edits: removeNodes(spec), dropsInput: true },
  ]);
  if (pluginConfigOf(step)) return bySpecs;
  return [...bySpecs, ...withOwnFields(write, kinds), ...withOtherField(write)];
}

/** A built-in list of fields cannot be made shorter. But a transformer, or an entry of `labels`, can have its own. */
function withOwnFields(write: UnwantedWrite, otherKinds: readonly string[]): Proposal[] {
  const { outline, fact, step } = write;
  const isPairs = /^(?:labels|common)/.test(step.kind);
  const unwanted = asSpecPath(fact.path);
  const isUnwanted = (kind: string, path: string): boolean =>
    ['', fact.resource.id.kind].includes(kind) &&
    (`${unwanted}/`.startsWith(`${path}/`) || path.startsWith(`${unwanted}/`));
  const present = new Set(step.changes.map(({ after }) => after?.id.kind));
  const specs = (step.fields?.specs ?? [])
    .map(({ kind, path, create }) => ({ kind, path: path.replaceAll('[]', ''), create }))
    .filter(({ kind }) => kind === '' || present.has(kind));
  const kept = specs.flatMap((spec) => {
    if (!isUnwanted(spec.kind, spec.path)) return [spec];
    return spec.kind === '' ? otherKinds.map((kind) => ({ ...spec, kind })) : [];
  });
  const fieldSpecs = groupBy(kept, ({ kind, path }) => `${kind} ${path}`).map(([{ kind, path, create }]) => ({
    kind: kind || undefined,
    path,
    create: create || undefined,
  }));
  const spares = `leaves ${subjectOf(fact)} of the kind ${quoted(fact.resource.id.kind)} alone`;
  if (step.kind === 'labels') {
    const entry = entryOf(step);
    const fields = fieldSpecs.filter(({ kind, path }) => kind && path !== 'metadata/labels');
    const options = ['includeTemplates', 'includeSelectors'].map((name) => setting(entry, name));
    return [
      {
        title: `List the fields to label, so that it ${spares}`,
        edits: [...removeNodes(...options), ...appendItems(entry, 'fields', fields)],
      },
    ];
  }
  return [
    ...(step.kind === 'namespace'
      ? [{}, { setRoleBindingSubjects: 'allServiceAccounts' }].flatMap((more) =>
          asPlugin(outline, step, { unsetOnly: true, ...more }, 'sets only the namespaces that are not set'),
        )
      : []),
    ...(fieldSpecs.length > 0 || !isPairs ? asPlugin(outline, step, { fieldSpecs }, spares) : []),
  ];
}

/** The field of a kustomization that does nearly the same, but reaches less. */
function withOtherField({ outline, step, before }: UnwantedWrite): Proposal[] {
  const layer = outline.layerOf(step);
  if (step.kind === 'commonLabels') {
    const edits = commonLabelsAsLabels(layer, 'includeTemplates');
    const plain = edits.map((edit) =>
      edit.kind === 'text'
        ? { ...edit, text: edit.text.replace(/\n *includeTemplates: true|, includeTemplates: true/, '') }
        : edit,
    );
    return [
      { title: 'Use `labels` with `includeTemplates: true`, which leaves selectors alone', edits },
      { title: 'Use `labels`, which labels only the resources themselves', edits: plain },
    ];
  }
  if (step.kind !== 'replicas') return [];
  const entry = entryOf(step);
  const patches = step.changes.flatMap(({ before: other }) => {
    if (!other || other === before) return [];
    const { kind, name } = statesOf(other).at(-1)!.id;
    const body = {
      apiVersion: apiVersionOf(other.id),
      kind,
      metadata: { name },
      spec: { replicas: Number(textOf(setting(entry, 'count'))) },
    };
    return [{ target: { kind, name }, patch: `${renderYaml(body)}\n` }];
  });
  return patches.length === 0
    ? []
    : [
        {
          title: 'Set the count with a patch, which can name a kind',
          edits: [...removeNodes(entry), ...appendItems(layer.node, 'patches', patches)],
        },
      ];
}
