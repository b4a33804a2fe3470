// What can be read from a build: origins, steps, differences, the workspace graph and release comparison.
export {
  compareFolders,
  compareWithout,
  componentsOf,
  withOriginals,
  type BuildComparison,
  type Originals,
} from './compare/builds.ts';
export { CauseFinder, type Cause } from './compare/causes.ts';
export { ChangedLines, type BothSides, type Side } from './compare/changed-lines.ts';
export { checkExpectation, type Expectation } from './compare/expected.ts';
export { fieldDifferences, type FieldDifference } from './compare/fields.ts';
export { resourceChanges, type ResourceChange } from './compare/resource-changes.ts';
export {
  BY_ORIGIN,
  comparedOutput,
  describeField,
  pairResources,
  type ComparedValue,
  type ResourceDifference,
} from './compare/resources.ts';
export {
  decisionKey,
  decisionsIn,
  decisionsOf,
  hasNoEffect,
  isDummyHeader,
  stepsReading,
  type Decision,
} from './decisions/decisions.ts';
export { layersOf, type LoadedLater } from './decisions/loaded-later.ts';
export { imageNameOf, missedImage, tellImageUnmatched, type MissedImage } from './decisions/missed-image.ts';
export { missedResource, tellNothingSelected, type MissedResource } from './decisions/missed-resource.ts';
export { namesAround } from './decisions/patch-stories.ts';
export { CLAUSES, failedClauses } from './decisions/missed-resource.ts';
export { describeSkip, failedClause } from './decisions/skips.ts';
export { stepAt, stepName, type Story } from './decisions/story.ts';
export { tellDecision } from './decisions/tell.ts';
export { definitionOf, definitionsFrom, statesOf, type Definition } from './definitions.ts';
export type { OverwrittenValue } from './effects/effect.ts';
export { doesNothing, effectOfLine, inputEffectOf, type InputEffect } from './effects/input-effect.ts';
export { InputLine } from './effects/input-line.ts';
export { overwrittenInOwnLayer, tellOverwritten } from './effects/overwritten.ts';
export { stepDetail } from './effects/step-detail.ts';
export { askAboutInput, followLine, lineOfQuestion, type InputQuestion } from './input-questions.ts';
export { lineDiff, type Diff } from './line-diff.ts';
export { fileAndLine, inNamespace, kindAndName } from './names-in-words.ts';
export { contentOf, spanKey } from './node-keys.ts';
export { describeLine, type WriteSummary } from './origins/describe.ts';
export { layersOfLines } from './origins/line-layers.ts';
export { lineOfNode, outputLineAt } from './origins/output-lines.ts';
export { originsAt, originsOf, type Origin } from './origins/writes.ts';
export {
  distanceOf,
  expectedDocuments,
  printedTree,
  problemWithQuestion,
  questionsOf,
  unmetFacts,
  type AskedQuestion,
  type Fact,
  type KeyedQuestion,
} from './questions/facts.ts';
export { pairItems } from './questions/differences.ts';
export { isSameButForHash, withAnyHash, withoutHash } from './questions/hashes.ts';
export { holds, isAlike, likeness } from './questions/likeness.ts';
export { fieldsAtQuestionPath, formatQuestionPath, itemKeyOf } from './questions/paths.ts';
export {
  askForAddition,
  askForResource,
  askForValue,
  expectedField,
  fieldGroupsAtLine,
  nameInQuestion,
  questionsAtLine,
  type Asked,
  type LineQuestions,
} from './questions/ask.ts';
export { describeQuestion } from './questions/describe.ts';
export { questionStatuses, type QuestionStatus } from './questions/status.ts';
export { compareReleases, type ReleaseRun } from './releases/compare.ts';
export { describeReleases } from './releases/describe.ts';
export { flagsToNeighbours, threadsOfFlags } from './releases/flag-threads.ts';
export {
  describeStatus,
  issueUrl,
  joinThreads,
  nameOfThread,
  pullRequestUrl,
  READ_ON,
  type UpstreamThread,
} from './releases/threads.ts';
export { releaseDiff, releaseGroups, type ReleaseGroup, type ReleaseMessages } from './releases/groups.ts';
export { mixFlags, ReleaseBuilder, resultsAgree } from './releases/release-builder.ts';
export { releaseFlagFacts, type ReleaseFlagFacts } from './releases/sentences.ts';
export { formatPath } from './short-text.ts';
export {
  findResources,
  resourceHistory,
  identityOf,
  type HistoryEntry,
  type ResourceIdentity,
  type ResourceSummary,
} from './steps/resource-history.ts';
export { indexOfResource, resourceRefs, type ResourceRef } from './steps/resource-ref.ts';
export { CLOSING_STEPS, PATCH_STEPS } from './steps/step-kinds.ts';
export { stepRows, type StepRow } from './steps/step-tree.ts';
export { allSteps, routeTo, stepTitle } from './steps/steps.ts';
export { addFile, applyEdits, editsBetween, moveFile, setOptions, type Edit } from './workspace-edits.ts';
export {
  definitionsIn,
  documentsIn,
  firstLineOf,
  freePath,
  kustomizationIn,
  kustomizationSource,
  sourceIn,
} from './workspace-files.ts';
export {
  argoOptionsIn,
  DELIVERY_GROUPS,
  fluxKustomizationsIn,
  manifestsIn,
  type ArgoOptions,
  type FluxKustomization,
} from './workspace-graph/delivery.ts';
export {
  fluxReferences,
  fluxReferencesOf,
  fluxKustomizationAt,
  fluxKustomizationOf,
} from './workspace-graph/flux-references.ts';
export { postBuildOf, unknownVariablesAt, variablesUsed, type VariableUsed } from './origins/variables.ts';
export { filterLayers, layerGraph, relatedLayers, type GraphLayer, type LayerKind } from './workspace-graph/layers.ts';
export { layOutGraph, type ConnectedLayers, type GraphArrow, type SizedLayer } from './workspace-graph/layout.ts';
export {
  allCharts,
  allReferences,
  chartsFrom,
  isKustomizationFile,
  kustomizationFolders,
  references,
  referencesFrom,
  type Reference,
} from './workspace-graph/references.ts';
export type { NamedChart } from './workspace-graph/named-charts.ts';
export { pathShortener } from './workspace-graph/short-paths.ts';
export { ReferenceWalker, type PathReference } from './workspace-graph/walker.ts';
export { chartLines, type ChartLine } from './origins/chart-lines.ts';
export {
  chartBehind,
  chartOriginsOf,
  chartsIn,
  chartTraceOf,
  spanOfSupply,
  type ChartStep,
  stretchesAt,
  valuesBehind,
  variationOf,
  type ChartOrigin,
} from './origins/charts.ts';
export { chartValuesInSecrets } from './origins/chart-secrets.ts';
export { lastStepOf } from './origins/last-write.ts';
