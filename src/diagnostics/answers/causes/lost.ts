// "It was there, and was lost": the fact held after some step, and a later one overwrote or removed it.
import {
  fileAndLine,
  isSameButForHash,
  kindAndName,
  likeness,
  PATCH_STEPS,
  withoutHash,
} from '../../../analysis/index.ts';
import { quoted } from '../../../base/index.ts';
import { BUILTIN, Schemas } from '../../../engine/index.ts';
import type { Resource, Step } from '../../../model/index.ts';
import {
  field,
  keyOf,
  nodesIn,
  removeNodes,
  settingOf,
  textOf,
  writtenAt,
  type Node,
  type Span,
} from '../../../yaml/index.ts';
import { mark, told, type Mark } from '../../finding.ts';
import { patchOf, setting } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { moveEntry, reorderEntry } from '../edits/entries.ts';
import { restrain } from '../edits/restrain.ts';
import { historyOf, spanBehind, type FieldState } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { pathName, stepName, subjectOf, valueName } from '../words.ts';
import { giveWantedValue } from './written.ts';

export function lost(outline: BuildOutline, fact: ResourceFact): Cause[] {
  if (fact.kind !== 'value' && fact.kind !== 'missing') return [];
  const history = historyOf(fact);
  const at = history.findLastIndex(
    (after, index) => index > 0 && wouldHold(fact, history[index - 1]!.node, after.node),
  );
  const [before, after] = [history[at - 1], history[at]];
  if (!before?.node || !after || after.state.step.kind === 'nameReferences') return [];
  const { step } = after.state;
  const removal = after.state.removals.find(({ node }) => nodesIn(node).some((each) => isSameNode(each, before.node)));
  const replacer = after.holders.findLast(({ write }) => write?.step === step && write.replaced);
  const span = spanBehind(after.node) ?? removal?.span ?? replacer?.write?.span ?? step.span;
  const [source, value] = [spanBehind(before.node), valueName(fact, before.node)];
  const setter = before.node.write?.step;
  const list = replacedList(outline, fact, before, step);
  const action = after.node
    ? `sets ${valueName(fact, after.node).replace(/^a value$/, 'another value')}`
    : list
      ? `replaces the whole list ${list.name}`
      : replacer
        ? `replaces all of ${pathName(fact.resource, fact.path.slice(0, after.holders.indexOf(replacer)))}`
        : 'removes it';
  const isHash = step.kind === 'hash';
  const generator = isHash
    ? history.findLast(({ state }) => state.step.kind.endsWith('Generator'))?.state.step
    : undefined;
  // An overlay is there to change what its base says. That is the likelier mistake only if nothing else was meant.
  const isOverride =
    !setter && after.node !== undefined && PATCH_STEPS.includes(step.kind) && step.changes.length === 1;
  return [
    {
      code: 'value-lost',
      evidence: EVIDENCE.lost - Number(isOverride) / 2,
      reason: isHash
        ? 'a generated resource gets a hash in its name'
        : `${stepName(step)} ${after.node ? (/^name[PS]/.test(step.kind) ? 'changes it' : 'overwrites it') : action}`,
      story: [
        told(
          source,
          `${fileAndLine(source)} ${fact.kind === 'value' ? `sets ${value === 'a value' ? 'the earlier value' : value}` : `has ${subjectOf(fact)}`}`,
        ),
        list?.schema &&
          told(
            list.schema,
            `\`openapi\` at ${fileAndLine(list.schema)} takes the place of the built-in schema for all that is built after it, so the list has no merge key`,
          ),
        isHash
          ? told(
              generator?.span,
              `the generator at ${fileAndLine(generator?.span)} adds a hash of the data to the name`,
            )
          : told(
              span,
              `then ${stepName(step)} runs later${isAtEntry(step, span) ? ' and ' : `, and at ${fileAndLine(span)} it `}${action}`,
            ),
      ],
      details: [
        isHash && hashOptionsIn(outline).length > 0 && OWN_GENERATORS,
        noteOn(step, setter, list),
        after.node?.write?.incidental && after.node.write.link && SHARED_VALUE,
      ],
      marks: [
        ...(list?.schema ? [mark({ span: list.schema }, 'replaces the schema')] : []),
        ...(isHash ? hashOptionsIn(outline) : []),
        ...blameFor(step, generator?.span ?? span, action),
        mark({ span: source }, 'was as expected'),
        mark(step, 'runs it'),
      ],
      propose: () => [
        ...restrain({ outline, fact, step, before: before.state, after: after.state, span }),
        ...giveWantedValue(fact),
        ...(setter ? moveEntry(outline, setter, outline.layersOf(fact.resource).toReversed()) : []),
        ...(list?.schema
          ? outline.entriesAbove(outline.layerOf(step)).flatMap((entry) => reorderEntry(outline, entry))
          : []),
      ],
    },
  ];
}

const OWN_GENERATORS =
  '`disableNameSuffixHash` counts only for the generators of its own kustomization, and not for those of its bases.';

/** Each `generatorOptions` that turns the hash off, which some other generator did not see. */
function hashOptionsIn({ layers }: BuildOutline): Mark[] {
  return layers
    .map(({ node }) => setting(setting(node, 'generatorOptions'), 'disableNameSuffixHash'))
    .flatMap((option) => (textOf(option) === 'true' ? mark(option, 'is not for this generator') : []));
}

const SHARED_VALUE =
  'That step does not name this field. kustomize keeps one value for all the fields that got a label together, so a change to one of them changes them all.';

