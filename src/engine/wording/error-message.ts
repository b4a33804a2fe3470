// Writes an error message as kustomize does: the text of the cause, after a prefix for each thing that it was doing.
import { goQuote } from '../../go/index.ts';
import { formatId, type ReleaseFlags } from '../../model/index.ts';
import { duplicateKeyProblem, isMalformed, printAsWritten, printResource } from '../../yaml/index.ts';
import { isFatal } from '../errors/abort.ts';
import type { CauseInContext, ErrorCause, ErrorContext } from '../errors/error-cause.ts';
import { wordCause, wordMissingTarget } from './causes.ts';
import { formatList, formatResourceValue, formatSelector, formatVar } from './go-values.ts';

/** Each component quotes the message once more, which doubles its backslashes. Past this length we stop doing so. */
const LONGEST_QUOTED = 1_000_000;

export function errorMessageOf({ cause, contexts }: CauseInContext, flags: ReleaseFlags): string {
  let message = wordCause(cause, flags);
  if (isFatal(cause)) return message;
  for (const context of contexts) message = wrap(message, context, cause, flags);
  return message.trimEnd();
}

function wrap(message: string, context: ErrorContext, cause: ErrorCause, flags: ReleaseFlags): string {
  const isMalformedYaml = cause.code === 'yaml' && isMalformed(cause.problem);
  const quoted = (): string => (message.length > LONGEST_QUOTED ? message : goQuote(message));
  switch (context.in) {
    case 'documents':
      return isMalformedYaml ? `MalformedYAMLError: ${message}` : message;
    case 'yaml-file':
      return isMalformedYaml ? `${message} in File: ${context.path}` : message;
    case 'file-entry':
      return `accumulation err='${message}': ${errorMessageOf(context.asFolder, flags)}`;
    case 'component-path':
      return `loader.New ${quoted()}`;
    case 'component':
      return `accumulateDirectory: ${quoted()}`;
    case 'list-expansion':
      return `trouble expanding list of ${context.kind}; received error ${message} for the following resource:\n${printAsWritten(context.node)}`;
    case 'values-decoding':
      if (cause.code === 'yaml' && DECODABLE.includes(cause.problem.code))
        return `error marshaling into JSON: ${message}`;
      return `could not parse merged values into map: received error ${message} for the following resource:\n${printAsWritten(context.node)}`;
    default: {
      const prefix = prefixOf(context, cause, flags);
      return prefix ? `${prefix}: ${message}` : message;
    }
  }
}

