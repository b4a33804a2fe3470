// The steps that run once, after the top kustomization is built.
import { LIMITS, memoize } from '../../base/index.ts';
import { specForAll, type NameReference, type Resource } from '../../model/index.ts';
import { field, printResource, scalar, type PrintedResource, type Scalar } from '../../yaml/index.ts';
import { fail, rethrow } from '../errors/abort.ts';
import type { Accumulator } from '../resource/accumulator.ts';
import { BUILD_ANNOTATION_KEYS, HELM_GENERATED } from '../resource/build-annotations.ts';
import { runStep, type LayerContext } from '../resource/build-context.ts';
import { readPairs, writePairs } from '../resource/metadata.ts';
import type { ResourceSet, Slot } from '../resource/resource-set.ts';
import type { Printed } from '../resource/trace.ts';
import { runAction } from '../steps/action.ts';
import { ORIGIN, TRANSFORMATIONS } from '../steps/build-metadata.ts';
import { dropLocalConfig } from '../steps/local-config.ts';
import { followRenames, referenceRules } from '../steps/name-references/names.ts';
import { outputOrder } from '../steps/order.ts';
import { hashAction } from '../steps/transformers/hash.ts';
import { pairsAction } from '../steps/transformers/pairs.ts';
import { expandVars, varFields } from '../steps/vars/expand-vars.ts';

/** Gives the resources in the order they are printed. */
export function finish(context: LayerContext, accumulator: Accumulator): Slot[] {
  const { build, kustomization, layer } = context;
  const { flags } = build;
  const { resources, config, vars } = accumulator;
  const { node } = layer;
  runAction(context, resources, hashAction(context, node));
  const rules = referenceRules(flags, config.nameReference);
  runStep(
    context,
    {
      kind: 'nameReferences',
      node,
      reads: 'names',
      fields: rules.fields,
      settings: [textOfReferences(config.nameReference)],
    },
    (step) => followRenames(flags, resources, step, rules),
  );
  if (vars.size > 0)
    runStep(
      context,
      { kind: 'vars', node, reads: 'var-sources', fields: varFields(flags, config.varReference) },
      (step) => expandVars(build, accumulator, step),
    );
  if (flags['local-config-dropped-last']) dropLocalConfig(context, resources);
  const { sortOptions } = kustomization;
  const ordered = runStep(context, { kind: 'sort', node: sortOptions?.node ?? node, reads: 'identities' }, () =>
    outputOrder(resources, sortOptions, flags),
  );
  addManagedByLabel(context, resources);
  cleanUp(context, resources);
  return ordered;
}

const textOfReferences = memoize((references: readonly NameReference[]): string =>
  JSON.stringify(references.map(({ group, version, kind, referrers }) => [group, version, kind, referrers.length])),
);

function askedFor({ kustomization }: LayerContext, option: string): Scalar | undefined {
  return kustomization.buildMetadata.find(({ value }) => value === option);
}

function addManagedByLabel(context: LayerContext, resources: ResourceSet): void {
  const node = askedFor(context, 'managedByLabel');
  if (!node) return;
  const key = scalar('app.kubernetes.io/managed-by');
  const value = { ...node, value: `kustomize-${context.build.flags['managed-by-version']}` };
  const label = new Map([[key.value, { key, value }]]);
  runAction(
    context,
    resources,
    pairsAction(context, { kind: 'buildMetadata', node }, label, [specForAll('metadata/labels')]),
  );
}

/** Takes out kustomize's own annotations, and with that turns the values of all others into strings. */
function cleanUp(context: LayerContext, resources: ResourceSet): void {
  const { flags } = context.build;
  const dropped = new Set(BUILD_ANNOTATION_KEYS);
  if (flags['helm-generated-annotation']) dropped.add(HELM_GENERATED);
  if (!askedFor(context, 'originAnnotations')) dropped.add(ORIGIN);
  if (!askedFor(context, 'transformerAnnotations')) dropped.add(TRANSFORMATIONS);
  runStep(context, { kind: 'cleanUp', node: context.layer.node, settings: [...dropped] }, (step) => {
    for (const slot of resources.slots()) {
      resources.edit(slot, step, ({ node, buildAnnotations }, recorder) => {
        if (!field(node, 'metadata', 'annotations')) return { node, buildAnnotations };
        const annotations = readPairs(node, 'annotations', flags);
        for (const [key, { value }] of annotations) {
          if (!dropped.has(key)) continue;
          annotations.delete(key);
          if (value.span) recorder.remove(['metadata', 'annotations', key], value, 'incidental');
        }
        return { buildAnnotations, node: writePairs(recorder, node, 'annotations', annotations) };
      });
    }
  });
}

export function print(ordered: readonly Slot[]): Printed[] {
  let size = 0;
  return ordered.map(({ resource }) => {
    const printed = printOrFail(resource);
    if ((size += printed.text.length) > LIMITS.outputBytes)
      fail({ code: 'limit', span: resource.node.span, limit: 'outputBytes' });
    return { resource, printed };
  });
}

const printOnce = memoize(printResource);

export function printOrFail(resource: Resource): PrintedResource {
  try {
    return printOnce(resource.node);
  } catch (thrown) {
    return rethrow(thrown, { in: 'printing', resource });
  }
}
