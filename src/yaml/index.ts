// Reading, converting, printing and editing YAML. It knows nothing of kustomize.
export { mapChildren, mapItems, mapValues, UnchangedTrees } from './children.ts';
export { duplicateKeyProblem, hasRepeatedKey } from './convert/duplicates.ts';
export { goValue } from './convert/go-value.ts';
export { numberAfterJson, stringAfterJson } from './convert/json-as-yaml.ts';
export { fromJsonTree, jsonString, jsonText } from './convert/json.ts';
export { compareKeys, sortByBytes } from './convert/key-order.ts';
export { printAsWritten } from './convert/print-as-written.ts';
export { nodeAsJson, readAsJson } from './convert/read-as-json.ts';
export { reread } from './convert/reread.ts';
export { BLOCK_KEY, BLOCK_VALUE, fitsSimpleKey, isPlainWord, styleOfString } from './convert/scalar-style.ts';
export { toJsonTree, toJsonValue } from './convert/to-json.ts';
export { isYaml11NonString } from './convert/yaml11.ts';
export { asEditOfFile, columnAt, editedText, type TextEdit } from './edit/apply.ts';
export { indented, renderYaml, type YamlFields, type YamlValue } from './edit/render.ts';
export {
  appendItems,
  insertAfter,
  insertBefore,
  moveItems,
  prependItem,
  quoteAsWritten,
  removeNodes,
  renameKey,
  replaceText,
  replaceValue,
  setField,
  verbatim,
} from './edit/text-edits.ts';
export {
  childCount,
  childrenOf,
  entriesByKey,
  isEmpty,
  isString,
  nodesIn,
  withItem,
  withoutKey,
  withValue,
  withValueAt,
} from './edit/tree.ts';
export { isFlow, itemsOf, keyOf, settingOf, textAt, visibleSpan, writtenAt, type WrittenNode } from './edit/written.ts';
export { decodeEscape, ESCAPE } from './escapes.ts';
export {
  entryOf,
  field,
  nodeAt,
  indexOfKey,
  isNull,
  mapping,
  revised,
  scalar,
  sequence,
  textOf,
  withEntries,
  withItems,
  withWrite,
  type Entry,
  type Mapping,
  type Node,
  type Scalar,
  type Sequence,
} from './node.ts';
export type { CopyBudget } from './parse/compose.ts';
export { parseDocument } from './parse/parse.ts';
export { readDocument, readResourceDocuments, usesAliases } from './parse/read-documents.ts';
export { readJson } from './parse/read-json.ts';
export { pathOfField, printResource, type PrintedLine, type PrintedResource } from './print/print-output.ts';
export { describeYamlProblem, isMalformed, wordYamlProblem, YamlError, type YamlProblem } from './problem.ts';
export { endsInBreak, scalarText } from './scalar-text.ts';
export { MAX_INT64, resolveTag } from './scalars.ts';
export { embeddedSource, sourceOf } from './source-text.ts';
export { inFile, inRendered, lineWithin, placeOf, rangeOf, type Source, type Span } from './source.ts';
export { documentsOf, looseDocuments, textsAt, unlessInvalid } from './tolerant/documents.ts';
export { childAt, ITEM, readOutline, valueIn, type OutlineNode, type TextRange } from './tolerant/outline.ts';
export { documentRanges, fieldsByDocument } from './tolerant/sections.ts';
