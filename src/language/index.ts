// Completion, help and navigation, for any editor.
export type { FileRewrite } from './actions/code-action.ts';
export { listFile } from './actions/list-file.ts';
export { pathsAfterMoves, type PathMove } from './actions/moved-paths.ts';
export { patchField } from './actions/patch-field.ts';
export { completeValues, valuesHelpAt } from './charts/values-help.ts';
export { isInValues } from './charts/values-place.ts';
export { complete, type CompletionContext } from './completion/complete.ts';
export { isSafeOnEnter, type Suggestion } from './completion/suggestion.ts';
export { cursorAt, editorOutline, keyPathOf, LONGEST_DOCUMENT, type Cursor } from './cursor.ts';
export { destinationsAt, type Destination } from './destinations.ts';
export { roleOf, type FileRole } from './file-role.ts';
export { helpAt } from './help.ts';
export { INPUT_FIELDS, keepFields } from './input-fields.ts';
export { layerSymbols } from './layer-symbols.ts';
export { markdownText } from './markdown-text.ts';
export { definedType, listMerges, patchedKinds } from './resources/layer-facts.ts';
export { completeResource, resourceHelpAt, type LayerFacts } from './resources/resource-help.ts';
export { resourceAround } from './resources/resource-place.ts';
