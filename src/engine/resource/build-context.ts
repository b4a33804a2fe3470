import type { Kustomization, Layer, Step, StepEvent, StepFields, StepKind, WholeSetInput } from '../../model/index.ts';
import type { Node, Span } from '../../yaml/index.ts';
import type { FolderContext, ReadContext } from '../files/read-context.ts';
import type { ResourceSet } from './resource-set.ts';
import type { Schemas } from './schema/schemas.ts';
import type { ConfigMerger } from './transformer-config.ts';

/** The state of one build. Nothing in it outlives the build but the caches. */
export interface BuildContext extends ReadContext {
  readonly configs: ConfigMerger;
  readonly schemas: Schemas;
  /** Where the build has got to, for when it fails. */
  readonly progress: { top?: Layer; layer?: Layer; step?: Step | undefined; resources?: ResourceSet };
}

/** One kustomization being built. */
export interface LayerContext<Build extends BuildContext = BuildContext> extends FolderContext<Build> {
  readonly kustomization: Kustomization;
  readonly fileName: string;
  readonly layer: Layer;
  /** How many steps of the layer have each kind and subject, which numbers their keys. */
  readonly stepCounts: Map<string, number>;
  /** The folder as origin annotations name it. Undefined when `buildMetadata` asks for nothing. */
  readonly origin: Origin | undefined;
  /** The namespace of the nearest enclosing kustomization that has one, for Helm charts. */
  readonly inheritedNamespace: string;
}

export interface Origin {
  readonly path: string;
  readonly repo: string;
  readonly ref: string;
}

/** What a step is, before it runs. */
export interface StepPlan {
  readonly kind: StepKind;
  readonly node: Node;
  readonly subject?: string;
  readonly reads?: WholeSetInput;
  readonly fields?: StepFields;
  /** What is decided by its configuration alone. */
  readonly events?: readonly StepEvent[];
}

/** Adds a step to the layer and runs it. */
export function runStep<Result>(context: LayerContext, plan: StepPlan, run: (step: Step) => Result): Result {
  const { progress } = context.build;
  const step = (progress.step = addStep(context, plan));
  const result = run(step);
  progress.step = undefined;
  return result;
}

export function addStep({ layer, stepCounts }: LayerContext, plan: StepPlan): Step {
  const { kind, node, subject = '', reads, fields } = plan;
  const events = [...(plan.events ?? [])];
  const span = node.span ?? layer.node.span ?? NOWHERE;
  const entry = `${kind}\0${subject}`;
  const number = (stepCounts.get(entry) ?? 0) + 1;
  stepCounts.set(entry, number);
  const key = `${layer.dir}\0${entry}\0${number}`;
  const step = { key, kind, layer: layer.dir, node, span, subject, changes: [], events, tests: [], fields, reads };
  layer.steps.push(step);
  return step;
}

const NOWHERE: Span = { source: { file: '', text: '' }, start: 0, end: 0 };
