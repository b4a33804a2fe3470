// The error text for each cause. It must be exactly what kustomize prints.
import { describeLimit } from '../../base/index.ts';
import { goQuote } from '../../go/index.ts';
import { apiVersionOf, formatGvk, formatId, HELM_VERSIONS, RELEASES, type ReleaseFlags } from '../../model/index.ts';
import {
  placeOf,
  printAsWritten,
  printResource,
  textOf,
  wordYamlProblem,
  type Node,
  type Scalar,
} from '../../yaml/index.ts';
import { isFatal } from '../errors/abort.ts';
import type { ErrorCause, PatchText, WrongType } from '../errors/error-cause.ts';
import { valuesCopyOf } from '../errors/helm-command.ts';
import * as go from './go-values.ts';
import { wordFailedRun, wordHelmFailure } from './helm.ts';
import { jsonTypeOf, wordJsonPatchFailure } from './json-patch.ts';

type Wordings = {
  [Code in ErrorCause['code']]: string | ((cause: ErrorCause & { code: Code }, flags: ReleaseFlags) => string);
};

export function wordCause(cause: ErrorCause, flags: ReleaseFlags): string {
  const wording = WORDINGS[cause.code] as string | ((cause: ErrorCause, flags: ReleaseFlags) => string);
  return typeof wording === 'string' ? wording : wording(cause, flags);
}

export function wordMissingTarget({ path, creates }: { path: Scalar; creates: boolean }): string {
  return `unable to find ${creates ? 'or create ' : ''}field ${goQuote(path.value)} in replacement target`;
}

const NODE_KINDS = { scalar: 'ScalarNode', mapping: 'MappingNode', sequence: 'SequenceNode' };

