import type { LimitName } from '../../base/index.ts';
import type { HelmError } from '../../helm/index.ts';
import type {
  FieldSpec,
  Operation,
  ReleaseFlags,
  Resource,
  ResourceId,
  Selector,
  SourceSelector,
  Var,
} from '../../model/index.ts';
import type { Node, Scalar, Span, YamlProblem } from '../../yaml/index.ts';
import type { HelmCommand } from './helm-command.ts';

/** Why a build fails. `span` is the smallest piece of text to blame, if that is known. */
export type ErrorCause = { readonly span: Span | undefined } & (
  | OwnCause
  | FluxCause
  | PathCause
  | ReadingCause
  | GeneratorCause
  | ChartCause
  | PatchCause
  | ReplacementCause
  | TransformCause
);

/** These have no wording of kustomize's. */
type OwnCause =
  | { code: 'crash'; reason: string }
  | { code: 'limit'; limit: LimitName }
  | { code: 'unknown-release'; release: string }
  | { code: 'unknown-helm'; version: string }
  | { code: 'remote-not-fetched'; url: string }
  /** kustomize would pull the chart into the folder `path`. `version` may be empty. */
  | { code: 'chart-not-fetched'; path: string; name: string; repo: string; version: string }
  | { code: 'unsupported'; what: string };

/** `flux/` words these itself, in `text`. `subject` is the name, path or expression at fault. */
export interface FluxCause {
  code: 'flux';
  why:
    | 'object-missing'
    | 'duration'
    | 'component-path'
    | 'entry-not-local'
    | 'variable-name'
    | 'expression'
    | 'substituted-yaml'
    | 'substituted-identity'
    | 'not-base64';
  subject: string;
  text: string;
}

/** Paths are absolute. */
type PathCause =
  /** `missing` is the first part of the path that does not exist; `throughFile` says that a file is in the way. */
  | { code: 'not-found'; path: string; missing: string; throughFile: boolean; call: 'resolve' | 'open' }
  | { code: 'is-a-folder'; path: string; call: 'resolve' | 'open' }
  | { code: 'is-a-file'; path: string }
  | { code: 'file-outside-root'; path: string; root: string }
  | { code: 'base-outside-repository'; path: string; root: string }
  | { code: 'empty-path' }
  | { code: 'absolute-base'; path: string }
  | { code: 'cycle'; path: string; visited: string }
  | { code: 'remote-cycle'; url: string; earlier: string }
  | { code: 'no-kustomization' | 'several-kustomizations'; root: string };

type ReadingCause =
  | { code: 'yaml'; problem: YamlProblem }
  | { code: 'unknown-field'; name: string; known: readonly string[]; isKnownWith: (flags: ReleaseFlags) => boolean }
  | WrongType
  | { code: 'empty-kustomization' }
  | { code: 'wrong-header'; root: string; kind: string; isKindWrong: boolean; wantedVersion: string | undefined }
  | { code: 'component-misplaced'; root: string; kind: string; listedAsComponent: boolean }
  | { code: 'not-a-resource' | 'kind-missing' | 'name-missing'; node: Node }
  | { code: 'items-not-a-list'; kind: string; items: Node }
  | { code: 'duplicate-resource'; first: Resource; second: Resource }
  | { code: 'field-spec-conflict'; existing: FieldSpec; incoming: FieldSpec }
  | { code: 'schema-twice' | 'schema-version-unknown' }
  | { code: 'plugin-disabled' | 'builtin-unknown'; id: ResourceId }
  | { code: 'plugin-misplaced'; id: ResourceId; role: 'generator' | 'transformer' };

/** A value that does not fit the Go type it is decoded into. */
export interface WrongType {
  code: 'wrong-type';
  node: Node;
  /** What it should have been. */
  expected: 'text' | 'flag' | 'integer' | 'list' | 'mapping';
  goType: string;
  /** The Go struct that has the field, and the fields that lead to it. */
  struct: string | undefined;
  path: readonly { name: string; embeddedIn: readonly string[] }[];
}

