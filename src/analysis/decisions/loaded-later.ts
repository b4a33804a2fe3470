// A resource that a step would act on, if the step's kustomization had it.
import { folderName, memoize } from '../../base/index.ts';
import { firstState, type Trace } from '../../engine/index.ts';
import type { Layer, Resource, Step } from '../../model/index.ts';
import { fileAndLine, kindAndName } from '../names-in-words.ts';
import { allSteps, routeTo } from '../steps/steps.ts';
import { labelled, stepName, type LabelledSpan } from './story.ts';

export interface LoadedLater {
  readonly how: 'loaded-later';
  readonly resource: Resource;
  /** The innermost kustomization that has both the step and the resource. */
  readonly layer: Layer;
  /** Its entry that brings the resource in. */
  readonly entry: Step;
}

export function loadedLater(trace: Trace, step: Step, resource: Resource): LoadedLater {
  const [own, other] = [stepsLeadingTo(trace, step), stepsLeadingTo(trace, firstState(resource).step)];
  const entry = other.find((each, depth) => each !== own[depth]) ?? other.at(-1)!;
  return { how: 'loaded-later', resource, layer: layersOf(trace).get(entry)!, entry };
}

export function tellLoadedLater(step: Step, { resource, entry }: LoadedLater): LabelledSpan {
  const what = `The ${kindAndName(firstState(resource).id)} comes in at ${fileAndLine(entry.span)}`;
  return labelled(
    entry.span,
    `${what}, but ${stepName(step)} sees only what ${folderName(step.layer)} has when it runs.`,
  );
}

/** The state in which a step saw a resource, given any other state. `present` is what the step saw. */
export function stateAmong(present: readonly Resource[], resource: Resource): Resource | undefined {
  return byLineage(present).get(lineageOf(resource));
}

const byLineage = memoize((present: readonly Resource[]) => new Map(present.map((each) => [lineageOf(each), each])));

/** A state can be copied without a step, but its list of removals stays the same object. */
export function lineageOf(resource: Resource): object {
  return firstState(resource).removals;
}

function stepsLeadingTo(trace: Trace, step: Step): Step[] {
  return [...routeTo(trace.layer, layersOf(trace).get(step)), step];
}

/** The layer that runs each step. */
export const layersOf = memoize(({ layer: top }: Trace): ReadonlyMap<Step, Layer> => {
  const layers = [top, ...allSteps(top).map(({ inner }) => inner)].filter((layer) => layer !== undefined);
  return new Map(layers.flatMap((layer) => layer.steps.map((step) => [step, layer] as const)));
});
