// What one row of the tree of steps changed, or why it changed nothing.
import { folderName, type Place } from '../../base/index.ts';
import { traceOf, type BuildResult, type Trace } from '../../engine/index.ts';
import type { Change, Step } from '../../model/index.ts';
import { placeOf } from '../../yaml/index.ts';
import { decisionsIn, isDummyHeader } from '../decisions/decisions.ts';
import { tellDecision } from '../decisions/tell.ts';
import { lineDiff, type Diff } from '../line-diff.ts';
import { kindAndName } from '../names-in-words.ts';
import { CLOSING_STEPS } from '../steps/step-kinds.ts';
import { entriesOf, failureTitle, historyOf, lastResources, shownChanges, shownText } from '../steps/step-tree.ts';
import { allSteps, stepTitle } from '../steps/steps.ts';
import { doesNothing, sentencesOf, type ToldSentence } from './input-effect.ts';
import { effectOfSteps } from './step-effect.ts';

export interface StepDetail {
  title: string;
  place: Place | undefined;
  /** Shown instead of the diffs, or above them. */
  note: string | undefined;
  /** Why it did nothing, or less than it seems to. The editor tells the same story for its lines. */
  story: ToldSentence[];
  resources: { label: string; verb: string; diff: Diff }[];
  /** How many resources are left out. */
  more: number;
}

/** Shows `limit` resources, and ten times as many lines of each. */
export function stepDetail(
  result: BuildResult,
  id: number,
  only: number | undefined,
  limit: number,
): StepDetail | undefined {
  const trace = traceOf(result);
  const entry = entriesOf(trace)[id];
  if (!entry) return undefined;
  const { step } = entry;
  const changes = step ? changesOf(step, historyOf(trace, only)) : resourcesAtFailure(trace, only);
  const span = step ? step.span : trace.failure?.span;
  const account = noteOn(trace, step, changes.length, only !== undefined);
  return {
    title: step ? stepTitle(step) : failureTitle(trace),
    place: span?.source.file ? placeOf(span) : undefined,
    ...account,
    resources: changes.slice(0, limit).map((change) => describe(change, limit * 10, step === undefined)),
    more: Math.max(0, changes.length - limit),
  };
}

/** For a base or a component, what all its steps did together. */
function changesOf(step: Step, history: Map<Step, Change> | undefined): Change[] {
  const ownOf = (each: Step) => (history ? [history.get(each) ?? []].flat() : shownChanges(each));
  if (!step.inner) return ownOf(step);
  const changes = allSteps(step.inner).flatMap(ownOf);
  const steps = new Set(allSteps(step.inner));
  // A state can be copied without a step, but its list of removals stays the same object.
  const superseded = new Set(changes.flatMap(({ before }) => (before ? [before.removals] : [])));
  return changes.flatMap(({ before, after }) => {
    if (after && superseded.has(after.removals)) return [];
    let first = before;
    while (first && steps.has(first.step)) first = first.earlier;
    return first || after ? [{ before: first, after }] : [];
  });
}

function resourcesAtFailure(trace: Trace, only: number | undefined): Change[] {
  const resources = lastResources(trace).filter((_, index) => only === undefined || index === only);
  return resources.map((after) => ({ before: undefined, after }));
}

function noteOn(
  trace: Trace,
  step: Step | undefined,
  changes: number,
  isFiltered: boolean,
): Pick<StepDetail, 'note' | 'story'> {
  const { failure } = trace;
  const only = (note: string | undefined) => ({ note, story: [] });
  if (!step)
    return only(
      changes > 0
        ? `The resources of ${folderName(failure?.layer?.dir ?? '.')} at this point:`
        : 'No resource had been loaded yet.',
    );
  if (step === failure?.step) return only('This step did not finish.');
  if (!step.inner && (step.kind === 'base' || step.kind === 'component'))
    return only('Its kustomization could not be read.');
  if (step.inner && changes > 0) return only('What its steps did, taken together:');
  if (isFiltered && changes === 0 && (step.inner || step.changes.length > 0))
    return only('It did not change this resource.');
  if (step.kind === 'cleanUp' && changes === 0) return only('It found nothing to change.');
  // What became of a change can be read only from an output.
  const isJudged = step.changes.length === 0 || (!failure && !CLOSING_STEPS.includes(step.kind));
  const effect = isJudged && !(failure && step.inner) ? effectOfSteps(trace, [step], 'It') : undefined;
  if (effect && (doesNothing(effect) || changes === 0)) return { note: effect.text, story: sentencesOf(effect.story) };
  const surprise = decisionsIn(trace).find(
    (each) => each.step === step && each.kind !== 'item-added' && !isDummyHeader(each),
  );
  const story = surprise && tellDecision(trace, surprise);
  return { note: story && `${story.title}.`, story: sentencesOf(story) };
}

function describe({ before, after }: Change, limit: number, isState: boolean): StepDetail['resources'][number] {
  const diff = lineDiff(shownText(before), shownText(after), limit);
  const label = kindAndName((after ?? before)!.id);
  if (isState)
    return { label, verb: '', diff: { ...diff, lines: diff.lines.map(({ text }) => ({ kind: 'same', text })) } };
  const changed = diff.lines.length > 0 ? 'changed' : 'unchanged';
  return { label, verb: !before ? 'added' : !after ? 'removed' : changed, diff };
}
