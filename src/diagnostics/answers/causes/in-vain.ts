// "An input asks for it, in vain": the line that asks, and the decision of its step that stopped it.
import { describeSkip, failedClauses, fileAndLine, kindAndName } from '../../../analysis/index.ts';
import { folderName, listed, quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import { apiVersionOf, type Resource, type SkipReason } from '../../../model/index.ts';
import { appendItems, field, removeNodes, replaceValue, setField, textOf, type Node } from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { alsoSelect, loosenRejection, retarget } from '../../fixes/selectors.ts';
import { entryOf, patchOf, setting, targetsOf } from '../../inputs.ts';
import type { Cause, ResourceFact } from '../cause.ts';
import { makeComponent, moveEntry, reorderEntry } from '../edits/entries.ts';
import { moveTarget } from '../edits/replacements.ts';
import { spanBehind } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { stepName } from '../words.ts';
import { type Asked, evidenceOf, asks } from './asked.ts';
import { notReached } from './not-reached.ts';
import { requestsFor } from './requests.ts';

export function inVain(outline: BuildOutline, fact: ResourceFact): Cause[] {
  if (fact.kind === 'order') return [];
  return requestsFor(outline, fact).flatMap((request) => {
    const asked = { ...request, outline, fact };
    const state = outline.stateSeenBy(request.step, fact.resource);
    if (!state) return outOfSight(asked);
    const { tests } = request.step;
    const reason = request.part < 0 ? undefined : (tests[request.part] ?? tests[0])?.(state);
    return reason && reason.because !== 'no-field-spec' ? notSelected(asked, state, reason) : notReached(asked, state);
  });
}

/** The step ran where the resource was not loaded. */
function outOfSight(asked: Asked): Cause {
  const { outline, fact, step, part, node } = asked;
  const layers = outline.layersOf(fact.resource);
  const own = outline.layerOf(step);
  const entries = [firstState(fact.resource).step, ...outline.entriesAbove(layers[0]!)];
  const above = new Set([own, ...outline.entriesAbove(own).map((entry) => outline.layerOf(entry))]);
  const loader = entries.find((entry) => above.has(outline.layerOf(entry))) ?? entries[0]!;
  const target = targetsOf(step)[part];
  const later = layers.filter((layer) => above.has(layer));
  const name = kindAndName(firstState(fact.resource).id);
  return {
    code: 'runs-too-early',
    evidence: evidenceOf(asked) + 0.1,
    reason: `${stepName(step)} runs where the ${fact.resource.id.kind} is not loaded`,
    story: [
      asks(asked),
      told(step.span, `it runs in ${folderName(step.layer)}, and sees only the resources that are loaded by then`),
      told(
        loader.span,
        `the ${name} comes in ${above.has(outline.layerOf(loader)) ? 'later' : 'elsewhere'}, at ${fileAndLine(loader.span)}`,
      ),
    ],
    marks: [
      mark(target ?? step, 'cannot see the resource'),
      mark(loader, 'brings the resource in'),
      mark(node, 'asks for it'),
    ],
    propose: () => [
      ...(target ? later.map((layer) => moveTarget(step, target, layer)) : []),
      ...moveEntry(outline, step, [...later, ...layers]),
      ...outline
        .entriesAbove(own)
        .slice(0, 2)
        .flatMap((entry) =>
          entry.kind === 'component' ? [...reorderEntry(outline, entry), ...moveEntry(outline, entry, later)] : [],
        ),
      ...(loader.inner || loader.kind === 'file' || loader.kind.endsWith('Generator')
        ? moveEntry(outline, loader, [own])
        : []),
      makeComponent(outline, own),
    ],
  };
}

function notSelected(asked: Asked, state: Resource, reason: SkipReason): Cause {
  const { outline, fact, step, node, part } = asked;
  const skip = describeSkip(reason, state);
  const header = patchOf(outline.trace, step).documents[part];
  const differing = (['name', 'kind', 'namespace'] as const).find(
    (key) => reason.because === 'other-identity' && reason.wanted[key] !== state.id[key],
  );
  const own = differing === 'kind' ? field(header, 'kind') : field(header, 'metadata', differing ?? 'name');
  const decided = skip.node ?? own ?? setting(entryOf(step), 'name') ?? step.node;
  const clauses = reason.because === 'selector' ? failedClauses(outline.trace, reason.selector, state) : [];
  // The resource may be the one with the slip, or may get the name only later.
  const clause = reason.because === 'selector' ? reason.clause : undefined;
  const ownSide =
    clause === 'kind' || clause === 'version' || clause === 'group'
      ? field(state.node, clause === 'kind' ? clause : 'apiVersion')
      : field(
          state.node,
          'metadata',
          { labelSelector: 'labels', annotationSelector: 'annotations', name: 'name', namespace: 'namespace' }[
            clause ?? 'name'
          ],
        );
  const layers = outline.layersOf(fact.resource);
  return {
    code: 'asked-in-vain',
    evidence: evidenceOf(asked) - Math.max(0, clauses.length - 1) / 4,
    reason: `${stepName(step)} does not select the ${state.id.kind}`,
    story: [
      asks(asked),
      told(decided.span, `but ${fileAndLine(decided.span)} leaves out the ${kindAndName(state.id)}: ${skip.text}`),
    ],
    details: [
      step.events.some(({ kind }) => kind === 'nothing-selected') &&
        'kustomize reports no error for a target that selects nothing.',
    ],
    marks: [
      mark(decided, 'leaves the resource out'),
      mark({ span: spanBehind(ownSide) }, 'the resource has this'),
      mark(node, 'asks for it'),
    ],
    propose: () => [
      ...selectionEdits(asked, state, reason),
      ...moveEntry(outline, step, layers.toReversed()),
      ...reorderEntry(outline, step),
    ],
  };
}

function selectionEdits({ outline, step, part }: Asked, state: Resource, reason: SkipReason): Proposal[] {
  const { id } = state;
  if (reason.because === 'rejected') return loosenRejection(reason.selector);
  if (reason.because === 'selector') {
    const { selector } = reason;
    const failed = failedClauses(outline.trace, selector, state);
    const clauses = failed.length > 0 ? failed : [reason.clause];
    return [
      retarget(selector, clauses, state),
      ...(clauses.includes('name') ? [retarget(selector, clauses, firstState(state))] : []),
      alsoSelect(selector, clauses, state),
      {
        title: `Remove ${listed(clauses.map((clause) => `\`${clause}\``))} from the target`,
        edits: removeNodes(...clauses.map((clause) => selector[clause])),
        dropsInput: true,
      },
      {
        title: `Select the ${kindAndName(id)} by its kind and name`,
        edits: step.changes.length === 0 ? replaceValue(selector.node, { kind: id.kind, name: id.name }) : [],
        dropsInput: true,
      },
    ];
  }
  const entry = entryOf(step);
  if (reason.because === 'other-name') {
    const copy = { name: id.name, count: Number(textOf(setting(entry, 'count'))) };
    return [
      { title: `Give the entry the name ${quoted(id.name)}`, edits: setField(entry, 'name', id.name) },
      {
        title: `Add an entry for ${quoted(id.name)}`,
        edits: appendItems(outline.layerOf(step).node, 'replicas', [copy]),
      },
    ];
  }
  const document = patchOf(outline.trace, step).documents[part];
  if (reason.because !== 'other-identity' || !document) return [];
  const metadata = field(document, 'metadata');
  const { name, namespace } = firstState(state).id;
  const change = (holder: Node | undefined, key: string, value: string) =>
    value === '' || textOf(field(holder, key)) === value ? [] : setField(holder, key, value);
  return [
    {
      title: `Make the patch name the ${kindAndName({ kind: id.kind, name })}`,
      edits: [
        ...change(document, 'apiVersion', apiVersionOf(id)),
        ...change(document, 'kind', id.kind),
        ...change(metadata, 'name', name),
        ...change(metadata, 'namespace', namespace),
      ],
    },
    {
      title: `Give the patch a \`target\` for every ${quoted(id.kind)}`,
      edits: step.kind === 'patches' ? setField(entry, 'target', { kind: id.kind }) : [],
    },
  ];
}
