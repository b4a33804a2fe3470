// "It is there, and unwanted": the write behind it.
import { definitionOf, fileAndLine, kindAndName, PATCH_STEPS, statesOf } from '../../../analysis/index.ts';
import { quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import {
  documentsOf,
  entriesByKey,
  field,
  keyOf,
  removeNodes,
  setField,
  textOf,
  writtenAt,
} from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import { entryOf, setting } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { changeOptions, removeEntry } from '../edits/entries.ts';
import { specsBehind } from '../edits/field-specs.ts';
import { documentFor, extendPatch, replaceInsteadOfMerge } from '../edits/patches.ts';
import { restrain } from '../edits/restrain.ts';
import { putField } from '../edits/values.ts';
import { followPath, historyOf, spanBehind } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { stepName, subjectOf } from '../words.ts';
import { blameFor } from './lost.ts';

export function unwanted(outline: BuildOutline, fact: ResourceFact): Cause[] {
  if (fact.kind !== 'unwanted') return [];
  if (fact.path.length === 0) return [...unwantedResource(outline, fact), ...notDeleted(outline, fact)];
  const history = historyOf(fact);
  const at = history.findLastIndex(({ node }) => !node) + 1;
  const first = history[at];
  if (!first) return [];
  const { state, node } = first;
  const { step } = state;
  const name = subjectOf(fact);
  const span = spanBehind(node) ?? step.span;
  const keySpan = keyOf(writtenAt({ span })?.node)?.span ?? span;
  const specs = step.fields ? specsBehind(outline, step, first) : [];
  const options = ['includeSelectors', 'includeTemplates']
    .map((key) => setting(entryOf(step), key))
    .filter((each) => textOf(each) === 'true');
  const own: Cause =
    step.kind === 'file'
      ? {
          code: 'unwanted-write',
          evidence: EVIDENCE.written,
          reason: `${fileAndLine(keySpan)} has it, and nothing takes it out`,
          story: [told(keySpan, `${fileAndLine(keySpan)} has ${name}`)],
          marks: [mark({ span: keySpan }, 'has it')],
          propose: () => [
            { title: `Remove ${name} from ${fileAndLine(keySpan)}`, edits: removeNodes(node), dropsInput: true },
          ],
        }
      : {
          code: 'unwanted-write',
          evidence: EVIDENCE.nearMiss - 0.1,
          reason: `${stepName(step)} adds it`,
          story: [
            told(
              keySpan,
              `${stepName(step)} writes ${name}${fileAndLine(keySpan) === fileAndLine(step.span) ? '' : `, at ${fileAndLine(keySpan)}`}`,
            ),
            ...specs.map((spec) => told(spec.span, `the field spec at ${fileAndLine(spec.span)} leads it there`)),
          ],
          details: [
            step.fields &&
              specs.length === 0 &&
              step.kind !== 'replacements' &&
              'This field is on the built-in list of the fields that such a step changes.',
          ],
          marks: [
            ...specs.map((spec) => mark(spec, 'leads to this field')),
            ...options.map((option) => mark(option, 'makes it reach this field')),
            ...blameFor(step, keySpan, 'adds it'),
            mark(step, 'runs it'),
          ],
          propose: () => restrain({ outline, fact, step, before: state.earlier, after: state, span }),
        };
  const later = history
    .slice(at + 1)
    .filter((each) => PATCH_STEPS.includes(each.state.step.kind) || each.state.step.kind.endsWith('Generator'));
  return [own, ...later.slice(-3).map((each) => keptBy(outline, fact, each.state, own))];
}

/** A later patch or generator changes the resource, and keeps what it does not name. */
function keptBy(outline: BuildOutline, fact: ResourceFact, state: ResourceFact['resource'], source: Cause): Cause {
  const { step } = state;
  const document = documentFor(outline, step, state);
  const holders = document ? followPath(document, fact, false).holders : [];
  // A patch that goes as far as the field's own mapping is likely meant to take its place.
  const isBeside = holders.length === fact.path.length && fact.path.length > 2;
  const holder = keyOf(holders.at(-1)) ?? holders.at(-1) ?? step;
  const isGenerator = step.kind.endsWith('Generator');
  return {
    code: 'unwanted-write',
    evidence: isBeside || isGenerator ? EVIDENCE.busyRequest + 0.4 : EVIDENCE.nothingAsks,
    reason: `${stepName(step)} merges into what is there, and does not delete it`,
    story: [...(source.story ?? []), told(holder.span, `${stepName(step)} keeps all that it does not name`)],
    marks: [mark(isGenerator ? (setting(entryOf(step), 'behavior') ?? step) : holder, 'keeps it'), ...source.marks],
    propose: () =>
      isGenerator
        ? changeOptions(outline, step)
        : [extendPatch(outline, fact, state), isBeside && replaceInsteadOfMerge(holders.at(-1))],
  };
}

function unwantedResource(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const { step, node, id } = firstState(fact.resource);
  const { span } = definitionOf(fact.resource);
  const isAlone = !node.span || step.kind !== 'file' || documentsOf(node.span.source).length === 1;
  const entries = outline
    .entriesAbove(outline.layerOf(step))
    .filter((entry) => outline.layersOf(fact.resource).includes(outline.layerOf(entry)));
  return [
    {
      code: 'unwanted-write',
      evidence: EVIDENCE.written,
      reason: `${stepName(step)} ${step.kind === 'file' ? 'loads' : 'makes'} it`,
      story: [
        told(span, `${fileAndLine(span)} defines the ${kindAndName(id)}`),
        ...[step, ...entries]
          .filter(({ kind }) => !kind.endsWith('Generator'))
          .map((entry) => told(entry.span, `${fileAndLine(entry.span)} lists ${quoted(entry.subject)}`)),
      ],
      marks: [
        mark({ span }, 'defines it'),
        mark(step, 'brings it in'),
        ...entries.map((entry) => mark(entry, 'brings it in')),
      ],
      propose: () => [
        ...changeOptions(outline, step),
        isAlone
          ? removeEntry(outline, step)
          : { title: `Remove the ${kindAndName(id)} from its file`, edits: removeNodes(node), dropsInput: true },
        ...entries.map((entry) => removeEntry(outline, entry)),
        {
          title: 'Mark it as `local-config`, which keeps it out of the output',
          edits: step.kind === 'file' ? putField(node, { ...fact, path: LOCAL_CONFIG }, 'true', false) : [],
          isWorkaround: true,
        },
      ],
    },
  ];
}

/** A patch of the resource says `delete`, but not as `$patch` at its top. */
function notDeleted(outline: BuildOutline, { resource }: ResourceFact): Cause[] {
  return statesOf(resource).flatMap((state): Cause | [] => {
    const document = documentFor(outline, state.step, state);
    const directive = [document, field(document, 'metadata'), field(document, 'spec')]
      .flatMap((holder) => [...entriesByKey(holder)])
      .find(([key, { value }]) => /^\W?patch$/i.test(key) && textOf(value).toLowerCase() === 'delete')?.[1];
    if (!directive) return [];
    const { span } = directive.key;
    return {
      code: 'asked-in-vain',
      evidence: EVIDENCE.idleRequest,
      reason: 'only `$patch: delete` at the top of a patch deletes a resource',
      story: [told(span, `${fileAndLine(span)} asks to delete it, in another place or spelling`)],
      marks: [mark({ span }, 'deletes no resource'), mark(state.step, 'runs it')],
      propose: () => [
        {
          title: 'Write `$patch: delete` beside `kind`',
          edits: [...removeNodes(directive.key), ...setField(document, '$patch', 'delete', 'kind')],
        },
      ],
    };
  });
}

const LOCAL_CONFIG = ['metadata', 'annotations', 'config.kubernetes.io/local-config'];