type GeneratorCause =
  | { code: 'generator-unnamed' }
  | { code: 'generator-key-repeated'; generator: string; key: string; first: Span | undefined }
  | { code: 'bad-literal'; text: string }
  | { code: 'bad-file-source'; text: string; why: 'no-key' | 'no-path' | 'several-separators' }
  | { code: 'env-not-utf8'; bytes: Uint8Array; isUtf16: boolean }
  | { code: 'cloud-unknown'; cloud: string }
  /** `generator` is the entry or plugin config. */
  | { code: 'merge-target-missing'; id: ResourceId; generator: Node }
  | { code: 'generator-name-taken'; id: ResourceId; generator: Node; behavior: string; existing: Resource }
  | { code: 'merge-target-ambiguous'; id: ResourceId; generator: Node; matches: readonly Resource[] };

type ChartCause =
  | { code: 'helm-disabled' | 'chart-unnamed' | 'values-file-empty' }
  | { code: 'helm-too-new'; version: string }
  | { code: 'chart-missing'; path: string; isFile: boolean }
  | { code: 'chart-name-is-path'; name: string }
  | { code: 'values-merge-unknown'; mode: string }
  /** The values file has an alias where the inline values have `inline`. */
  | { code: 'values-alias-conflict'; alias: string; inline: Node }
  | { code: 'helm-failed'; error: HelmError; command: HelmCommand };

/** Where a patch's text comes from: `path` is empty for an inline one. */
export interface PatchText {
  readonly path: string;
  readonly text: string;
}

type PatchCause =
  | { code: 'patch-source-missing' | 'patch-source-twice'; config: () => Node }
  | { code: 'patch-unreadable'; patch: PatchText; asMergePatch: CauseInContext; asJsonPatch: CauseInContext }
  | { code: 'patch-ambiguous' | 'json-patch-needs-target'; patch: PatchText }
  | { code: 'several-patches-one-target'; patch: PatchText; documents: readonly Node[] }
  | { code: 'patch-count'; documents: readonly Node[] }
  | { code: 'patch-target-missing'; id: ResourceId; patch: Node }
  | { code: 'patch-target-ambiguous'; id: ResourceId; patch: Node; matches: readonly Resource[] }
  | { code: 'merge-patches-empty'; paths: readonly Scalar[]; text: string }
  | { code: 'patch-directive-unknown'; directive: string }
  | { code: 'json6902-config'; why: 'no-name' | 'no-source' | 'two-sources' | 'empty-file' | 'empty'; patch: PatchText }
  | { code: 'json-patch-empty' }
  | JsonPatchFailed;

export interface JsonPatchFailed {
  code: 'json-patch-failed';
  operation: Operation;
  /** Which of the operation's two pointers failed, and how. */
  pointer: 'path' | 'from';
  why:
    | 'unknown-op'
    | 'no-pointer'
    | 'pointer-not-text'
    | 'no-parent'
    | 'no-key'
    | 'bad-index'
    | 'not-an-index'
    | 'test-failed'
    | 'root-not-a-collection';
  /** The pointer's last part. */
  key: string;
  /** The document as the earlier operations left it. */
  document: Node;
}

type ReplacementCause =
  | { code: 'replacement-incomplete' | 'replacement-two-sources' | 'replacement-path-and-inline'; node: Node }
  | { code: 'replacement-file-shape'; node: Node }
  | { code: 'replacement-select-missing' | 'delimiter-needs-scalar' | 'create-with-wildcard' }
  | { code: 'replacement-source-missing'; source: SourceSelector }
  | { code: 'replacement-source-ambiguous'; source: SourceSelector; matches: readonly Resource[] }
  | { code: 'replacement-source-field-missing'; source: SourceSelector; path: string; resource: Resource }
  | { code: 'replacement-index'; index: number; value: string }
  | { code: 'replacement-target-field-missing'; path: Scalar; creates: boolean; select: Selector; target: Node }
  | { code: 'path-into-empty-text'; expected: 'mapping' | 'sequence' };

