// A step asks for what is wanted and selects the resource, but does not write this field.
import { fileAndLine, kindAndName } from '../../../analysis/index.ts';
import { listed, nearest, quoted } from '../../../base/index.ts';
import { splitImage } from '../../../engine/index.ts';
import type { FieldPath, FieldSkipReason, Resource, Step } from '../../../model/index.ts';
import {
  appendItems,
  itemsOf,
  keyOf,
  replaceValue,
  setField,
  textOf,
  writtenAt,
  type Node,
} from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { asSpecPath } from '../../fixes/spec-path.ts';
import { entryOf, setting, targetsOf } from '../../inputs.ts';
import { EVIDENCE, type Cause } from '../cause.ts';
import { changeOptions, moveEntry, pluginConfigOf, reorderEntry } from '../edits/entries.ts';
import { addSpec, asPlugin, nearSpecs, specListOf } from '../edits/field-specs.ts';
import { addTarget, createField, replacementPath } from '../edits/replacements.ts';
import { respell } from '../edits/values.ts';
import { fieldIn, spanBehind } from '../history.ts';
import { stepName, subjectOf } from '../words.ts';
import { type Asked, evidenceOf, asks } from './asked.ts';

export function notReached(asked: Asked, state: Resource): Cause[] {
  const { outline, fact, step, node } = asked;
  const ignored = step.events.find((event) => event.kind === 'header-ignored' && event.key === fact.path.at(-1));
  if (ignored?.kind === 'header-ignored') {
    const isAllowed = ignored.key === 'name' || ignored.key === 'kind';
    return [
      {
        code: 'asked-in-vain',
        // Nobody renames a resource to a name that is one slip away.
        evidence: nearest(textOf(node), [textOf(fact.actual)]).length > 0 ? EVIDENCE.written : EVIDENCE.idleRequest,
        reason: `a merge patch does not change the \`${ignored.key}\` of its target`,
        story: [
          asks(asked),
          told(node.span, `kustomize puts the resource's own \`${ignored.key}\` back after a merge patch`),
        ],
        help: isAllowed ? undefined : 'A JSON patch can change it.',
        marks: [mark(node, 'is ignored'), mark(step, 'runs the patch')],
        propose: () => (isAllowed ? changeOptions(outline, step) : []),
      },
    ];
  }
  const path = leafPathOf(asked, fieldIn(state, fact).path);
  const reason = step.fields?.test(state, path);
  if (!reason) return [];
  if (step.kind === 'replacements')
    return fact.actual?.write?.step === step ? [] : [notCopied(asked, state, path, reason)];
  if (reason.because === 'other-image') return [otherImage(asked, state, reason)];
  const isPairs = /^(?:labels|common)/.test(step.kind);
  const wanted = {
    resource: state,
    path: asSpecPath(isPairs ? path.slice(0, -1) : path),
    create: fact.kind === 'missing' && (!isPairs || fieldIn(state, fact).holders.length < path.length),
  };
  const near = nearSpecs(outline, step, wanted);
  const list = specListOf(outline, step);
  const text = fieldSkipText(reason, step, state);
  const here = { span: spanBehind(fact.actual) };
  const base = { code: 'field-not-reached', reason: `${stepName(step)} does not reach this field` } as const;
  const isIdle = step.changes.every(({ after }) => after?.node === after?.earlier?.node);
  const evidence = isIdle
    ? EVIDENCE.idleRequest
    : EVIDENCE.nearMiss - (fact.wanted?.kind === 'scalar' || isPairs ? 0 : 1.5);
  return [
    ...near.map(({ node: part, name, proposal }): Cause => ({
      ...base,
      evidence: evidence + 0.3,
      story: [
        asks(asked),
        told(part.span, `the field spec at ${fileAndLine(part.span)} would lead it here, but for its \`${name}\``),
      ],
      marks: [mark(part, 'keeps the field spec from this field'), mark(node, 'asks for it')],
      propose: () => [proposal],
    })),
    {
      ...base,
      evidence,
      story: [asks(asked), told(here.span ?? step.span, `but it leaves ${subjectOf(fact)} alone: ${text}`)],
      marks: [
        mark(
          reason.because === 'already-set' ? setting(pluginConfigOf(step), 'unsetOnly') : undefined,
          'keeps the old value',
        ),
        mark(step.kind === 'labels' ? step : (keyOf(list) ?? node), list ? 'lacks this field' : 'does not reach it'),
        mark(here, 'stays as it is'),
        mark(node, 'asks for it'),
      ],
      propose: () => [
        ...changeOptions(outline, step),
        ...addSpec(outline, step, wanted),
        ...(reason.because === 'other-subject'
          ? asPlugin(
              outline,
              step,
              { setRoleBindingSubjects: 'allServiceAccounts' },
              'moves every ServiceAccount of a binding',
            )
          : []),
      ],
    },
  ];
}

/** A missing mapping holds the field that the step would write. */
function leafPathOf({ fact, node, step }: Asked, path: FieldPath): FieldPath {
  const key = textOf(keyOf(writtenAt(node)?.node));
  const search = (wanted: Node | undefined, at: FieldPath): FieldPath | undefined => {
    if (wanted?.kind === 'scalar')
      return step.kind === 'replacements' || wanted.value.includes(textOf(node)) ? at : undefined;
    const children =
      wanted?.kind === 'mapping'
        ? wanted.entries.map((entry) => [textOf(entry.key), entry.value] as const)
        : [...itemsOf(wanted).entries()];
    const inOrder = children.toSorted(([left], [right]) => Number(right === key) - Number(left === key));
    return inOrder.map(([name, child]) => search(child, [...at, name])).find(Boolean);
  };
  return search(fact.wanted, path) ?? path;
}

