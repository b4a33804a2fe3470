// What became of the work of whole steps.
import { counted, folderName, quoted, sentence, sortedBy } from '../../base/index.ts';
import { replay, type Trace } from '../../engine/index.ts';
import type { Resource, Step } from '../../model/index.ts';
import type { Span } from '../../yaml/index.ts';
import { decisionsOf, hasNoEffect, isDummyHeader } from '../decisions/decisions.ts';
import { describeSkip } from '../decisions/skips.ts';
import { labelled, stepAt, type LabelledSpan } from '../decisions/story.ts';
import { definitionOf } from '../definitions.ts';
import { fileAndLine, kindAndName } from '../names-in-words.ts';
import { formatPath } from '../short-text.ts';
import { allSteps } from '../steps/steps.ts';
import { effectOfDecision, produced, search, someWithin, type Effect } from './effect.ts';
import { effectOfOverwrite } from './overwritten.ts';

/** `subject` starts a sentence about the steps. With `part`, only what that text of theirs asks for counts. */
export function effectOfSteps(trace: Trace, steps: readonly [Step, ...Step[]], subject: string, part?: Span): Effect {
  const isInPart = ({ source, start }: Span): boolean =>
    !part || (source === part.source && part.start <= start && start < part.end);
  const wanted = new Set<Step>(steps.flatMap((each) => [each, ...allSteps(each.inner)]));
  const files = new Set(
    [...wanted].filter(({ kind }) => kind === 'file').map(({ changes }) => changes[0]?.after?.node.span?.source.file),
  );
  const found = search(
    trace,
    ({ write, span }) => (write ? wanted.has(write.step) : span !== undefined && files.has(span.source.file)),
    ({ step, span, node }) => wanted.has(step) && isInPart(node.write?.span ?? span),
  );
  if (found.lines.length > 0) return produced(found, subject);
  const changes = [...wanted].flatMap((each) => each.changes);
  for (const { before, after } of changes) {
    const removal = after?.removals.find(({ span, how }) => how !== 'incidental' && isInPart(span));
    if (!before || (after && !removal)) continue;
    const what = removal ? `${quoted(formatPath(removal.path))} from ` : '';
    return { kind: 'removes', text: `${subject} removes ${what}the ${kindAndName(before.id)}.` };
  }
  if (found.overwritten[0]) return effectOfOverwrite(found.overwritten[0], 'What it wrote is overwritten');
  const [decision] = sortedBy(steps.flatMap(decisionsOf).filter(hasNoEffect), (each) => Number(isDummyHeader(each)));
  if (decision && (changes.length === 0 || !writesValues(steps))) return effectOfDecision(trace, decision);
  if (changes.length === 0) return changedNothing(steps[0], subject);
  return writesValues([...wanted])
    ? { kind: 'removed', text: 'Everything that it wrote is removed or replaced later.' }
    : { kind: 'no-effect', text: `${subject} asks for no value.` };
}

function writesValues(steps: readonly Step[]): boolean {
  return steps.some((step) =>
    step.changes.some(
      ({ before, after }) => !before || (after && someWithin(after.node, ({ write }) => write?.step === step)),
    ),
  );
}

const MOST_RESOURCES_TOLD = 3;

function changedNothing(step: Step, subject: string): Effect {
  if (step.kind === 'file') return { kind: 'no-effect', text: `${subject} holds no resource.` };
  if (step.kind === 'sort')
    return { kind: 'configures', text: `${subject} puts the resources in order, and changes none.` };
  const text = `${subject} found nothing to change.`;
  const present = step.events.find((event) => event.kind === 'nothing-changed')?.present;
  if (!present) return { kind: 'matched-nothing', text };
  const has =
    present.length === 0
      ? 'no resource. It does not see those of the kustomizations that list it'
      : counted(present.length, 'resource');
  const sentences = [
    labelled(step.span, `When ${stepAt(step)} runs, ${folderName(step.layer)} has ${has}.`),
    ...present.slice(0, MOST_RESOURCES_TOLD).map((resource) => whyUnchanged(step, resource)),
  ];
  const title = `${sentence(stepAt(step))} changes no resource`;
  return {
    kind: 'matched-nothing',
    text,
    story: { title, marks: [labelled(step.span, 'changes nothing')], sentences },
  };
}

/** Asks the step's own tests. */
function whyUnchanged(step: Step, resource: Resource): LabelledSpan {
  const { span } = definitionOf(resource);
  const reasons = step.tests.map((test) => replay(() => test(resource)));
  const [reason] = reasons.every(Boolean) ? reasons : [];
  const which = `The ${kindAndName(resource.id)} from ${fileAndLine(span)}`;
  return labelled(
    span,
    reason
      ? `${which} is skipped, as ${describeSkip(reason, resource).text}.`
      : `${which} has no field that this step changes.`,
  );
}
