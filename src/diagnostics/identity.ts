// What makes two diagnostics the same one, in two builds. Code compares identities, and never titles or messages.
import { firstState, type BuildError, type ErrorCause } from '../engine/index.ts';
import type { HelmError } from '../helm/index.ts';
import { formatId, idOfNode, type Resource, type SourceSelector } from '../model/index.ts';
import { field, keyOf, placeOf, textAt, textOf, type Node, type YamlProblem } from '../yaml/index.ts';

/** The names, paths and values that tell a diagnostic from others with its code. A line number is never a fact. */
export type Facts = readonly (string | number)[];

/** Only for comparing. It holds the user's own text, so it must not be printed where secrets are hidden. */
export function diagnosticIdentity(code: string, facts: Facts): string {
  return JSON.stringify([code, ...facts]);
}

export function errorIdentity(cause: ErrorCause): string {
  return diagnosticIdentity(cause.code, factsOf(cause));
}

/** Equal for two builds that stop at the same place for the same cause. */
export function failureKey({ cause, span }: BuildError): string {
  return JSON.stringify([errorIdentity(cause), span && placeOf(span)]);
}

/** A resource as a fact. It is the identity in its own file, because a fix or Shrink may change a later prefix. */
export function resourceFact(resource: Resource): string {
  return formatId(firstState(resource).id);
}

/** These errors are about text that has no name, so only the place tells two of them apart. */
export function isKnownByPlace({ code }: ErrorCause): boolean {
  return ['yaml', 'not-a-resource', 'kind-missing', 'name-missing'].includes(code);
}