const WORDINGS: Wordings = {
  crash: (cause) => `kustomize crashes here${located(cause)}: ${cause.reason}`,
  limit: (cause) => describeLimit(cause.limit) + located(cause),
  'unknown-release': ({ release }) =>
    `the playground has no release ${goQuote(release)}; it has ${RELEASES.join(', ')}`,
  'remote-not-fetched': (cause) => `the remote ${goQuote(cause.url)} is not fetched yet${located(cause)}`,
  'unknown-helm': ({ version }) => `the playground has no Helm ${goQuote(version)}; it has ${HELM_VERSIONS.join(', ')}`,
  'chart-not-fetched': (cause) =>
    `the chart ${goQuote(cause.name)} of ${goQuote(cause.repo)} is not fetched into '${cause.path}' yet${located(cause)}`,
  unsupported: (cause) => `the playground cannot work out ${cause.what}${located(cause)}`,
  flux: ({ text }) => text,

  'not-found': ({ path, missing, throughFile, call }) => {
    if (call === 'open') return `open ${path}: ${throughFile ? 'not a directory' : 'no such file or directory'}`;
    return `evalsymlink failure on '${path}' : ${throughFile ? 'not a directory' : `lstat ${missing}: no such file or directory`}`;
  },
  'is-a-folder': ({ path, call }) =>
    call === 'open' ? `read ${path}: is a directory` : `'${path}' must resolve to a file`,
  'is-a-file': ({ path }) => `'${path}': file is not directory`,
  'file-outside-root': ({ path, root }) => `security; file '${path}' is not in or below '${root}'`,
  'base-outside-repository': ({ path, root }) =>
    `security; bases in kustomizations found in cloned git repos must be within the repo, but base '${path}' is outside '${root}'`,
  'empty-path': 'new root cannot be empty',
  'absolute-base': ({ path }) => `new root '${path}' cannot be absolute`,
  cycle: ({ path, visited }) => `cycle detected: candidate root '${path}' contains visited root '${visited}'`,
  'remote-cycle': ({ url, earlier }) => `cycle detected: URI '${url}' referenced by previous URI '${earlier}'`,
  'no-kustomization': ({ root }) =>
    `unable to find one of 'kustomization.yaml', 'kustomization.yml' or 'Kustomization' in directory '${root}'`,
  'several-kustomizations': ({ root }) => `Found multiple kustomization files under: ${root}\n`,

  yaml: ({ problem }, flags) => wordYamlProblem(problem, { mapKeyErrorCase: flags['map-key-error-case'] }),
  'unknown-field': ({ name }) => `json: unknown field ${goQuote(name)}`,
  'wrong-type': wordWrongType,
  'empty-kustomization': 'kustomization.yaml is empty',
  'wrong-header': ({ root, kind, isKindWrong, wantedVersion }) =>
    [
      `Failed to read kustomization file under ${root}:`,
      isKindWrong && 'kind should be Kustomization or Component',
      wantedVersion && `apiVersion for ${kind} should be ${wantedVersion}`,
    ]
      .filter(Boolean)
      .join('\n'),
  'component-misplaced': ({ root, kind, listedAsComponent }) =>
    listedAsComponent
      ? `expected kind 'Component' for path '${root}' but got '${kind}'`
      : `expected kind != 'Component' for path '${root}'`,
  'not-a-resource': 'missing Resource metadata',
  'kind-missing': ({ node }) => `missing kind in object ${go.formatHeader(node)}`,
  'name-missing': ({ node }) => `missing metadata.name in object ${go.formatHeader(node)}`,
  'items-not-a-list': ({ kind, items }) => `expected array in ${kind}/items, but found ${goTypeOf(items)}`,
  'duplicate-resource': ({ second }) => `may not add resource with an already registered id: ${formatId(second.id)}`,
  'field-spec-conflict': 'conflicting fieldspecs',
  'schema-twice': 'builtin version and custom schema provided, cannot use both',
  'schema-version-unknown': 'the specified OpenAPI version is not built in',
  'helm-disabled': 'must specify --enable-helm',
  'helm-too-new': (_, flags) => wordFailedRun("unknown shorthand flag: 'c' in -c", ['version', '-c', '--short'], flags),
  'helm-failed': (cause, flags) =>
    isFatal(cause) ? cause.error.message : wordHelmFailure(cause.error, cause.command, flags),
  'chart-unnamed': 'chart name cannot be empty',
  'chart-missing': ({ path, isFile }) => `no repo specified for pull, no chart found at '${isFile ? path : ''}'`,
  'chart-name-is-path': ({ name }, flags) =>
    `${flags['helm-error-text'] ? 'failed to write values file: ' : ''}open ${valuesCopyOf(name)}: no such file or directory`,
  'values-merge-unknown': 'valuesMerge must be one of [merge override replace]',
  'values-file-empty': 'EOF',
  'values-alias-conflict': ({ alias, inline }) =>
    `wrong node kind: expected ${NODE_KINDS[inline.kind]} but got AliasNode: node contents:\n*${alias}`,
  'plugin-disabled': ({ id }) => `external plugins disabled; unable to load external plugin '${id.kind}'`,
  'builtin-unknown': ({ id }) => `unable to load builtin ${formatGvk(id)}`,
  'plugin-misplaced': ({ id, role }) => `plugin ${formatId(id)} not a ${role}`,

  'generator-unnamed': 'a configmap must have a name',
  'generator-key-repeated': ({ generator, key }) => `configmap ${generator} illegally repeats the key \`${key}\``,
  'bad-literal': ({ text }) => `invalid literal source ${text}, expected key=value`,
  'bad-file-source': ({ text, why }, flags) => {
    const [part, source] = [text.replace('=', ''), goQuote(text)];
    const [old, current] = {
      'no-key': [
        `key name for file path ${part} missing`,
        `missing key name for file path ${goQuote(part)} in source ${source}`,
      ],
      'no-path': [
        `file path for key name ${part} missing`,
        `missing file path for key name ${goQuote(part)} in source ${source}`,
      ],
      'several-separators': [
        "key names or file paths cannot contain '='",
        `source ${source} key name or file path contains '='`,
      ],
    }[why] as [string, string];
    return flags['file-source-error-text'] ? current : old;
  },
  // kustomize means to print the number of the line, and prints its bytes.
  'env-not-utf8': ({ bytes }) =>
    `line [${bytes.join(' ')}] has invalid utf8 bytes : ${new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)}`,
  'cloud-unknown': ({ cloud }) => `cloud provider ${cloud} not supported yet`,
  'merge-target-missing': ({ id }) => `id ${go.formatIdInFull(id)} does not exist; cannot merge or replace`,
  'generator-name-taken': ({ id, behavior }, flags) => {
    const refusal = flags['generator-clash-error-text'] ? `can not use behavior: '${behavior}', ` : '';
    return `id ${go.formatIdInFull(id)} exists; ${refusal}behavior must be merge or replace`;
  },
  'merge-target-ambiguous': ({ id, matches }) =>
    `found multiple objects ${go.formatResources(matches)} that could accept merge of ${formatId(id)}`,

  'patch-source-missing': ({ config }) => `must specify one of patch and path in\n${printResource(config()).text}`,
  'patch-source-twice': ({ config }) => `patch and path can't be set at the same time\n${printResource(config()).text}`,
  'patch-unreadable': ({ patch }, flags) => `unable to parse SM or JSON patch from ${wordPatch(patch, flags)}`,
  'patch-ambiguous': ({ patch }, flags) =>
    `illegally qualifies as both an SM and JSON patch: ${wordPatch(patch, flags)}`,
  'json-patch-needs-target': ({ patch }, flags) =>
    `must specify a target for ${flags['patch-error-text'] ? `JSON patch ${wordPatch(patch, flags)}` : `patch ${patch.text}`}`,
  'several-patches-one-target': ({ patch }, flags) =>
    `Multiple Strategic-Merge Patches in one \`patches\` entry is not allowed to set \`patches.target\` field: ${wordPatch(patch, flags)}`,
  'patch-count': ({ documents }) => `expected 1 resource, found ${documents.length}`,
  'patch-target-missing': ({ id }) =>
    `no matches for Id ${formatId(id)}; failed to find unique target for patch ${formatId(id)}`,
  'patch-target-ambiguous': ({ id }) =>
    `multiple matches for Id ${formatId(id)}; failed to find unique target for patch ${formatId(id)}`,
  'merge-patches-empty': ({ paths, text }) =>
    paths.length === 0 && text === ''
      ? 'empty file path and empty patch content'
      : `patch appears to be empty; files=${go.formatList(paths)}, Patch=${text}`,
  'patch-directive-unknown': ({ directive }) => `unknown patch strategy '${directive}'`,
  'json6902-config': ({ why, patch }) =>
    ({
      'no-name': 'must specify the target name',
      'no-source': 'empty file path and empty jsonOp',
      'two-sources': 'must specify a file path or jsonOp, not both',
      'empty-file': `patch file '${patch.path}' empty seems to be empty`,
      empty: `patch appears to be empty; file=${patch.path}, JsonOp=${patch.text}`,
    })[why],
  'json-patch-empty': 'empty json patch operations',
  'json-patch-failed': wordJsonPatchFailure,

  'replacement-incomplete': 'replacements must specify a source and at least one target',
  'replacement-two-sources': 'value and resource selectors are mutually exclusive',
  'replacement-path-and-inline': 'cannot specify both path and inline replacement',
  'replacement-file-shape': ({ node }) =>
    `unsupported replacement type encountered within replacement path: ${node.tag === '!!null' ? 'invalid' : goTypeOf(node).replace('int', 'float64')}`,
  'replacement-select-missing': 'target must specify resources to select',
  'delimiter-needs-scalar': 'delimiter option can only be used with scalar nodes',
  'create-with-wildcard': 'cannot support create option in a multi-value target',
  'replacement-source-missing': ({ source }) => `nothing selected by ${go.formatSource(source)}`,
  'replacement-source-ambiguous': ({ source }) => `multiple matches for selector ${go.formatSource(source)}`,
  'replacement-source-field-missing': ({ source, path }) =>
    `fieldPath \`${path}\` is missing for replacement source ${formatId(go.idOf(source))}`,
  'replacement-index': ({ index, value }) => `options.index ${index} is out of bounds for value ${value}`,
  'replacement-target-field-missing': wordMissingTarget,
  'path-into-empty-text': ({ expected }) =>
    `wrong node kind: expected ${NODE_KINDS[expected]} but got : node contents:\nnull\n`,

  'wrong-shape': ({ expected, node }, flags) => {
    const [wanted, found, contents] = [NODE_KINDS[expected], NODE_KINDS[node.kind], printAsWritten(node)];
    return flags['node-kind-error-text']
      ? `wrong node kind: expected ${wanted} but got ${found}: node contents:\n${contents}`
      : `wrong Node Kind for  expected: ${wanted} was ${found}: value: {${contents.trim()}}`;
  },
  'path-through-scalar': 'expected sequence or mapping node',
  'bad-path': ({ why, part }) =>
    ({
      wildcard: 'wildcard is not supported in PathGetter',
      'negative-index': `array index ${part} cannot be negative`,
      'selector-without-value': 'list path element must contain fieldName=fieldValue for element to match',
      'empty-field': 'cannot set or create an empty field name',
    })[why],
  'index-past-end': ({ index, length }) => `index ${index} specified but only ${length} elements found`,
  'bad-pattern': ({ reason }) => reason,
  'bad-label-selector': ({ reason }) => reason,
  'namespace-collision': ({ resources }) =>
    `namespace transformation produces ID conflict: ${go.formatResources(resources)}`,
  'subject-mode-unknown': ({ mode }) =>
    `invalid value ${goQuote(mode)} for setRoleBindingSubjects: must be one of "defaultOnly", "none" or "allServiceAccounts"`,
  'field-specs-missing': 'fieldSpecs is not expected to be nil',
  'replicas-target-missing': ({ name, specs }) =>
    `resource with name ${name} does not match a config with the following GVK [${specs.map(formatGvk).join(' ')}]`,
  'value-add-config': ({ why, position }) =>
    ({
      'no-targets': 'must specify at least one target',
      'no-path': 'fieldPath cannot be empty',
      'negative-position': `value of FilePathPosition (${position}) cannot be negative`,
    })[why],
  'validator-changed': ({ before, after }) =>
    `validator shouldn't modify the resource map: nodes unequal: \n -- ${go.formatResource(before)},\n -- ${go.formatResource(after)}`,
  'sort-order-unknown': "the field 'sortOptions.order' must be one of [fifo, legacy]",
  'sort-options-unused':
    "the field 'sortOptions.legacySortOptions' is set but the selected sort order is 'fifo', not 'legacy'",
  'reference-ambiguous': ({ candidates }) =>
    `found multiple possible referrals: ${candidates.map(({ id }) => formatId(id)).join(', ')}`,
  'reference-without-name': "path config error; no 'name' field in node",
  'reference-nested-list': 'a list in a list is expected to be either a string or a map of string',
  'api-version-malformed': ({ id, written }) =>
    `node-referrerOriginal 'APIVersion' mismatch '${written}' != '${apiVersionOf(id)}'`,
  'subject-namespace-blank': ({ id }) => `Invalid Input: namespace is blank for resource ${goQuote(formatId(id))}\n`,
  'var-defined-twice': ({ second }) => `var '${second.name.value}' already encountered`,
  'var-ambiguous': ({ variable, matches }) =>
    `found ${matches.length} resId matches for var ${go.formatVar(variable, 'with-version')} (unable to disambiguate)`,
  'var-source-missing': ({ variable }) =>
    `var '${go.formatVar(variable, 'complete')}' cannot be mapped to a field in the set of known resources`,
  'var-field-missing': ({ variable }) =>
    `field specified in var '${go.formatVar(variable, 'complete')}' not found in corresponding resource`,
  'var-in-non-string': ({ node, isKey }) =>
    isKey ? `invalid map key: value='${textOf(node)}', tag='${node.tag}'` : 'invalid value type expect a string',
};

