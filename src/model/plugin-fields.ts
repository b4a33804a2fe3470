// The configuration of each built-in plugin, by its kind.
import { embed, flag, integer, listOf, mapOf, struct, text } from './shape.ts';
import * as parts from './kustomization-fields.ts';

const fieldSpecs = listOf(parts.fieldSpecShape);
const affixSpecs = listOf(parts.fieldSpecShape, 'types.FsSlice');
const metadata = parts.objectMeta;

export const valueAddTargets = listOf(
  struct('builtins.Target', { selector: parts.selector, fieldPath: text, filePathPosition: integer }),
);

export const PLUGIN_SHAPES = {
  ConfigMapGenerator: struct('builtins.ConfigMapGeneratorPlugin', {
    metadata,
    ...embed('ConfigMapArgs', parts.configMapArgs.fields),
  }),
  SecretGenerator: struct('builtins.SecretGeneratorPlugin', {
    metadata,
    ...embed('SecretArgs', parts.secretArgs.fields),
  }),
  IAMPolicyGenerator: struct(
    'builtins.IAMPolicyGeneratorPlugin',
    embed('IAMPolicyGeneratorArgs', {
      cloud: { ...text, goType: 'types.Cloud' },
      kubernetesService: struct('types.KubernetesService', { name: text, namespace: text }),
      serviceAccount: struct('types.ServiceAccount', { name: text, projectId: text }),
    }),
  ),
  HelmChartInflationGenerator: struct('builtins.HelmChartInflationGeneratorPlugin', {
    ...embed('HelmGlobals', parts.helmGlobals.fields),
    ...embed('HelmChart', parts.helmChart.fields),
  }),
  AnnotationsTransformer: struct('builtins.AnnotationsTransformerPlugin', { annotations: mapOf(text), fieldSpecs }),
  LabelTransformer: struct('builtins.LabelTransformerPlugin', { labels: mapOf(text), fieldSpecs }),
  ImageTagTransformer: struct('builtins.ImageTagTransformerPlugin', { imageTag: parts.image, fieldSpecs }),
  ReplicaCountTransformer: struct('builtins.ReplicaCountTransformerPlugin', { replica: parts.replica, fieldSpecs }),
  PrefixTransformer: struct('builtins.PrefixTransformerPlugin', { prefix: text, fieldSpecs: affixSpecs }),
  SuffixTransformer: struct('builtins.SuffixTransformerPlugin', { suffix: text, fieldSpecs: affixSpecs }),
  NamespaceTransformer: struct('builtins.NamespaceTransformerPlugin', {
    metadata,
    fieldSpecs,
    unsetOnly: flag,
    setRoleBindingSubjects: { ...text, goType: 'namespace.RoleBindingSubjectMode' },
  }),
  PatchTransformer: struct('builtins.PatchTransformerPlugin', parts.patch.fields),
  PatchJson6902Transformer: struct('builtins.PatchJson6902TransformerPlugin', {
    target: parts.selector,
    path: parts.yamlFile,
    jsonOp: text,
  }),
  PatchStrategicMergeTransformer: struct('builtins.PatchStrategicMergeTransformerPlugin', {
    paths: parts.mergePatches,
    patches: text,
  }),
  ReplacementTransformer: struct('builtins.ReplacementTransformerPlugin', {
    replacements: listOf(parts.replacementField),
    // In older releases, a typing error in a Go struct tag makes this a field.
    omitempty: { ...listOf(parts.replacement), until: 'replacement-omitempty-key' },
  }),
  ValueAddTransformer: struct('builtins.ValueAddTransformerPlugin', {
    value: text,
    targets: valueAddTargets,
    targetFilePath: parts.yamlFile,
  }),
};
