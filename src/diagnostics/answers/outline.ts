// Which resources a step could see when it ran.
import { allSteps, statesOf } from '../../analysis/index.ts';
import { getOrCreate, memoize } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { Layer, Resource, Step } from '../../model/index.ts';

/** The layers and steps of a build that passed. */
export class BuildOutline {
  readonly trace: Trace;
  readonly top: Layer;
  readonly steps: readonly Step[];
  /** One for each folder, the top first. */
  readonly layers: readonly Layer[];
  readonly #owners = new Map<Step, Layer>();
  readonly #entries = new Map<Layer, Step[]>();

  constructor(trace: Trace, top: Layer) {
    this.trace = trace;
    this.top = top;
    this.steps = allSteps(top);
    const layers = new Set([top, ...this.steps.flatMap(({ inner }) => inner ?? [])]);
    this.layers = [...new Map([...layers].map((layer) => [layer.dir, layer])).values()];
    for (const layer of layers) {
      for (const step of layer.steps) {
        this.#owners.set(step, layer);
        if (step.inner) getOrCreate(this.#entries, step.inner, () => []).push(step);
      }
    }
  }

  layerOf(step: Step): Layer {
    return this.#owners.get(step) ?? this.top;
  }

  /** The entries that bring a layer into the build, and those that bring in their layers, up to the top. */
  entriesAbove(layer: Layer): Step[] {
    const entries = new Set(this.#entries.get(layer));
    for (const entry of entries) for (const above of this.#entries.get(this.layerOf(entry)) ?? []) entries.add(above);
    return [...entries];
  }

  /** The layers that a resource went through, from the one that loads it up to the top. */
  layersOf(resource: Resource): Layer[] {
    const [first, ...later] = statesOf(resource).toReversed();
    const own = this.layerOf(first!.step);
    const layers = new Set([own, ...this.entriesAbove(own).map((entry) => this.layerOf(entry))]);
    // A base that is used twice has two ways up. The later steps of the resource tell which it took.
    const touched = later.map(({ step }) => this.layerOf(step));
    return [...layers].filter((layer) => touched.every((other) => this.#areInLine(layer, other)));
  }

  /** The resource as `step` found it. Undefined if it was not loaded yet, or only in another branch of the build. */
  stateSeenBy(step: Step, resource: Resource): Resource | undefined {
    const states = statesOf(resource);
    const own = states.find((state) => state.step === step);
    if (own) return own.earlier;
    const base = this.#baseAround(this.layerOf(step));
    if (!this.layersOf(resource).includes(base)) return undefined;
    const order = orderIn(base);
    return states.find((state) => (order.get(state.step) ?? Infinity) < order.get(step)!);
  }

  /** A component works on the resources of the kustomization that lists it. */
  #baseAround(layer: Layer): Layer {
    const [entry] = layer.isComponent ? (this.#entries.get(layer) ?? []) : [];
    return entry ? this.#baseAround(this.layerOf(entry)) : layer;
  }

  #areInLine(one: Layer, other: Layer): boolean {
    const isAbove = (upper: Layer, lower: Layer): boolean =>
      upper === lower || this.entriesAbove(lower).some((entry) => this.layerOf(entry) === upper);
    const [left, right] = [this.#baseAround(one), this.#baseAround(other)];
    return isAbove(left, right) || isAbove(right, left);
  }
}

const orderIn = memoize((layer: Layer) => new Map(allSteps(layer).map((step, at) => [step, at])));