function prefixOf(context: ErrorContext, cause: ErrorCause, flags: ReleaseFlags): string | false {
  switch (context.in) {
    case 'resources':
    case 'components':
      return `accumulating ${context.in}`;
    case 'flux':
      return context.prefix;
    case 'folder-entry':
      return `accumulation err='${errorMessageOf(context.asFile, flags)}'`;
    case 'folder-path':
      return cause.code === 'is-a-file' ? 'must build at directory' : 'must build at directory: not a valid directory';
    case 'kustomization-text':
      return flags['invalid-kustomization-prefix'] && 'invalid Kustomization';
    case 'layer-load':
      return `couldn't make target for path '${context.root}'`;
    case 'layer':
      return `recursed accumulation of path '${context.root}'`;
    case 'layer-merge':
      return `recursed merging from path '${context.root}'`;
    case 'resource-file':
      return `accumulating resources from '${context.path}'`;
    case 'resource-file-merge':
      return `merging resources from '${context.path}'`;
    case 'yaml-to-json':
      return 'error converting YAML to JSON';
    case 'json-to-config':
      return 'error unmarshaling JSON: while decoding JSON';
    case 'config-merge':
      // kustomize prints its whole table of field specs here.
      return 'merging config';
    case 'config-section':
      return flags['config-merge-error-text'] && `failed to merge ${context.section} fieldSpec`;
    case 'labels-merge':
      return flags['labels-error-text'] && 'failed to merge labels';
    case 'template-labels-merge':
      return 'failed to merge template fieldSpec';
    case 'crds':
      return `loading CRDs ${formatList(context.paths)}`;
    case 'crd-file':
      return `unable to parse open API definition from '${context.path}'`;
    case 'vars':
      return `merging vars [${context.vars.map((variable) => formatVar(variable, 'as-written')).join(' ')}]`;
    case 'builtin-config':
      return `trouble configuring builtin ${context.plugin} with config: \`\n${printResource(context.config()).text}\``;
    case 'plugin-config':
      return `plugin ${formatId(context.id)} fails configuration`;
    case 'plugin-marshal':
      return `marshalling yaml from res ${formatId(context.id)}`;
    case 'inline-plugin':
      return `configuring external ${context.role}`;
    case 'generator-plugins':
      return 'loading generator plugins';
    case 'generator-plugin':
      return flags['generator-load-error-text'] && 'failed to load generator';
    case 'namespace-config':
      return 'unmarshalling NamespaceTransformer config';
    case 'pairs': {
      const label = { envs: 'env source files:', literals: 'literal sources', files: 'file sources:' }[context.field];
      return `loading KV pairs: ${label} ${formatList(context.sources)}`;
    }
    case 'generator-merge':
      // Go pointers, which mean nothing to the reader.
      return `merging from generator &{0x0 ${context.hasOrigin ? '0x0' : '<nil>'}}`;
    case 'additional-values':
      return 'could not load additionalValuesFile';
    case 'values-text':
      return 'could not parse values file into rnode';
    case 'values-merge':
      return 'could not merge values';
    case 'chart-output':
      if (!flags['helm-error-text']) return false;
      return cause.code === 'yaml' ? 'error reading helm output' : 'could not parse rnode slice into resource map';
    case 'field-spec':
      return `considering field '${context.spec.path}' of object ${formatId(context.id)}`;
    case 'list-items':
      return `visit traversal on path: [${context.path.join(' ')}]`;
    case 'field-name':
      return `fieldName: ${context.name}`;
    case 'namespace-specs':
      if (!flags['namespace-specs-scalar']) return false;
      return cause.code === 'wrong-shape' && cause.node.kind !== 'scalar'
        ? 'namespace field specs must target scalar nodes'
        : 'namespace transformation failed';
    case 'subjects':
      return 'setting namespace on (cluster)role binding subjects';
    case 'subject-field':
      return `looking up ${context.name} on (cluster)role binding subject`;
    case 'patch-file':
      return flags['patch-error-text'] && `failed to get the patch file from path(${context.path})`;
    case 'patch-target':
      return (
        flags['patch-error-text'] &&
        `unable to find patch target ${goQuote(formatSelector(context.selector))} in \`resources\``
      );
    case 'patch-identity':
      return flags['patch-error-text'] && `no resource matches strategic merge patch ${goQuote(formatId(context.id))}`;
    case 'patch-decoding':
      return `decoding ${context.text()}`;
    case 'replacement-source':
      return 'error looking up replacement source';
    case 'target-selector':
      return 'error creating target selector';
    case 'replacement-target':
      return wordMissingTarget(context);
    case 'name-reference':
      return `updating name reference in '${context.path}' field of '${formatId(context.id)}'`;
    case 'sort':
      return 'SortOrderTransformer: Failed to append to resources';
    case 'printing': {
      const { node } = context.resource;
      const isUndecodable =
        duplicateKeyProblem(node) || (cause.code === 'yaml' && !DECODABLE.includes(cause.problem.code));
      return isUndecodable ? 'map[string]interface {}(nil)' : formatResourceValue(node);
    }
    default:
      return false;
  }
}

/** Problems that come up only after Go has decoded the resource, so that it can print it in the error. */
const DECODABLE = ['syntax', 'non-string-key', 'non-finite-number'];
