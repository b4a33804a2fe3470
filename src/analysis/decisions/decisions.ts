// What the steps decided about pieces of the user's text, where that is not what the text seems to ask for.
import { groupBy, memoize } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import { pathIn } from '../../go/index.ts';
import type { Step, StepEvent } from '../../model/index.ts';
import { keyOf, nodesIn, settingOf, textOf, withoutKey, type Span } from '../../yaml/index.ts';
import { contentOf, spanKey } from '../node-keys.ts';
import { PATCH_STEPS } from '../steps/step-kinds.ts';
import { allSteps } from '../steps/steps.ts';
import { copiedTooEarly, varsNotExpanded, type CopiedTooEarly, type VarNotExpanded } from './stale-values.ts';
import { varsChangingType, varsMisspelt, type VarChangesType, type VarMisspelt } from './var-mistakes.ts';

/** With one of these, the input does nothing. */
const WITHOUT_EFFECT = [
  'nothing-selected',
  'image-unmatched',
  'header-ignored',
  'nothing-to-delete',
  'replace-ignored',
  'option-ignored',
  'field-not-found',
  'var-unused',
] as const;

/** With one of these, it does something else than it seems to say. */
const WITH_EFFECT = ['item-added', 'no-merge-key', 'index-outside', 'type-changed'] as const;

type DecisionEvent = Extract<StepEvent, { kind: (typeof WITHOUT_EFFECT | typeof WITH_EFFECT)[number] }>;

type Recorded = DecisionEvent & {
  readonly step: Step;
  /** The user's text that it is about. */
  readonly input: Span;
};

type AnyDecision = Recorded | CopiedTooEarly | VarNotExpanded | VarMisspelt | VarChangesType;

export type Decision<Kind extends AnyDecision['kind'] = AnyDecision['kind']> = Extract<AnyDecision, { kind: Kind }>;

const KINDS: ReadonlySet<string> = new Set([...WITHOUT_EFFECT, ...WITH_EFFECT]);

export function hasNoEffect({ kind }: Decision): boolean {
  return WITHOUT_EFFECT.some((each) => each === kind);
}

/** A patch with a `target` must have some name and kind, so it is normal that those are ignored. */
export function isDummyHeader(decision: Decision): boolean {
  return decision.kind === 'header-ignored' && decision.key !== 'namespace';
}

/** One for each piece of input. Input that works on one of the step's resources does not count as without effect. */
export const decisionsOf = memoize((step: Step): Decision[] => {
  const decisions = step.events.flatMap((event) => {
    const input = isDecision(event) && inputOf(event);
    return input ? [{ ...event, step, input }] : [];
  });
  return groupBy(decisions, decisionKey)
    .map(([first]) => first)
    .filter((decision) => !hasEffectAnyway(decision));
});

/**
 * The same for a whole build, with what only its output can show. A component runs once for each use, and several
 * entries can name one patch file. Such input is without effect only if it is so each time.
 */
export const decisionsIn = memoize((trace: Trace): Decision[] =>
  groupBy(
    allSteps(trace.layer).flatMap((step) => [
      ...decisionsOf(step),
      ...copiedTooEarly(trace, step),
      ...varsNotExpanded(trace, step),
      ...varsMisspelt(trace, step),
      ...varsChangingType(trace, step),
    ]),
    decisionKey,
  ).flatMap((runs) => {
    const [first] = runs;
    return !hasNoEffect(first) || runs.length >= stepsReading(trace, first).length ? [first] : [];
  }),
);

/** Equal for the same decision about the same text, also in two builds. */
export function decisionKey(decision: Decision): string {
  const key = `${decision.kind} ${spanKey(decision.input)}`;
  return decision.kind === 'var-not-expanded'
    ? `${key} ${textOf(decision.name)} ${decision.resource.id.kind} ${decision.path.join('/')}`
    : key;
}

/** The steps of a build that run this input, which `step` of this or another build has run. */
export function stepsReading(trace: Trace, { step, input }: Pick<Decision, 'step' | 'input'>): Step[] {
  const { file } = input.source;
  const isInPatchFile = PATCH_STEPS.includes(step.kind) && file !== step.span.source.file;
  return stepsByInput(trace).get(isInPatchFile ? file : entryKey(step)) ?? [];
}

const stepsByInput = memoize(({ layer }: Trace) => {
  const steps = allSteps(layer);
  const patches = steps.filter(({ kind, subject }) => PATCH_STEPS.includes(kind) && subject !== '');
  return new Map([
    ...groupBy(steps, entryKey).map((runs) => [entryKey(runs[0]), runs] as const),
    ...groupBy(patches, patchFileOf).map((runs) => [patchFileOf(runs[0]), runs] as const),
  ]);
});

function entryKey({ kind, span }: Step): string {
  return `${kind}\0${spanKey(span)}`;
}

function patchFileOf({ layer, subject }: Step): string {
  return pathIn(layer, subject);
}

function isDecision(event: StepEvent): event is DecisionEvent {
  return KINDS.has(event.kind);
}

function inputOf(event: DecisionEvent): Span | undefined {
  switch (event.kind) {
    case 'nothing-selected':
    case 'var-unused':
      return event.node.span;
    case 'image-unmatched':
      return event.entry.span;
    case 'replace-ignored':
      return event.patch.span;
    case 'option-ignored':
      return event.option.value.span;
    case 'field-not-found':
    case 'index-outside':
    case 'type-changed':
      return event.path.span;
    case 'no-merge-key':
    case 'header-ignored':
    case 'nothing-to-delete':
    case 'item-added':
      return event.given.span;
  }
}

/** The input, with the key that it stands under. */
export function extentOf({ input }: Decision): Span {
  const key = keyOf({ span: input })?.span;
  return key ? { ...input, start: key.start } : input;
}

function hasEffectAnyway(decision: Decision): boolean {
  const { step, input } = decision;
  switch (decision.kind) {
    case 'nothing-to-delete':
      return removedBy(step).has(input);
    case 'header-ignored':
      // Without a `target`, the header finds the resource, maybe by an earlier name.
      return !settingOf(step.node, 'target');
    case 'field-not-found':
      return writtenBy(step).has(input);
    case 'replace-ignored': {
      const { patch, kept } = decision;
      return patch.kind === 'mapping' && contentOf(withoutKey(patch, '$patch')) === contentOf(kept);
    }
    default:
      return false;
  }
}

const removedBy = memoize(
  ({ changes }: Step) => new Set(changes.flatMap(({ after }) => after?.removals.map(({ span }) => span) ?? [])),
);

const writtenBy = memoize(
  ({ changes }: Step) =>
    new Set(changes.flatMap(({ after }) => (after ? nodesIn(after.node).map(({ write }) => write?.span) : []))),
);
