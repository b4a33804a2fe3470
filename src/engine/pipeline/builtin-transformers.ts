import {
  fieldSpecsOf,
  PLUGIN_SHAPES,
  shapes,
  specForAll,
  type FieldSpec,
  type StepEvent,
  type TransformerConfig,
} from '../../model/index.ts';
import { scalar, sequence, type Node } from '../../yaml/index.ts';
import { within } from '../errors/abort.ts';
import { encodeStruct, mappingOf } from '../files/encode.ts';
import type { LayerContext } from '../resource/build-context.ts';
import { mergeFieldSpecs } from '../resource/field-specs.ts';
import type { Action, Transformer } from '../steps/action.ts';
import { builtinOrigin } from '../steps/build-metadata.ts';
import { json6902Action, mergePatchesActions } from '../steps/patches/old-fields.ts';
import { patchAction } from '../steps/patches/patches.ts';
import { replacementsActions } from '../steps/replacements/replacements.ts';
import { affixAction } from '../steps/transformers/affix.ts';
import { imageActions } from '../steps/transformers/images.ts';
import { namespaceAction } from '../steps/transformers/namespace.ts';
import { pairsAction } from '../steps/transformers/pairs.ts';
import { replicasAction } from '../steps/transformers/replicas.ts';

/** The transformers that a kustomization's own fields ask for, in the order they run. */
export function builtinTransformers(context: LayerContext, specs: TransformerConfig): Transformer[] {
  const fields = context.kustomization;
  const transformers: Transformer[] = [];
  const add = (plugin: string, actions: readonly Action[]): void => {
    transformers.push({ actions, origin: builtinOrigin(context, plugin) });
  };
  /** For a transformer that can refuse its configuration. The error then quotes that configuration. */
  const configure = (plugin: string, config: () => Node, make: () => readonly Action[]): void =>
    add(plugin, within({ in: 'builtin-config', plugin, config }, make));
  const addPairs = (plugin: string, kind: 'commonLabels' | 'commonAnnotations'): void => {
    const node = fields.given.get(kind)?.value;
    add(plugin, node ? [pairsAction(context, { kind, node }, fields[kind], specs[kind])] : []);
  };

  const paths = fields.patchesStrategicMerge;
  if (paths.length > 0) {
    const config = (): Node => mappingOf({ paths: sequence(paths) });
    configure('PatchStrategicMergeTransformer', config, () => mergePatchesActions(context, paths, scalar('')));
  }
  for (const patch of fields.patches) {
    const config = (): Node => encodeStruct(shapes.patch, patch);
    configure('PatchTransformer', config, () => [patchAction(context, patch, config)]);
  }
  if (fields.namespace.value !== '')
    add('NamespaceTransformer', [namespaceAction(context, fields.namespace, specs.namespace)]);
  if (fields.namePrefix.value !== '')
    add('PrefixTransformer', [affixAction(context, 'namePrefix', fields.namePrefix, specs.namePrefix)]);
  if (fields.nameSuffix.value !== '')
    add('SuffixTransformer', [affixAction(context, 'nameSuffix', fields.nameSuffix, specs.nameSuffix)]);
  for (const label of fields.labels) {
    add('LabelTransformer', [
      pairsAction(
        context,
        { kind: 'labels', node: label.node, events: overriddenOptions(label) },
        label.pairs,
        labelSpecs(label, specs),
      ),
    ]);
  }
  // With `labels` alone this one does nothing, but it still shows in the transformer annotations.
  if (fields.labels.length > 0 || fields.commonLabels.size > 0) addPairs('LabelTransformer', 'commonLabels');
  if (fields.commonAnnotations.size > 0) addPairs('AnnotationsTransformer', 'commonAnnotations');
  for (const patch of fields.patchesJson6902) {
    const withJsonOp = { ...patch, jsonOp: patch.patch };
    const config = (): Node => encodeStruct(PLUGIN_SHAPES.PatchJson6902Transformer, withJsonOp);
    configure('PatchJson6902Transformer', config, () => [json6902Action(context, patch)]);
  }
  for (const replica of fields.replicas)
    add('ReplicaCountTransformer', [replicasAction(context, replica, specs.replicas)]);
  for (const action of imageActions(context, [...fields.images, ...fields.imageTags], specs.images))
    add('ImageTagTransformer', [action]);
  if (fields.replacements.length > 0) {
    const config = (): Node =>
      mappingOf({
        Replacements: sequence(fields.replacements.map((entry) => encodeStruct(shapes.replacementField, entry))),
      });
    configure('ReplacementTransformer', config, () => replacementsActions(context, fields.replacements));
  }
  return transformers;
}

/** The specs for selectors include those for templates. */
function overriddenOptions({ given, includeSelectors, includeTemplates }: shapes.Label): StepEvent[] {
  const option = given.get('includeTemplates');
  if (!option || includeTemplates || !includeSelectors) return [];
  return [{ kind: 'option-ignored', option, why: 'overridden', other: given.get('includeSelectors') }];
}

const OWN_LABELS = specForAll('metadata/labels');

function labelSpecs(label: shapes.Label, specs: TransformerConfig): readonly FieldSpec[] {
  const merge = (existing: readonly FieldSpec[], added: readonly FieldSpec[]): readonly FieldSpec[] =>
    within({ in: 'labels-merge' }, () => mergeFieldSpecs(existing, added));
  const own = merge(fieldSpecsOf(label.fields), specs.labels);
  if (label.includeSelectors) return merge(own, specs.commonLabels);
  const templates = label.includeTemplates ? specs.templateLabels : [];
  return merge(
    within({ in: 'template-labels-merge' }, () => mergeFieldSpecs(own, templates)),
    [OWN_LABELS],
  );
}
