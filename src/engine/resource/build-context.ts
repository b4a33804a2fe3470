import { memoize } from '../../base/index.ts';
import type {
  FieldSpec,
  HelmVersion,
  Kustomization,
  Layer,
  Step,
  StepEvent,
  StepFields,
  StepKind,
  WholeSetInput,
} from '../../model/index.ts';
import type { Node, Scalar, Span } from '../../yaml/index.ts';
import type { Folder, FolderContext, ReadContext } from '../files/read-context.ts';
import type { RenderCache } from './charts/render-cache.ts';
import type { EarlierWork } from './earlier-work.ts';
import type { ResourceSet } from './resource-set.ts';
import type { Schemas } from './schema/schemas.ts';
import type { ConfigMerger } from './transformer-config.ts';

/** The state of one build. Nothing in it outlives the build but the caches. */
export interface BuildContext extends ReadContext {
  readonly configs: ConfigMerger;
  readonly schemas: Schemas;
  /** Undefined if Helm is off. */
  readonly helm: HelmVersion | undefined;
  readonly renders: RenderCache;
  /** Only in a rebuild. */
  readonly earlier: EarlierWork | undefined;
  /** Where the build has got to, for when it fails. */
  readonly progress: { top?: Layer; layer?: Layer; step?: Step | undefined; resources?: ResourceSet };
}

/** One kustomization being built. */
export interface LayerContext<Build extends BuildContext = BuildContext> extends FolderContext<Build> {
  readonly kustomization: Kustomization;
  readonly fileName: string;
  readonly layer: Layer;
  /** Tells this use of the kustomization from others in the build, such as a second use of a component. */
  readonly visit: string;
  /** How many steps of the layer have each kind and subject, which numbers their keys. */
  readonly stepCounts: Map<string, number>;
  /** The folder as origin annotations name it. Undefined when `buildMetadata` asks for nothing. */
  readonly origin: Origin | undefined;
  /** The namespace of the nearest enclosing kustomization that has one, for Helm charts. */
  readonly inheritedNamespace: Scalar | undefined;
}

export interface Origin {
  readonly path: string;
  readonly repo: string;
  readonly ref: string;
}

/** The folders that lead to this one. */
export function routeOf({ parent, root }: Folder): string {
  const roots = [root];
  for (let folder = parent; folder; folder = folder.parent) roots.push(folder.root);
  return roots.join('\0');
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
  /**
   * All that its result depends on, besides the text of `node`, the specs in `fields` and the resources. A rebuild
   * compares these by identity.
   */
  readonly settings?: readonly unknown[];
}

/** Adds a step to the layer and runs it. A rebuild runs the same object again while its settings stay. */
export function runStep<Result>(context: LayerContext, plan: StepPlan, run: (step: Step) => Result): Result {
  const { progress, earlier } = context.build;
  const fresh = newStep(context, plan);
  const step = earlier?.stepLike(context.visit, fresh, settingsOf(plan)) ?? fresh;
  if (step !== fresh) step.changes.length = step.events.length = step.tests.length = 0;
  context.layer.steps.push(step);
  progress.step = step;
  const result = run(step);
  progress.step = undefined;
  return result;
}

/** A span stays the same object for as long as the text in it does. */
function settingsOf({ node, fields, settings = [] }: StepPlan): unknown[] {
  return [node.span, fields && textOfSpecs(fields.specs), ...settings];
}

export const textOfSpecs = memoize((specs: readonly FieldSpec[]): string =>
  JSON.stringify(specs.map(({ group, version, kind, path, create }) => [group, version, kind, path, create])),
);

/** For a step that does no work of its own on resources. */
export function addStep(context: LayerContext, plan: StepPlan): Step {
  const step = newStep(context, plan);
  context.layer.steps.push(step);
  return step;
}

function newStep({ layer, stepCounts }: LayerContext, plan: StepPlan): Step {
  const { kind, node, subject = '', reads, fields } = plan;
  const events = [...(plan.events ?? [])];
  const span = node.span ?? layer.node.span ?? NOWHERE;
  const entry = `${kind}\0${subject}`;
  const number = (stepCounts.get(entry) ?? 0) + 1;
  stepCounts.set(entry, number);
  const key = `${layer.dir}\0${entry}\0${number}`;
  return { key, kind, layer: layer.dir, node, span, subject, changes: [], events, tests: [], fields, reads };
}

const NOWHERE: Span = { source: { file: '', text: '' }, start: 0, end: 0 };
