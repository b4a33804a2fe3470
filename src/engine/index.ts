// `kustomize build`. Start reading at build.ts.
export { Engine, type Builder, type BuildResult } from './build.ts';
export { abortOf, attempt, isFatal, replay, fail, within } from './errors/abort.ts';
export type { ErrorCause, ErrorContext, FluxCause, PatchText } from './errors/error-cause.ts';
export { decodeConfig, decodeJson } from './files/decode.ts';
export { readDocuments } from './files/documents.ts';
export { entryAt, loadFile, namesIn, topFolder } from './files/folder.ts';
export { loadKustomization, type KustomizationFile } from './files/kustomization.ts';
export { parseOnce, readAsConfig } from './files/parse.ts';
export type { FolderContext, ReadContext } from './files/read-context.ts';
export { SourceCache } from './files/source-cache.ts';
export { FOLDER, isSameEntry, treeOf, type FileSource, type Listing, type TreeEntry } from './files/tree.ts';
export { printOrFail } from './pipeline/finish.ts';
export { runStep, type LayerContext } from './resource/build-context.ts';
export type { BuiltTop, FluxRequest, FluxRunner } from './resource/flux-runner.ts';
export { readPairs, stringNode, writePairs } from './resource/metadata.ts';
export type { Slot } from './resource/resource-set.ts';
export type { WriteRecorder } from './resource/write-recorder.ts';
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
