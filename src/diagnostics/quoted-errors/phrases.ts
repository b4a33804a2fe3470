// Tells from the text of an error, as someone quotes it, which page explains it. For our own builds, `explain` does
// that from the failure's code.
import type { ERROR_PAGES } from '../rules/errors/pages/all.ts';

export type ErrorCode = keyof typeof ERROR_PAGES;

interface RecognizedError {
  code: ErrorCode;
  /** Other causes with the same message. Only the files can tell them apart. */
  related: ErrorCode[];
  /** The message from the innermost kustomization on, as one line. */
  innermost: string;
  /** The words that it was recognized by. */
  phrase?: string;
}

/**
 * The first phrase that matches decides. kustomize tries each entry as a file and as a folder, and reports both
 * failures, so the phrases about paths come last.
 */
const PHRASES: [phrase: RegExp, code: ErrorCode, ...related: ErrorCode[]][] = [
  [/panic: |SIGSEGV|kustomize crashes here/, 'kustomize-crashes', 'several-deletes-panic', 'bad-field-path'],
  [/cannot merge or replace/, 'merge-target-missing', 'merge-before-component'],
  [/must be merge or replace|must merge or replace/, 'generator-name-taken'],
  [/found multiple objects/, 'merge-target-ambiguous'],
  [/illegally repeats the key|cannot add key .* already exists/, 'generator-key-repeated'],
  [/unmarshal object into Go struct field \S*literals/, 'literal-is-a-mapping'],
  [/unmarshal string into Go struct field \S*patches of type/, 'patches-are-strings'],
  [/unmarshal (?:array|object) into Go struct field \S*\.patch of type/, 'inline-patch-not-text'],
  [/unmarshal (?:number|bool) into Go struct field \S+ of type string/, 'value-not-a-string'],
  [/cannot unmarshal \S+ .{0,40}into /, 'wrong-type'],
  [/unknown field /, 'unknown-field'],
  [/must have a name|invalid literal source|key names? (?:for|or) file|file path for key name/, 'bad-generator'],
  [/invalid utf8 bytes|cloud provider \S* not supported|is not a valid key name/, 'bad-generator'],
  [/multiple matches for \w*Id /, 'patch-target-ambiguous'],
  [
    /failed to find unique target for patch|no matches for \w*Id |failed to find an object with/,
    'patch-target-missing',
  ],
  [/Multiple Strategic-Merge Patches/, 'several-patches-one-target'],
  [/unable to parse SM or JSON patch/, 'patch-unreadable', 'several-patches-one-target'],
  [/must specify a target for/, 'json-patch-needs-target'],
  [/remove operation does not apply|Unable to remove nonexistent key/, 'json-remove-missing', 'json-path-slash'],
  [/operation does not apply: doc is missing/, 'json-path-missing', 'json-path-slash'],
  [/operation does not apply|testing value \S* failed|error in \w+ for (?:path|from)/, 'json-operation-failed'],
  [
    /Unexpected kind: |operation (?:failed to decode|missing|value must be)|operation for path/,
    'json-operation-failed',
  ],
  [/one of patch and path|patch and path can't be set|qualifies as both|patch appears to be empty/, 'bad-patch'],
  [/empty file path and empty|unknown patch strategy|specify the target name|jsonOp, not both/, 'bad-patch'],
  [/seems to be empty|empty json patch operations|expected 1 resource, found/, 'bad-patch'],
  [/must specify a source and at least one target/, 'replacement-incomplete'],
  [/nothing selected by/, 'replacement-source-missing'],
  [/multiple matches for selector/, 'replacement-source-ambiguous'],
  [/is missing for replacement source/, 'replacement-source-field-missing'],
  [/path and inline replacement|unsupported replacement type|specify resources to select/, 'bad-replacement'],
  [/selectors are mutually exclusive|delimiter option can only|create option in a multi/, 'bad-replacement'],
  [/options\.index \S+ is out of bounds|but got : node contents/, 'bad-replacement'],
  [/in replacement target(?!:)/, 'replacement-target-field-missing'],
  [/found multiple possible referrals/, 'reference-ambiguous'],
  [/no 'name' field in node|either a string or a map of string|'APIVersion' mismatch/, 'bad-reference'],
  [/namespace is blank for resource/, 'bad-reference'],
  [/var '\S+' already encountered/, 'var-defined-twice'],
  [/resId matches for var|cannot be mapped to a field|not found in corresponding resource/, 'bad-var'],
  [/invalid map key: value=|invalid value type expect a string/, 'bad-var'],
  [/namespace transformation produces ID conflict/, 'namespace-collision'],
  [/does not match a config with the following GVK/, 'replicas-target-missing'],
  [/conflicting fieldspecs/, 'field-spec-conflict'],
  [/already registered id|multiple matches for Current/, 'duplicate-resource'],
  [/wrong node kind/i, 'wrong-shape'],
  [/expected sequence or mapping node/, 'bad-field-path', 'wrong-shape'],
  [/not supported in PathGetter|array index \S+ cannot be|must contain fieldName=fieldValue/, 'bad-field-path'],
  [/create an empty field name|specified but only \d+ elements found/, 'bad-field-path'],
  [/error parsing regexp|unable to parse requirement|found '.*', expected: |Invalid value: "/, 'bad-selector'],
  [/must specify --enable-helm/, 'helm-disabled'],
  [/unknown shorthand flag: 'c' in -c/, 'helm-too-new'],
  [/chart name cannot be empty|valuesMerge must be one of|failed to write values file/, 'bad-chart-entry'],
  [/no repo specified for pull, no chart found/, 'chart-missing'],
  [/unable to run: '\S*helm\S* template/, 'helm-failed'],
  [/external plugins disabled|unable to load external plugin/, 'plugin-disabled'],
  [/unable to load builtin|not a (?:generator|transformer)\b|the field 'sortOptions/, 'bad-configuration'],
  [/custom schema provided|OpenAPI version is not built in|for setRoleBindingSubjects/, 'bad-configuration'],
  [/fieldSpecs is not expected|specify at least one target|fieldPath cannot be empty/, 'bad-configuration'],
  [/value of FilePathPosition|validator shouldn't modify/, 'bad-configuration'],
  [/kustomization\.yaml is empty/, 'empty-kustomization'],
  [/kind should be Kustomization|apiVersion (?:for \w+ )?should be/, 'wrong-api-version'],
  [/expected kind (?:!= )?\\*'Component/, 'component-misplaced'],
  [/missing metadata\.name in object/, 'name-missing'],
  [/missing Resource metadata|missing kind in object|expected array in \S*items/, 'not-a-resource'],
  [/key \S+ already (?:defined|set)/, 'duplicate-key'],
  [/json: unsupported (?:type|value)|invalid map key|unsupported map key|cannot decode !!/i, 'yaml-value'],
  [/map merge requires|invalid map merge|contains itself|excessive aliasing|invalid base64/, 'yaml-value'],
  [/(?<![.\w])yaml: |MalformedYAMLError|invalid document separator|invalid character '/, 'yaml-syntax'],
  [/cycle detected/, 'cycle', 'base-contains-overlay'],
  [/Found multiple kustomization files/, 'several-kustomizations'],
  [/unable to find one of |^(?:error: )?must build at directory: not a valid/i, 'no-kustomization'],
  [/is not fetched yet|git fetch|git cmd = /, 'remote-not-fetched'],
  [/\*[^' ]*\\*'? ?: (?:lstat|no such file)/, 'wildcard-path'],
  [/(?:resources from|valid directory).*(?:no such file|cannot find the)/, 'resource-not-found'],
  [/no such file or directory|cannot find the (?:file|path)/, 'input-file-not-found', 'resource-not-found'],
  [/security; /, 'file-outside-root'],
  [/must resolve to a file|is a directory|not (?:a )?directory|new root .*cannot be/, 'wrong-path'],
];

const LAYER_PREFIX = /recursed (?:accumulation of|merging from) path|couldn't make target for path/g;
/** A long inline patch, which is printed before the cause. */
const PLUGIN_CONFIG = /(?<=with config: `)[^]{2000,}(?=\n`: )/;
/** Past this, an error only repeats resources and patches. */
const MOST_READ = 20_000;

export function recognizeError(message: string): RecognizedError | undefined {
  const start = [...message.matchAll(LAYER_PREFIX)].at(-1)?.index ?? 0;
  // Terminals and mail programs break long lines.
  const innermost = message
    .slice(start, start + 10 * MOST_READ)
    .replace(PLUGIN_CONFIG, '')
    .slice(0, MOST_READ)
    .replace(/\s+/g, ' ');
  const [pattern, code, ...related] = PHRASES.find(([phrase]) => phrase.test(innermost)) ?? [];
  return code && { code, related, innermost, phrase: pattern?.exec(innermost)?.[0] };
}