function fieldSkipText(reason: FieldSkipReason, step: Step, { id }: Resource): string {
  switch (reason.because) {
    case 'not-created':
      return 'it changes this field only where the resource already has it';
    case 'cluster-scoped':
      return `kustomize takes the kind ${quoted(id.kind)} for cluster-scoped`;
    case 'already-set':
      return 'with `unsetOnly`, a namespace that is set stays';
    case 'other-subject':
      return reason.wanted
        ? `it moves only the subjects with ${quoted(reason.wanted.join(': '))}`
        : 'it moves no subject';
    default: {
      const paths =
        reason.because === 'outside-field-specs' ? [...new Set(reason.specs.map(({ path }) => quoted(path)))] : [];
      const also =
        step.kind === 'images' ? '`containers`, `initContainers` and the fields of its field specs' : listed(paths, 4);
      return paths.length > 0 || step.kind === 'images'
        ? `in the kind ${quoted(id.kind)} it looks only at ${also}`
        : `it has no field spec for the kind ${quoted(id.kind)}`;
    }
  }
}

function otherImage(
  asked: Asked,
  state: Resource,
  { wanted, found }: Extract<FieldSkipReason, { because: 'other-image' }>,
): Cause {
  const { outline, fact, step } = asked;
  const entry = entryOf(step);
  const { name } = splitImage(found);
  const { tag } = splitImage(wanted.value);
  const source = spanBehind(fieldIn(state, fact).node);
  const rename = { title: `Give the entry the name ${quoted(name)}`, edits: setField(entry, 'name', name) };
  const ownName = splitImage(wanted.value).name;
  return {
    code: 'asked-in-vain',
    evidence: evidenceOf(
      asked,
      step.events.some(({ kind }) => kind === 'image-unmatched'),
    ),
    reason: `${stepName(step)} is for another image`,
    story: [
      asks(asked),
      told(wanted.span, `but its \`name\` is ${quoted(wanted.value)}, and at that point the image is ${quoted(found)}`),
    ],
    details: ['`name` must be the whole name of the image, with its registry, as earlier steps have left it.'],
    marks: [mark(wanted, 'names another image'), mark({ span: source }, 'the image has this name')],
    propose: () => [
      rename,
      tag !== '' &&
        !setting(entry, 'newTag') && {
          title: `${rename.title}, and ${quoted(`newTag: ${tag}`)}`,
          edits: [...rename.edits, ...setField(entry, 'newTag', tag, 'name')],
        },
      { title: `Write ${quoted(ownName)} at ${fileAndLine(source)}`, edits: respell(source, name, ownName) },
      ...reorderEntry(outline, step),
      ...moveEntry(outline, step, outline.layersOf(fact.resource)),
    ],
  };
}

function notCopied(asked: Asked, state: Resource, path: FieldPath, reason: FieldSkipReason): Cause {
  const { fact, step, node, part } = asked;
  const dotted = replacementPath(state.node, path);
  const targets = targetsOf(step);
  const selecting = targets.filter((_, at) => step.tests[at] && !step.tests[at](state));
  const target = targets[part] ?? selecting[0];
  const paths = setting(target, 'fieldPaths');
  const isMissing = fact.kind === 'missing';
  const withCreate = (proposal: Proposal): Proposal[] =>
    isMissing && target && !setting(setting(target, 'options'), 'create')
      ? [
          {
            title: `${proposal.title}, with \`create: true\``,
            edits: [...proposal.edits, ...createField(target).edits],
          },
        ]
      : [proposal];
  return {
    code: 'field-not-reached',
    evidence: (part < 0 ? EVIDENCE.busyRequest : EVIDENCE.nearMiss + 0.2) * (asked.fit + 0.1),
    reason: `${stepName(step)} does not write to this field`,
    story: [
      told(step.span, `${stepName(step)} copies ${part < 0 ? 'the expected value' : 'a value'}`),
      told(
        node.span,
        reason.because === 'not-created'
          ? 'but it writes only to a field that exists'
          : `but none of its \`fieldPaths\` for the ${kindAndName(state.id)} is ${quoted(dotted)}`,
      ),
    ],
    marks: [
      mark(part < 0 ? (keyOf(paths) ?? keyOf(setting(entryOf(step), 'targets'))) : node, 'leads elsewhere'),
      mark(keyOf(setting(entryOf(step), 'targets')), 'lacks this field'),
      mark({ span: spanBehind(fact.actual) }, 'stays as it is'),
    ],
    propose: () => [
      target && createField(target),
      ...(node.kind === 'scalar'
        ? withCreate({ title: `Change the path to ${quoted(dotted)}`, edits: replaceValue(node, dotted) })
        : []),
      ...selecting.slice(0, 3).flatMap((each) =>
        withCreate({
          title: `Add ${quoted(dotted)} to \`fieldPaths\``,
          edits: appendItems(each, 'fieldPaths', [dotted]),
        }),
      ),
      addTarget(step, state, dotted, isMissing),
    ],
  };
}