/** Shrink keeps these the same, so they must not include anything that the error does not need. */
function factsOf(cause: ErrorCause): Facts {
  switch (cause.code) {
    case 'crash':
      return [cause.reason];
    case 'limit':
      return [cause.limit];
    case 'unknown-release':
      return [cause.release];
    case 'flux':
      return [cause.why, cause.subject];
    case 'remote-not-fetched':
    case 'remote-cycle':
      return [cause.url];

    case 'not-found':
    case 'is-a-folder':
    case 'is-a-file':
    case 'absolute-base':
      return [cause.path];
    case 'file-outside-root':
    case 'base-outside-repository':
      return [cause.path, cause.root];
    case 'cycle':
      return [cause.path, cause.visited];
    case 'no-kustomization':
    case 'several-kustomizations':
      return [cause.root];

    case 'yaml':
      return yamlFacts(cause.problem);
    case 'unknown-field':
    case 'replicas-target-missing':
      return [cause.name];
    case 'wrong-type':
      return [...cause.path.map(({ name }) => name), cause.node.tag, textOf(cause.node), keyTextOf(cause.node)];
    case 'wrong-header':
      return [cause.root, cause.kind, cause.wantedVersion ?? ''];
    case 'component-misplaced':
      return [cause.root, cause.kind];
    case 'items-not-a-list':
      return [cause.kind];
    case 'duplicate-resource':
      return [cause.second.id.kind, firstState(cause.second).id.name];
    case 'field-spec-conflict':
      return [cause.incoming.path];

    case 'plugin-disabled':
    case 'builtin-unknown':
      return [cause.id.kind];
    case 'merge-target-ambiguous':
    case 'plugin-misplaced':
    case 'merge-target-missing':
    case 'generator-name-taken':
    case 'patch-target-missing':
    case 'patch-target-ambiguous':
    case 'api-version-malformed':
    case 'subject-namespace-blank':
      return [formatId(cause.id)];

    case 'generator-key-repeated':
      return [cause.generator, cause.key];
    case 'bad-literal':
    case 'bad-file-source':
    case 'bad-pattern':
    case 'bad-label-selector':
      return [cause.text];
    case 'cloud-unknown':
      return [cause.cloud];

    case 'unknown-helm':
    case 'helm-too-new':
      return [cause.version];
    case 'chart-missing':
    case 'chart-not-fetched':
      return [cause.path];
    case 'chart-name-is-path':
      return [cause.name];
    case 'values-merge-unknown':
      return [cause.mode];
    case 'values-alias-conflict':
      return [cause.alias];
    case 'helm-failed':
      return helmFacts(cause.error);

    case 'patch-unreadable':
      return [cause.patch.path, cause.asMergePatch.cause.code];
    case 'patch-ambiguous':
    case 'json-patch-needs-target':
    case 'several-patches-one-target':
      return [cause.patch.path];
    case 'patch-directive-unknown':
      return [cause.directive];
    case 'json6902-config':
    case 'value-add-config':
      return [cause.why];
    case 'json-patch-failed':
      return [cause.why, textOf(cause.operation.op), textOf(cause.operation[cause.pointer])];

    case 'replacement-source-missing':
    case 'replacement-source-ambiguous':
      return sourceFacts(cause.source);
    case 'replacement-source-field-missing':
      return [cause.path, ...sourceFacts(cause.source)];
    case 'replacement-target-field-missing':
      return [cause.path.value, idOfNode(cause.target).kind];
    case 'replacement-index':
      return [cause.index, cause.value];

    case 'wrong-shape':
      return [cause.expected, cause.node.kind, keyTextOf(cause.node)];
    case 'bad-path':
      return [cause.why, cause.part];
    case 'index-past-end':
      return [cause.index, cause.length];
    case 'namespace-collision':
      return [cause.namespace];
    case 'subject-mode-unknown':
      return [cause.mode];
    case 'reference-ambiguous':
      return [cause.referrer.id.kind, textOf(field(cause.node, 'name') ?? cause.node)];
    case 'var-defined-twice':
      return [cause.second.name.value];
    case 'var-ambiguous':
    case 'var-source-missing':
    case 'var-field-missing':
      return [cause.variable.name.value];

    // These have no name or value that tells two of them apart.
    case 'unsupported':
    case 'empty-path':
    case 'empty-kustomization':
    case 'not-a-resource':
    case 'kind-missing':
    case 'name-missing':
    case 'schema-twice':
    case 'schema-version-unknown':
    case 'helm-disabled':
    case 'chart-unnamed':
    case 'values-file-empty':
    case 'generator-unnamed':
    case 'env-not-utf8':
    case 'patch-source-missing':
    case 'patch-source-twice':
    case 'patch-count':
    case 'merge-patches-empty':
    case 'json-patch-empty':
    case 'replacement-incomplete':
    case 'replacement-two-sources':
    case 'replacement-path-and-inline':
    case 'replacement-file-shape':
    case 'replacement-select-missing':
    case 'delimiter-needs-scalar':
    case 'create-with-wildcard':
    case 'path-into-empty-text':
    case 'path-through-scalar':
    case 'field-specs-missing':
    case 'validator-changed':
    case 'sort-order-unknown':
    case 'sort-options-unused':
    case 'reference-without-name':
    case 'reference-nested-list':
    case 'var-in-non-string':
      return [];
  }
}

function yamlFacts(problem: YamlProblem): Facts {
  // `text` is what Go's reader says of the error, without the line number.
  if ('text' in problem) return [problem.code, problem.code === 'not-a-mapping' ? '' : problem.text];
  return [problem.code, 'key' in problem ? problem.key : 'name' in problem ? problem.name : ''];
}

/** Helm's own words have line numbers in them, so the failing text stands for the place. */
function helmFacts({ cause, span }: HelmError): Facts {
  const isAction = span && textAt(span).includes('{{');
  return [cause.code, span?.source.file ?? '', isAction ? textAt(span) : '', 'field' in cause ? cause.field : ''];
}

function sourceFacts({ kind, name, namespace }: SourceSelector): Facts {
  return [kind.value, name.value, namespace.value];
}

function keyTextOf(node: Node): string {
  return textOf(keyOf(node));
}
