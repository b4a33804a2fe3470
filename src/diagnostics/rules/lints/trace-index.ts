import { allSteps, spanKey, statesOf } from '../../../analysis/index.ts';
import { getOrCreate, groupBy, memoize } from '../../../base/index.ts';
import { Engine, type Trace } from '../../../engine/index.ts';
import type { Layer, Resource, Step, StepEvent } from '../../../model/index.ts';
import { textOf } from '../../../yaml/index.ts';
import { fieldsOf, type DocumentField } from './fields.ts';
import { OtherUses } from './other-uses.ts';

export interface OutputField extends DocumentField {
  readonly resource: Resource;
}

/** What a step did to a resource that reached the output. */
interface StepEffect {
  readonly before: Resource | undefined;
  readonly after: Resource;
  readonly final: Resource;
}

type EventOf<Kind extends StepEvent['kind']> = Extract<StepEvent, { kind: Kind }>;

/** A build that passed, indexed once for all lint rules. */
export class TraceIndex {
  readonly trace: Trace;
  readonly top: Layer;
  readonly steps: readonly Step[];
  /** By folder. */
  readonly layers: ReadonlyMap<string, Layer>;
  readonly resources: readonly Resource[];
  /** Every node of the output. */
  readonly fields: readonly OutputField[];
  readonly otherUses: OtherUses;
  readonly #order: ReadonlyMap<Step | undefined, number>;
  readonly #written = new Map<Step, OutputField[]>();
  readonly #effects = new Map<Step, StepEffect[]>();
  readonly #byAnyName = new Map<string, Resource[]>();
  readonly #present = new Set<string>();
  #byText: Map<string, OutputField[]> | undefined;

  constructor(
    trace: Trace,
    top: Layer,
    otherUses = new OtherUses(trace.workspace, new Engine(trace.runHelm, trace.runFlux)),
  ) {
    this.otherUses = otherUses;
    this.trace = trace;
    this.top = top;
    this.steps = allSteps(top);
    this.#order = new Map(this.steps.map((step, index) => [step, index]));
    this.layers = new Map([top, ...this.steps.flatMap(({ inner }) => inner ?? [])].map((layer) => [layer.dir, layer]));
    this.resources = trace.output.map(({ resource }) => resource);
    this.fields = this.resources.flatMap((resource) => fieldsOf(resource.node, resource));
    for (const field of this.fields) {
      if (field.node.write) getOrCreate(this.#written, field.node.write.step, () => []).push(field);
    }
    for (const final of this.resources) {
      const { kind, name, namespace } = final.id;
      this.#present.add(presenceKey(kind, name, namespace));
      for (const each of new Set([name, ...final.buildAnnotations.previousNames])) {
        getOrCreate(this.#byAnyName, each, () => []).push(final);
      }
      for (const after of statesOf(final)) {
        getOrCreate(this.#effects, after.step, () => []).push({ before: after.earlier, after, final });
      }
    }
  }

  /** The fields of the output whose last write is this step's. */
  writtenBy(step: Step): readonly OutputField[] {
    return this.#written.get(step) ?? [];
  }

  effectsOf(step: Step): readonly StepEffect[] {
    return this.#effects.get(step) ?? [];
  }

  /** The resources of the output that have or once had this name. */
  everNamed(name: string): readonly Resource[] {
    return this.#byAnyName.get(name) ?? [];
  }

  /** The fields of the output that hold this text. */
  fieldsWith(text: string): readonly OutputField[] {
    this.#byText ??= new Map(
      groupBy(this.fields, ({ node }) => textOf(node)).map((same) => [textOf(same[0].node), same]),
    );
    return this.#byText.get(text) ?? [];
  }

  has(kind: string, name: string, namespace: string): boolean {
    return this.#present.has(presenceKey(kind, name, namespace));
  }

  /** An undefined step means that the value was read from a file, which happens before any write. */
  isBefore(step: Step | undefined, other: Step): boolean {
    return (this.#order.get(step) ?? -1) < (this.#order.get(other) ?? -1);
  }

  events<Kind extends StepEvent['kind']>(kind: Kind): (EventOf<Kind> & { readonly step: Step })[] {
    return this.steps.flatMap((step) => eventsOf(step, kind).map((event) => ({ ...event, step })));
  }

  /** The steps of these kinds, by the entry that asks for them: a component's entries run once for each use of it. */
  runsOf(...kinds: Step['kind'][]): [Step, ...Step[]][] {
    return groupBy(
      this.steps.filter(({ kind }) => kinds.includes(kind)),
      ({ span }) => spanKey(span),
    );
  }
}

export function eventsOf<Kind extends StepEvent['kind']>(step: Step, kind: Kind): EventOf<Kind>[] {
  return step.events.filter((event): event is EventOf<Kind> => event.kind === kind);
}

export const isMergePatch = memoize((step: Step): boolean => step.events.some(({ kind }) => kind === 'merged'));

export function isSameNamespace(left: string, right: string): boolean {
  return (left || 'default') === (right || 'default');
}

function presenceKey(kind: string, name: string, namespace: string): string {
  return `${kind}\0${name}\0${namespace || 'default'}`;
}