/** With an absolute path, as in kustomize's own messages. */
function located({ span }: ErrorCause): string {
  if (!span?.source.file) return '';
  const { file, line, column } = placeOf(span);
  return ` (/${file}:${line}:${column})`;
}

function wordWrongType({ node, expected, goType, struct, path }: WrongType, flags: ReleaseFlags): string {
  const type = jsonTypeOf(node.tag);
  const found = type === 'number' && expected === 'integer' ? `number ${textOf(node)}` : type;
  const names = path.flatMap(({ name, embeddedIn }) =>
    flags['decode-error-embedded-path'] ? [...embeddedIn, name] : [name],
  );
  const target = struct === undefined ? 'value' : `struct field ${struct}.${names.join('.')}`;
  return `json: cannot unmarshal ${found} into Go ${target} of type ${goType}`;
}

function wordPatch({ path, text }: PatchText, flags: ReleaseFlags): string {
  if (!flags['patch-error-text']) return `[${text}]`;
  return path === '' ? `[patch: ${goQuote(text)}]` : `[path: ${goQuote(path)}]`;
}

function goTypeOf({ tag }: Node): string {
  const types: Record<string, string> = {
    '!!map': 'map[string]interface {}',
    '!!int': 'int',
    '!!float': 'float64',
    '!!bool': 'bool',
  };
  return types[tag] ?? 'string';
}
