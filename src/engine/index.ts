// `kustomize build`. Start reading at build.ts.
export { Engine, type Builder, type BuildResult } from './build.ts';
export { abortOf, attempt, isFatal, replay } from './errors/abort.ts';
export type { ErrorCause, ErrorContext, PatchText } from './errors/error-cause.ts';
export { decodeJson } from './files/decode.ts';
export { SourceCache } from './files/source-cache.ts';
export { FOLDER, treeOf, type FileSource, type Listing, type TreeEntry } from './files/tree.ts';
export { BUILD_ANNOTATION_KEYS, INTERNAL, NEEDS_HASH, NO_BUILD_ANNOTATIONS } from './resource/build-annotations.ts';
export { chartOf, type ChartRecord } from './resource/charts/chart-record.ts';
export type { HelmRunner } from './resource/charts/render-cache.ts';
export { outsideArchive } from './resource/charts/rendered-documents.ts';
export { defaultSpecs } from './resource/default-specs.ts';
export { fieldsReached, specsReach } from './resource/field-paths/field-test.ts';
export { lookUp } from './resource/field-paths/lookup.ts';
export { splitDottedPath } from './resource/field-paths/split-path.ts';
export { effectiveIdsOf, identityTest } from './resource/identities.ts';
export { firstState, previousIds } from './resource/resource.ts';
export { BUILTIN } from './resource/schema/builtin.ts';
export type { FieldSchema } from './resource/schema/catalogue.ts';
export { Schemas } from './resource/schema/schemas.ts';
export { meetsClause, selectorTest } from './resource/select/selector.ts';
export {
  outputTraceOf,
  traceOf,
  type BuildError,
  type OutputResource,
  type OutputTrace,
  type Trace,
} from './resource/trace.ts';
export { LOCAL_CONFIG } from './steps/local-config.ts';
export { directiveIn } from './steps/patches/directive.ts';
export { isReplacementSource, selectsId } from './steps/replacements/source.ts';
export { replacementTargetTest } from './steps/replacements/targets.ts';
export { imageNameMatcher, inContainers, splitImage, testForImages } from './steps/transformers/images.ts';
export { replicasTest } from './steps/transformers/replicas.ts';
export { fieldPathOfVar, gvkOfVar, isVarSource } from './steps/vars/vars.ts';
export { wordCause } from './wording/causes.ts';