type TransformCause =
  /** `counterpart` is the node of the resource that a patch's node was to be merged with. */
  | { code: 'wrong-shape'; expected: Node['kind']; node: Node; counterpart?: Node }
  | { code: 'path-through-scalar'; node: Node }
  | { code: 'bad-path'; why: 'wildcard' | 'negative-index' | 'selector-without-value' | 'empty-field'; part: string }
  | { code: 'index-past-end'; index: number; length: number; list: Node }
  | { code: 'bad-pattern' | 'bad-label-selector'; text: string; reason: string }
  | { code: 'namespace-collision'; namespace: string; resources: readonly Resource[] }
  | { code: 'subject-mode-unknown'; mode: string }
  | { code: 'field-specs-missing' }
  | { code: 'replicas-target-missing'; name: string; specs: readonly FieldSpec[] }
  | { code: 'value-add-config'; why: 'no-targets' | 'no-path' | 'negative-position'; position: string }
  | { code: 'validator-changed'; before: Resource; after: Resource }
  | { code: 'sort-order-unknown' | 'sort-options-unused' }
  | { code: 'reference-ambiguous'; referrer: Resource; node: Node; candidates: readonly Resource[] }
  | { code: 'reference-without-name' | 'reference-nested-list'; node: Node }
  | { code: 'api-version-malformed'; id: ResourceId; written: string }
  | { code: 'subject-namespace-blank'; id: ResourceId }
  | { code: 'var-defined-twice'; first: Var; second: Var }
  | { code: 'var-ambiguous'; variable: Var; matches: readonly Resource[] }
  | { code: 'var-source-missing' | 'var-field-missing'; variable: Var }
  | { code: 'var-in-non-string'; node: Node; isKey: boolean };

/** Something kustomize was doing when it failed. Most add a prefix to its message; some only inform explanations. */
export type ErrorContext =
  // Layers and their entries
  | { in: 'resources' | 'components' | 'component-path' | 'component' | 'kustomization-text' | 'folder-path' }
  | { in: 'layer-load' | 'layer' | 'layer-merge'; root: string }
  | { in: 'resource-file' | 'resource-file-merge' | 'yaml-file'; path: string }
  /** Every entry is tried as a file, then as a folder, and kustomize prints both failures. */
  | { in: 'file-entry'; asFolder: CauseInContext }
  | { in: 'folder-entry'; asFile: CauseInContext }
  /** The entry of a kustomization that was being followed. */
  | { in: 'entry'; field: string; entry: Scalar }
  | { in: 'resource'; resource: Resource }
  | { in: 'documents' }
  | { in: 'list-expansion'; kind: string; node: Node }
  /** `prefix` is what Flux puts before the message. */
  | { in: 'flux'; stage: 'object' | 'scan' | 'kustomization' | 'build' | 'afterwards'; prefix: string }
  // Configuration
  | { in: 'yaml-to-json' | 'json-to-config' | 'config-merge' | 'labels-merge' | 'template-labels-merge' }
  | { in: 'config-section'; section: string }
  | { in: 'crds'; paths: readonly Scalar[] }
  | { in: 'crd-file'; path: string }
  | { in: 'vars'; vars: readonly Var[] }
  // Plugins
  | { in: 'builtin-config'; plugin: string; config: () => Node }
  | { in: 'plugin-config'; id: ResourceId; node: Node }
  | { in: 'plugin-marshal'; id: ResourceId }
  | { in: 'inline-plugin'; role: 'generator' | 'transformer' }
  | { in: 'generator-plugins' | 'generator-plugin' | 'namespace-config' }
  // Generators
  | { in: 'pairs'; field: 'envs' | 'literals' | 'files'; sources: readonly Scalar[] }
  | { in: 'generator-merge'; hasOrigin: boolean }
  | { in: 'additional-values' | 'values-text' | 'values-merge' | 'chart-output' }
  | { in: 'values-decoding'; node: Node }
  // Transformers
  | { in: 'field-spec'; spec: FieldSpec; id: ResourceId }
  | { in: 'list-items'; path: readonly string[] }
  | { in: 'field-name'; name: string }
  | { in: 'namespace-specs' | 'subjects' | 'replacement-source' | 'target-selector' | 'sort' }
  | { in: 'subject-field'; name: string }
  | { in: 'patch-file'; path: string }
  | { in: 'patch-target'; selector: Selector }
  | { in: 'patch-identity'; id: ResourceId }
  | { in: 'patch-decoding'; text: () => string }
  | { in: 'replacement-target'; path: Scalar; creates: boolean }
  | { in: 'name-reference'; path: string; id: ResourceId }
  | { in: 'printing'; resource: Resource };

/** The cause of an error, and what kustomize was doing at the time, innermost first. */
export interface CauseInContext {
  readonly cause: ErrorCause;
  readonly contexts: ErrorContext[];
}
