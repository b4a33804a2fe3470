// Each built-in plugin does the work of a kustomization field, from a configuration of its own.
import { fieldSpecsOf, PLUGIN_SHAPES, shapes, type Decoded, type ReleaseFlags } from '../../model/index.ts';
import { scalar, type Node } from '../../yaml/index.ts';
import { fail, within } from '../errors/abort.ts';
import { decodeConfig } from '../files/decode.ts';
import type { LayerContext } from '../resource/build-context.ts';
import type { Action } from '../steps/action.ts';
import { chartGenerator } from '../steps/generators/charts/chart.ts';
import { dataGenerator } from '../steps/generators/data.ts';
import type { Generation } from '../steps/generators/generator.ts';
import { iamPolicyGenerator } from '../steps/generators/iam-policy.ts';
import { json6902Action, mergePatchesActions } from '../steps/patches/old-fields.ts';
import { patchAction } from '../steps/patches/patches.ts';
import { replacementsActions } from '../steps/replacements/replacements.ts';
import { affixAction } from '../steps/transformers/affix.ts';
import { hashAction } from '../steps/transformers/hash.ts';
import { imageActions } from '../steps/transformers/images.ts';
import { namespaceAction, subjectModeOf } from '../steps/transformers/namespace.ts';
import { pairsAction } from '../steps/transformers/pairs.ts';
import { replicasAction } from '../steps/transformers/replicas.ts';
import { valueAddAction } from '../steps/transformers/value-add.ts';

/** A generator, or the steps of a transformer. */
export type Plugin = Generation | readonly Action[];

type PluginMaker = (context: LayerContext, config: Node) => Plugin;

export function builtinPlugin(kind: string, flags: ReleaseFlags): PluginMaker | undefined {
  // The output is sorted at the end anyway.
  if (kind === 'LegacyOrderTransformer' && !flags['legacy-order-transformer-removed']) return () => [];
  return Object.hasOwn(PLUGINS, kind) ? PLUGINS[kind] : undefined;
}

const PLUGINS: Readonly<Record<string, PluginMaker>> = {
  ConfigMapGenerator: (context, node) =>
    dataGenerator(context, 'ConfigMap', namedByMetadata(read(context, node, 'ConfigMapGenerator'))),
  SecretGenerator: (context, node) =>
    dataGenerator(context, 'Secret', namedByMetadata(read(context, node, 'SecretGenerator'))),
  IAMPolicyGenerator: (context, node) => iamPolicyGenerator(read(context, node, 'IAMPolicyGenerator')),
  HelmChartInflationGenerator: (context, node) =>
    chartGenerator(context, node, () => read(context, node, 'HelmChartInflationGenerator')),

  AnnotationsTransformer(context, node) {
    const { annotations, fieldSpecs } = read(context, node, 'AnnotationsTransformer');
    return [pairsAction(context, { kind: 'commonAnnotations', node }, annotations, fieldSpecsOf(fieldSpecs))];
  },
  LabelTransformer(context, node) {
    const { labels, fieldSpecs } = read(context, node, 'LabelTransformer');
    return [pairsAction(context, { kind: 'labels', node }, labels, fieldSpecsOf(fieldSpecs))];
  },
  ImageTagTransformer(context, node) {
    const { imageTag, fieldSpecs } = read(context, node, 'ImageTagTransformer');
    const image = imageTag ?? decodeConfig(nullAt(node), shapes.image, context.build);
    return imageActions(context, [image], fieldSpecsOf(fieldSpecs));
  },
  ReplicaCountTransformer(context, node) {
    const { replica, fieldSpecs } = read(context, node, 'ReplicaCountTransformer');
    return [
      replicasAction(
        context,
        replica ?? decodeConfig(nullAt(node), shapes.replica, context.build),
        fieldSpecsOf(fieldSpecs),
      ),
    ];
  },
  PrefixTransformer: (context, node) => [prefix(context, node)],
  SuffixTransformer: (context, node) => [suffix(context, node)],
  PrefixSuffixTransformer: (context, node) => [prefix(context, node), suffix(context, node)],
  NamespaceTransformer(context, node) {
    const config = within({ in: 'namespace-config' }, () => read(context, node, 'NamespaceTransformer'));
    const options = { unsetOnly: config.unsetOnly, subjects: subjectModeOf(config.setRoleBindingSubjects) };
    const namespace = config.metadata?.namespace ?? scalar('');
    return [namespaceAction(context, namespace, fieldSpecsOf(config.fieldSpecs), options)];
  },
  PatchTransformer: (context, node) => [patchAction(context, read(context, node, 'PatchTransformer'), () => node)],
  PatchJson6902Transformer(context, node) {
    const config = read(context, node, 'PatchJson6902Transformer');
    return [json6902Action(context, { ...config, patch: config.jsonOp })];
  },
  PatchStrategicMergeTransformer(context, node) {
    const { paths, patches } = read(context, node, 'PatchStrategicMergeTransformer');
    return mergePatchesActions(context, paths, patches);
  },
  ReplacementTransformer(context, node) {
    const { replacements, omitempty } = read(context, node, 'ReplacementTransformer');
    return replacementsActions(context, [...omitempty, ...replacements]);
  },
  ValueAddTransformer: (context, node) => [valueAddAction(context, read(context, node, 'ValueAddTransformer'))],
  HashTransformer: (context, node) => [hashAction(context, node)],
};

function read<Kind extends keyof typeof PLUGIN_SHAPES>(
  { build }: LayerContext,
  node: Node,
  kind: Kind,
): Decoded<(typeof PLUGIN_SHAPES)[Kind]> {
  return decodeConfig(node, PLUGIN_SHAPES[kind], build);
}

function nullAt({ span }: Node): Node {
  return scalar('null', '!!null', 'plain', span);
}

function namedByMetadata<Config extends Decoded<typeof PLUGIN_SHAPES.ConfigMapGenerator>>(config: Config): Config {
  const { name, namespace, metadata } = config;
  return {
    ...config,
    name: name.value === '' && metadata ? metadata.name : name,
    namespace: namespace.value === '' && metadata ? metadata.namespace : namespace,
    // Only a kustomization's own generators know the old `env`.
    env: scalar(''),
  };
}

function prefix(context: LayerContext, node: Node): Action {
  const config = read(context, node, 'PrefixTransformer');
  if (!config.given.has('fieldSpecs')) fail({ code: 'field-specs-missing', span: node.span });
  return affixAction(context, 'namePrefix', config.prefix, fieldSpecsOf(config.fieldSpecs));
}

function suffix(context: LayerContext, node: Node): Action {
  const config = read(context, node, 'SuffixTransformer');
  if (!config.given.has('fieldSpecs')) fail({ code: 'field-specs-missing', span: node.span });
  return affixAction(context, 'nameSuffix', config.suffix, fieldSpecsOf(config.fieldSpecs));
}
