import type { AnnotatedDocument, Resource, ResourceTest, Step } from '../../model/index.ts';
import { printAsWritten } from '../../yaml/index.ts';
import { runStep, type BuildContext, type LayerContext, type StepPlan } from '../resource/build-context.ts';
import type { ResourceSet, Slot } from '../resource/resource-set.ts';
import { selectBy } from '../resource/select/selector.ts';
import { WriteRecorder } from '../resource/write-recorder.ts';
import { noteTransformer, type ConfigOrigin } from './build-metadata.ts';

/** A step that changes resources, configured and ready to run. */
export interface Action extends StepPlan {
  run(resources: ResourceSet, step: Step): void;
}

/** The work of a step that takes one resource at a time. */
export interface ResourceEdit {
  /**
   * Create it in a separate function. The step keeps it, so a closure over the build would keep the whole build in
   * memory.
   */
  readonly test: ResourceTest;
  readonly apply: (resource: Resource, recorder: WriteRecorder) => AnnotatedDocument;
}

/** Applies the edit to each candidate that passes its test, and gives those. */
export function editEach(
  build: BuildContext,
  resources: ResourceSet,
  step: Step,
  edit: ResourceEdit,
  candidates = resources.slots(),
): Slot[] {
  const selected = selectBy(build, step, edit.test, candidates);
  for (const slot of selected) resources.edit(slot, step, edit.apply);
  return selected;
}

/** What kustomize counts as one transformer. We show each patch or replacement in it as a step of its own. */
export interface Transformer {
  readonly actions: readonly Action[];
  readonly origin: ConfigOrigin | undefined;
}

export function runTransformer(context: LayerContext, resources: ResourceSet, { actions, origin }: Transformer): void {
  for (const action of actions) runAction(context, resources, action);
  if (!origin) return;
  const plan = {
    kind: 'buildMetadata',
    node: actions[0]?.node ?? context.layer.node,
    settings: [printAsWritten(origin)],
  } as const;
  runStep(context, plan, (step) => noteTransformer(context, resources, step, origin));
}

export function runAction(context: LayerContext, resources: ResourceSet, action: Action): void {
  runStep(context, action, (step) => {
    action.run(resources, step);
    if (step.changes.length === 0) step.events.push({ kind: 'nothing-changed', present: resources.resources() });
  });
}
