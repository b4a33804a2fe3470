// The data that all layers share: a workspace, the fields of a kustomization, releases, and the record of a build.
export {
  chartFolderFor,
  chartRemote,
  foldersOfChart,
  isChartTemplate,
  isCopyOf,
  TEMPLATE_ACTION,
  type ChartName,
} from './charts.ts';
export { fieldsWith, kustomizationField, pathFieldsIn } from './field-lookups.ts';
export { fieldSpec, fieldSpecsOf, gvkOf, specForAll, type FieldSpec } from './field-spec.ts';
export type {
  AnnotatedDocument,
  BuildAnnotations,
  Change,
  FieldPath,
  FieldSkipReason,
  FieldTest,
  HeaderKey,
  Layer,
  Removal,
  Resource,
  ResourceTest,
  SelectorClause,
  SharedAliases,
  SkipReason,
  Step,
  StepEvent,
  StepFields,
  StepKind,
  VariableUse,
  WholeSetInput,
  Write,
  WriteCause,
  WrittenPart,
} from './history.ts';
export type { Operation } from './json-patch.ts';
export { compareKinds, ranksOf } from './kind-order.ts';
export * as shapes from './kustomization-fields.ts';
export {
  configurationFile,
  helmChart,
  helmChartArgs,
  helmGlobals,
  kustomization,
  mergePatches,
  replacement,
  selector,
  sourceSelector,
  variable,
  yamlFile,
  type FieldOptions,
  type GeneratorArgs,
  type GeneratorOptions,
  type Image,
  type Kustomization,
  type KustomizationFieldName,
  type Patch,
  type Replacement,
  type ReplacementField,
  type Replica,
  type Selector,
  type SortOptions,
  type SourceSelector,
  type TargetSelector,
  type TextPairs,
  type Var,
} from './kustomization-fields.ts';
export { API_VERSIONS, KUSTOMIZATION_FILE_NAMES } from './kustomization-file.ts';
export { PLUGIN_SHAPES, valueAddTargets } from './plugin-fields.ts';
export {
  flagsBetween,
  flagsOf,
  hasChange,
  releasesAfterRegressions,
  RELEASE_FLAGS,
  type ReleaseFlag,
  type ReleaseFlagName,
  type ReleaseFlags,
} from './release-flags.ts';
export {
  compareVersions,
  FLUX_VERSION,
  IN_KUBECTL,
  INFERRED_RELEASES,
  isInferred,
  isRelease,
  labelOfRelease,
  NEWEST_RELEASE,
  RECORDED_RELEASES,
  RELEASES,
  releasesNewerThan,
  type RecordedRelease,
  type Release,
} from './releases.ts';
export { isRemoteFile, parseRepoSpec, repoSpecWarning, type RepoSpec } from './remote-url.ts';
export {
  apiVersionOf,
  byGvk,
  formatGvk,
  formatId,
  idAfterEdit,
  idOfNode,
  isSameGvk,
  namespaceOrDefault,
  NO_NAMESPACE,
  selectsGvk,
  valueOf,
  type Gvk,
  type ResourceId,
} from './resource-id.ts';
export {
  anything,
  flag,
  listOf,
  mapOf,
  struct,
  text,
  type Decoded,
  type Given,
  type PathTarget,
  type Shape,
  type StructShape,
} from './shape.ts';
export {
  configOf,
  EMPTY_CONFIG,
  SECTIONS,
  type NameReference,
  type Section,
  type TransformerConfig,
} from './transformer-config.ts';
export {
  hasQuestions,
  hasTooManyQuestions,
  isAbsentField,
  isQuestion,
  MOST_QUESTIONS,
  withValidQuestions,
  type Wanted,
} from './question-checks.ts';
export type { AbsentField, Question } from './questions.ts';
export { matchVersion, type VersionMatch } from './versions.ts';
export { deltaBetween, withDelta, type WorkspaceDelta } from './workspace-delta.ts';
export { exceededLimit } from './workspace-limits.ts';
export {
  changedPaths,
  fileAt,
  filesIn,
  formatFluxReference,
  withDir,
  withoutLocalFields,
  type FluxReference,
  type LoadRestrictor,
  type Remote,
  type Report,
  type SentEdits,
  type Workspace,
} from './workspace.ts';
export { HELM_VERSIONS, helmFor, isHelmVersion, newChartSeed, type ChartSeed, type HelmVersion } from './helm.ts';
export { readHelmIgnore, type IgnoreTest } from './chart-ignore.ts';