/** Whether the fact would hold if `old` had stayed. Later steps may have added a prefix or a hash to the value. */
function wouldHold({ kind, wanted, actual }: ResourceFact, old: Node | undefined, now: Node | undefined): boolean {
  if (!old || !wanted || old === now) return false;
  if (kind === 'missing') return !now && (wanted.kind === 'scalar' || likeness(old, wanted) > 0);
  if (old.kind !== 'scalar' || now?.kind !== 'scalar')
    return old.kind === wanted.kind && now?.kind !== old.kind && likeness(old, wanted) > 0;
  if (old.value === now.value) return now.write !== old.write && old.tag === wanted.tag && old.value === textOf(wanted);
  // A text of several lines is replaced whole, also where only a part of it was meant.
  const isLost = (line: string): boolean => old.value.includes(line) && !now.value.includes(line);
  if (old.value.trim().includes('\n') && textOf(wanted).split('\n').some(isLost)) return true;
  const undone = now.value === '' ? old.value : textOf(actual).replace(now.value, () => old.value);
  return isSameButForHash(undone, textOf(wanted)) || isSameButForHash(old.value, textOf(wanted));
}

/** A JSON patch makes a copy of its resource. */
function isSameNode(node: Node, other: Node | undefined): boolean {
  return node === other || (node.span !== undefined && node.span === other?.span);
}

function isAtEntry(step: Step, span: Span): boolean {
  return fileAndLine(step.span) === fileAndLine(span);
}

/** A step that finds its fields by itself, or that changes many resources, may be wrong in what it selects. */
export function blameFor(step: Step, span: Span, label: string): Mark[] {
  if (step.kind.endsWith('Generator') && span.source.file !== step.span.source.file)
    return [mark(step, label), mark({ span }, 'has the new value')];
  const isBroad = step.changes.length > 1 && PATCH_STEPS.includes(step.kind);
  const target = settingOf(step.node, 'target');
  return [
    mark({ span }, label),
    ...(isBroad && target ? [mark(keyOf(target.value) ?? target.value, 'selects it')] : []),
  ];
}

interface ReplacedList {
  readonly name: string;
  readonly isCustom: boolean;
  /** The `openapi` field that took the list's merge key away. */
  readonly schema: Span | undefined;
}

function replacedList(
  { layers, trace }: BuildOutline,
  fact: ResourceFact,
  { holders, state }: FieldState,
  step: Step,
): ReplacedList | undefined {
  const event = step.events.find((each) => each.kind === 'no-merge-key' && holders.includes(each.old));
  if (event?.kind !== 'no-merge-key') return undefined;
  const builtIn = event.path.reduce(
    (schema, key) => (typeof key === 'number' ? schema?.items() : schema?.field(key)),
    new Schemas(trace.flags).forKind(state.id),
  );
  const openapi = layers.map(({ node }) => settingOf(node, 'openapi')?.key.span).find(Boolean);
  return {
    name: quoted(String(event.path.at(-1))),
    isCustom: BUILTIN.typeNameOf(fact.resource.id) === undefined,
    schema: builtIn?.mergeKeys?.length ? openapi : undefined,
  };
}

function noteOn(step: Step, setter: Step | undefined, list: ReplacedList | undefined): string | false {
  if (list && !list.schema)
    return `A merge patch merges only the lists that have a merge key, and this one has none.${list.isCustom ? ' kustomize knows merge keys only for the kinds of Kubernetes itself.' : ''}`;
  if (step.kind.endsWith('Generator'))
    return 'A generator merges key by key. It cannot merge what is inside one value, such as a file.';
  return (
    setter?.layer === step.layer &&
    setter.kind !== step.kind &&
    'The fields of one kustomization run in a fixed order, whatever their order in the file.'
  );
}

/** A resource that was loaded, and that a patch or `local-config` took out again. */
export function removedResource(outline: BuildOutline, wanted: Node): Cause[] {
  const [kind, name] = [textOf(field(wanted, 'kind')), withoutHash(textOf(field(wanted, 'metadata', 'name')))];
  const isIt = ({ id }: Resource): boolean => id.kind === kind && name.includes(withoutHash(id.name));
  return outline.steps.flatMap((step) =>
    step.changes.flatMap(({ before, after }): Cause[] => {
      if (after || !before || !isIt(before)) return [];
      const annotation = field(before.node, 'metadata', 'annotations', 'config.kubernetes.io/local-config');
      const isLocal = step.kind === 'localConfig';
      const span = isLocal ? spanBehind(annotation) : step.span;
      const remover = isLocal ? `the annotation \`local-config\` at ${fileAndLine(span)}` : stepName(step);
      const source = spanBehind(field(before.node, 'metadata', 'name'));
      const fact = { kind: 'missing', resource: before, path: [], wanted: undefined, actual: undefined } as const;
      return [
        {
          code: 'value-lost',
          evidence: EVIDENCE.lost,
          reason: `${remover} takes it out of the build`,
          story: [
            told(source, `${fileAndLine(source)} defines the ${kindAndName(before.id)}`),
            told(span, `then ${remover} removes it`),
          ],
          marks: [mark({ span }, 'removes it'), ...deletions(outline, step), mark({ span: source }, 'defines it')],
          propose: () =>
            isLocal
              ? [{ title: 'Remove the annotation', edits: removeNodes(writtenAt({ span })?.node) }]
              : restrain({ outline, fact, step, before, after, span }),
        },
      ];
    }),
  );
}

function deletions({ trace }: BuildOutline, step: Step): Mark[] {
  return patchOf(trace, step).documents.map((document) => mark(field(document, 'metadata', 'name'), 'names it'));
}
