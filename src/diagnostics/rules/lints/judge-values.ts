// Options that are ignored, and values that are overwritten or come out in another form.
import { CLOSING_STEPS, PATCH_STEPS, stepName, type Decision, type OverwrittenValue } from '../../../analysis/index.ts';
import { quoted } from '../../../base/index.ts';
import type { Step, StepKind } from '../../../model/index.ts';
import {
  field,
  pathOfField,
  removeNodes,
  replaceText,
  replaceValue,
  setField,
  settingOf,
  textAt,
  textOf,
  visibleSpan,
  writtenAt,
  type Entry,
  type Node,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import type { Judgement } from './lint.ts';
import { typeNeededIn } from './needed-types.ts';
import type { OutputField, TraceIndex } from './trace-index.ts';

export function judgeOption(
  traceIndex: TraceIndex,
  { step, option, why, other }: Decision<'option-ignored'>,
): Judgement {
  const name = quoted(textOf(option.key));
  const winner = other && 'key' in other ? other : undefined;
  // `index: 0` and `includeTemplates: false` are the defaults, which some people always write out.
  const isDefault = step.kind === 'labels' || (why === 'needs-delimiter' && textOf(option.value) === '0');
  return {
    code: 'option-ignored',
    severity: isDefault ? 'note' : 'warning',
    help: winner ? `Keep only one of ${name} here and ${quoted(textOf(winner.key))} there.` : `Remove ${name}.`,
    propose: () => [
      winner && step.kind.endsWith('Generator') && moveToOtherGenerators(traceIndex, step, winner),
      { title: `Remove ${name} here`, edits: removeNodes(option.key), dropsInput: true },
    ],
  };
}

function moveToOtherGenerators({ layers }: TraceIndex, { layer }: Step, shared: Entry): Proposal {
  const name = textOf(shared.key);
  const generators =
    layers.get(layer)?.steps.filter(({ kind, node }) => kind.endsWith('Generator') && !field(node, 'kind')) ?? [];
  const edits = generators.flatMap(({ node }) => {
    const options = settingOf(node, 'options')?.value;
    if (settingOf(options, name)) return [];
    return options ? setField(options, name, true) : setField(node, 'options', { [name]: true });
  });
  const title =
    edits.length > 0
      ? `Move \`${name}\` from \`generatorOptions\` to the other generators`
      : `Remove \`${name}\` from \`generatorOptions\``;
  return {
    title,
    edits: [...removeNodes(shared.key), ...edits],
    isAsked: ({ path }) => path.at(-1) === 'name' || path.at(-1) === name,
  };
}

export function judgeFieldNotFound({ step, path }: Decision<'field-not-found'>): Judgement {
  const target = writtenAt(path)?.parent?.parent?.node;
  // One target with the paths for several kinds is a common way to write it on these releases.
  const isAlone = step.changes.length === 0;
  return {
    code: 'replacement-field-not-found',
    severity: isAlone ? 'warning' : 'note',
    help: 'Correct the path. To add a field that is not there, set `create: true` in the `options` of the target.',
    propose: () => [!isAlone && !!target && { title: 'Remove the path', edits: removeNodes(path), dropsInput: true }],
  };
}

/** The field as it is in the output, if no later step has changed it. */
function finalField(
  traceIndex: TraceIndex,
  { step, written }: Decision<'index-outside' | 'type-changed'>,
): OutputField | undefined {
  return traceIndex.writtenBy(step).find(({ node }) => node.write === written.write);
}

/** From here on, an index is clearly meant as "after all the parts". */
const INDEX_FOR_THE_END = 10;

/** An index outside the parts is also the way to add a prefix or a suffix. It is a mistake if the result is malformed. */
export function judgeIndexOutside(traceIndex: TraceIndex, decision: Decision<'index-outside'>): Judgement {
  const { old, written, options, parts } = decision;
  const index = Number(options.index.value);
  const final = finalField(traceIndex, decision);
  const isNear = final !== undefined && index >= parts && index < INDEX_FOR_THE_END;
  const isEmpty = textOf(old) === '';
  const hasTwoTags = final?.key === 'image' && /:[^/@]*:[^/]*$/.test(textOf(written).split('@', 1)[0] ?? '');
  return {
    code: 'replacement-index-outside',
    severity: hasTwoTags || (isNear && isEmpty && index > 1) ? 'warning' : isNear && index > parts ? 'note' : undefined,
    help: isEmpty
      ? 'Give the field its whole value first, with a placeholder for this part.'
      : `To replace the last part, use \`index: ${parts - 1}\`.`,
    propose: () => [
      isEmpty
        ? {
            title: 'Write the value alone, without `delimiter` and `index`',
            edits: removeNodes(options.delimiter, options.index),
            dropsInput: true,
          }
        : { title: `Use \`index: ${parts - 1}\``, edits: replaceValue(options.index, parts - 1) },
    ],
  };
}

/** That a field keeps its type is mostly what people want. It is a mistake where Kubernetes refuses the result. */
export function judgeTypeChanged(traceIndex: TraceIndex, decision: Decision<'type-changed'>): Judgement {
  const { source, old, to } = decision;
  const final = finalField(traceIndex, decision);
  const needed = final && typeNeededIn(final);
  const isRefused =
    to === '!!str' ? needed === 'number' && source.tag === '!!int' : needed === 'string' && to !== '!!null';
  const placeholder = to === '!!str' ? 0 : 'unset';
  return {
    code: 'replacement-changes-type',
    severity: final && (isRefused || source.kind !== 'scalar') ? 'warning' : undefined,
    details: [isRefused && `Kubernetes needs ${to === '!!str' ? 'a number' : 'a string'} in this field.`],
    help: 'Before the replacement runs, give the field a placeholder of the type that it should have.',
    propose: () => [
      isRefused &&
        !old.write && { title: `Write the placeholder as \`${placeholder}\``, edits: replaceValue(old, placeholder) },
    ],
  };
}

/** These act on what a patch has set, and run after `patches` wherever they stand in the file. */
const SETS_AFTER_PATCHES: readonly StepKind[] = [
  'replicas',
  'namespace',
  'labels',
  'commonLabels',
  'commonAnnotations',
];

export function judgeOverwritten(cause: OverwrittenValue): Judgement {
  const { origin, by } = cause;
  const [isWritten, isSetting] = [origin.span === origin.node.span, by.step.kind === 'replicas'];
  return {
    code: 'value-overwritten',
    severity: severityOfOverwrite(cause),
    help: 'Set the value in only one of the two places.',
    propose: () => [
      isWritten &&
        (isSetting || by.step.kind.toLowerCase().includes('labels')) && {
          title: `Give ${stepName(by.step)} this value`,
          edits: replaceText(visibleSpan(by.span), textAt(origin.span).trim()),
        },
      isWritten && { title: 'Remove the value that has no effect', edits: removeNodes(origin.node), dropsInput: true },
    ],
  };
}

function severityOfOverwrite({ origin: { step, node }, by, line }: OverwrittenValue): Judgement['severity'] {
  if (
    node.write?.incidental ||
    by.node.write?.incidental ||
    repeatsEarlierValue(node) ||
    CLOSING_STEPS.includes(by.step.kind)
  )
    return undefined;
  const isPatch = PATCH_STEPS.includes(step.kind);
  const isOwnNamespace = pathOfField(line.field).join('/') === 'metadata/namespace';
  if (isPatch && SETS_AFTER_PATCHES.includes(by.step.kind))
    return by.step.kind !== 'namespace' || isOwnNamespace ? 'warning' : undefined;
  // A patch or a generator often gives a placeholder, which these then fill in.
  const fillsIn = by.step.kind === 'images' || by.step.kind === 'replacements' || by.step.kind === 'valueAdd';
  if (isPatch || step.kind.endsWith('Generator')) return fillsIn || by.step.kind === 'namespace' ? undefined : 'note';
  return step.kind === 'replicas' || step.kind === 'images' || step.kind === 'replacements' ? 'note' : undefined;
}

/** People copy a manifest to start a patch, so a patch often repeats values that it does not care about. */
function repeatsEarlierValue(node: Node): boolean {
  return node.write?.replaced !== undefined && textOf(node.write.replaced) === textOf(node);
}
