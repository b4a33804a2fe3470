// The record of a build: its layers, their steps, each state of a resource, and each write. These types refer to each
// other, so they share a file.
import type { Entry, Mapping, Node, Scalar, Span } from '../yaml/index.ts';
import type { FieldSpec } from './field-spec.ts';
import type { Operation } from './json-patch.ts';
import type { FieldOptions, Selector } from './kustomization-fields.ts';
import type { Gvk, ResourceId } from './resource-id.ts';

/** One visit to a kustomization. A base that is reached twice may be the same object both times. */
export interface Layer {
  /** As in a `Workspace`: "." is the root. */
  readonly dir: string;
  readonly isComponent: boolean;
  /** The kustomization as it was read. */
  readonly node: Node;
  /** In the order they ran. */
  readonly steps: Step[];
}

export interface Step {
  /** Made of its layer, its kind and its entry, so an edit that only moves lines leaves it the same. */
  readonly key: string;
  readonly kind: StepKind;
  /** The `dir` of the layer that ran it. */
  readonly layer: string;
  /** The entry or field that asks for the step. For the closing steps, the top kustomization. */
  readonly node: Node;
  readonly span: Span;
  /** What makes it differ from other steps of its kind: a path, a name, a prefix. It may be empty. */
  readonly subject: string;
  /** Only the resources it made, changed or removed. */
  readonly changes: Change[];
  readonly events: StepEvent[];
  /** The tests by which it chose resources: one for each document of a patch or target of a replacement, else one. */
  readonly tests: ResourceTest[];
  /** For a step that looks for its fields in a resource. A patch has none, as it names its fields itself. */
  readonly fields: StepFields | undefined;
  /** For a step that cannot work on one resource at a time: what it reads of the others. */
  readonly reads: WholeSetInput | undefined;
  /** For a base or a component. */
  inner?: Layer;
}

/**
 * Says why a step leaves a resource alone, or nothing if the step applies to it. `warn` takes kustomize's log lines.
 */
export type ResourceTest = (resource: Resource, warn?: (line: string) => void) => SkipReason | undefined;

export type SkipReason =
  /** The first clause that the resource fails. */
  | { readonly because: 'selector'; readonly selector: Selector; readonly clause: SelectorClause }
  | { readonly because: 'rejected'; readonly selector: Selector }
  /** A patch without a `target` is for the resource that its own header names. */
  | { readonly because: 'other-identity'; readonly wanted: ResourceId }
  | { readonly because: 'other-name'; readonly wanted: string }
  /** kustomize never does this to resources of its kind. */
  | { readonly because: 'kind-exempt' }
  | { readonly because: 'no-field-spec' | 'made-by-helm' | 'no-hash-wanted' }
  /** `node` is the label or annotation that turns Flux's substitution off. */
  | { readonly because: 'opted-out'; readonly node: Node };

export interface StepFields {
  /** All that the step had, for any kind. Those from the user's files have a `span`. */
  readonly specs: readonly FieldSpec[];
  readonly test: FieldTest;
}

/**
 * Says why a step leaves a field alone, or nothing if the step reaches it. The field need not exist. Ask only about a
 * resource that passes one of the step's `tests`.
 */
export type FieldTest = (resource: Resource, path: FieldPath) => FieldSkipReason | undefined;

export type FieldSkipReason =
  /** `specs` are those that the step has for the kind of this resource. */
  | { readonly because: 'outside-field-specs'; readonly specs: readonly FieldSpec[] }
  /** A replacement's `fieldPaths`, of the targets that select this resource. */
  | { readonly because: 'outside-field-paths'; readonly paths: readonly Scalar[] }
  /** The step would change the field if the resource had it. */
  | { readonly because: 'not-created' }
  | { readonly because: 'other-image'; readonly wanted: Scalar; readonly found: string }
  /** `namespace` moves only the subjects of a binding that have this value under this key, if any. */
  | { readonly because: 'other-subject'; readonly wanted: readonly [key: string, value: string] | undefined }
  /** `already-set` is for `unsetOnly`. */
  | { readonly because: 'cluster-scoped' | 'already-set' };

export type SelectorClause = keyof ResourceId | 'labelSelector' | 'annotationSelector';

export type WholeSetInput = 'names' | 'replacement-source' | 'var-sources' | 'identities';

/** Named after the kustomization's field where there is one; a built-in plugin counts as the field it stands for. */
export type StepKind =
  | 'file'
  | 'base'
  | 'component'
  | 'configMapGenerator'
  | 'secretGenerator'
  | 'iamPolicyGenerator'
  | 'helmCharts'
  | 'patchesStrategicMerge'
  | 'patches'
  | 'namespace'
  | 'namePrefix'
  | 'nameSuffix'
  | 'labels'
  | 'commonLabels'
  | 'commonAnnotations'
  | 'patchesJson6902'
  | 'replicas'
  | 'images'
  | 'replacements'
  | 'valueAdd'
  | 'hash'
  | 'nameReferences'
  | 'vars'
  | 'localConfig'
  | 'sort'
  | 'buildMetadata'
  | 'cleanUp'
  // What Flux does with kustomize's result.
  | 'postBuild'
  | 'fluxLabels'
  | 'fluxSecrets'
  | 'fluxObjects'
  | 'commonMetadata';

export interface Change {
  readonly before: Resource | undefined;
  after: Resource | undefined;
}

/** A field or list item that a step took out of a resource. */
export interface Removal {
  readonly path: FieldPath;
  readonly node: Node;
  /** The user's text that asked for it. */
  readonly span: Span;
  /** `replaced`: it was a list or mapping, and another took its place. `incidental`: nobody asked for it. */
  readonly how: 'asked' | 'replaced' | 'incidental';
}

export type FieldPath = readonly (string | number)[];

/** What a step decided, above all where it decided not to act. */
export type StepEvent =
  | {
      readonly kind: 'nothing-selected';
      readonly selector: Selector;
      /** The one of the step's `tests` that no resource passed. */
      readonly test: ResourceTest;
      readonly present: readonly Resource[];
      /** The entry that has the selector: a patch, or one target of a replacement. */
      readonly node: Node;
    }
  | {
      readonly kind: 'image-unmatched';
      readonly entry: Node;
      readonly name: Scalar;
      readonly present: readonly Resource[];
      /** The images that the step looks at in a resource. Entries of one `images` field share this function. */
      readonly imagesIn: (resource: Resource) => readonly Node[];
    }
  /** A patch has another name, namespace, kind or apiVersion than its target, which keeps its own. */
  | { readonly kind: 'header-ignored'; readonly target: Resource; readonly key: HeaderKey; readonly given: Node }
  /** A `null` or a `$patch: delete` for something that is not there. `holder` is the list or mapping that lacks it. */
  | ({ readonly kind: 'nothing-to-delete'; readonly given: Node; readonly holder: Node | undefined } & InPatchTarget)
  /** No item of `holder` has the merge key of the patch's item, so that is added. */
  | ({ readonly kind: 'item-added'; readonly given: Node; readonly holder: Node } & InPatchTarget)
  /** The patch's list takes the place of `old`. Without a schema, no list of the resource has a merge key. */
  | ({
      readonly kind: 'no-merge-key';
      readonly given: Node;
      readonly old: Node;
      readonly hasSchema: boolean;
    } & InPatchTarget)
  | {
      readonly kind: 'option-ignored';
      readonly option: Entry;
      /** `overridden`: `other` wins. `inside-text`: the path `other` goes into YAML or JSON that a string holds. */
      readonly why: 'overridden' | 'inside-text' | 'needs-delimiter' | 'never-read';
      readonly other?: Entry | Scalar | undefined;
    }
  /** One of a replacement's `fieldPaths` leads to no field. On newer releases that is an error. */
  | { readonly kind: 'field-not-found'; readonly target: Mapping; readonly path: Scalar }
  /** A replacement's `index` names none of the parts of `old`, so the value is added as a new part. */
  | ({ readonly kind: 'index-outside'; readonly options: FieldOptions; readonly parts: number } & ReplacedValue)
  /** A replacement gives its value the type of the field, or in a new field the type that its text looks like. */
  | ({
      readonly kind: 'type-changed';
      readonly source: Node;
      readonly from: string;
      readonly to: string;
    } & ReplacedValue)
  /** For any transformer that changed no resource. Its tests can say why it left each of these alone. */
  | { readonly kind: 'nothing-changed'; readonly present: readonly Resource[] }
  | { readonly kind: 'merged'; readonly patch: Mapping }
  | { readonly kind: 'json-patched'; readonly operations: readonly Operation[] }
  /** `$patch: replace` on a list item that exists, or on the whole resource. */
  | { readonly kind: 'replace-ignored'; readonly target: Mapping; readonly patch: Node; readonly kept: Node }
  | {
      /** Items of the resource or the patch that a merged list lost, though no directive asked for that. */
      readonly kind: 'items-lost';
      readonly target: Mapping;
      readonly path: FieldPath;
      readonly mergeKeys: readonly string[];
      readonly lost: readonly Node[];
      readonly kept: readonly Node[];
    }
  | {
      readonly kind: 'absorbed';
      readonly behavior: string;
      readonly existing: Resource;
      readonly generated: AnnotatedDocument;
    }
  | {
      readonly kind: 'copied';
      readonly source: Resource;
      readonly path: readonly string[];
      readonly value: Node;
      /** The replacement. */
      readonly node: Node;
    }
  | {
      readonly kind: 'reference-unresolved';
      readonly referrer: Resource;
      /** The name, or the mapping that holds it. */
      readonly node: Node;
      readonly path: string;
      readonly target: Gvk;
    }
  /** A change also reached a field that shares the node through an alias. `node` is as the step left it. */
  | { readonly kind: 'alias-changed'; readonly node: Node }
  /** A key without `=` in an env file asks for an environment variable, and this build has no environment. */
  | { readonly kind: 'no-environment'; readonly key: string; readonly span: Span }
  /** `node` is a text or key of `resource` that names a Flux variable. */
  | ({ readonly kind: 'variable-used'; readonly resource: Resource; readonly node: Scalar } & VariableUse)
  | { readonly kind: 'var-unused'; readonly name: string; readonly node: Node };

export interface VariableUse {
  readonly name: string;
  /** Where the text names it, as an offset. */
  readonly offset: number;
  /** `kept`: no variable is set, so Flux substitutes nothing. */
  readonly outcome: 'value' | 'default' | 'empty' | 'kept';
  /** It is not set here, and `substituteFrom` may set it in the cluster. */
  readonly isUnknown: boolean;
}

export type HeaderKey = 'apiVersion' | 'kind' | 'name' | 'namespace';

/** A place in the resource that a patch is merged into. */
interface InPatchTarget {
  readonly target: Mapping;
  /** For an item, the path of its list. */
  readonly path: FieldPath;
  /** Empty unless it is about an item of a list that has merge keys. */
  readonly mergeKeys: readonly string[];
}

interface ReplacedValue {
  readonly target: Mapping;
  /** The entry of `fieldPaths`. */
  readonly path: Scalar;
  readonly old: Node;
  readonly written: Node;
}

/** One state of a resource. A step that changes it makes a new one. */
export interface Resource {
  readonly node: Mapping;
  readonly id: ResourceId;
  readonly buildAnnotations: BuildAnnotations;
  /** The vars that read their value from it. */
  readonly varNames: readonly string[];
  /** Only on releases where an alias and its anchor are one node. */
  readonly aliases: SharedAliases | undefined;
  /** The step that gave this state, what it removed, and the state before. */
  readonly step: Step;
  readonly removals: readonly Removal[];
  readonly earlier: Resource | undefined;
}

/**
 * What kustomize remembers about a resource. It keeps these as annotations: see `engine/resource/build-annotations.ts`.
 */
export interface BuildAnnotations {
  /** Three lists of one length, oldest first, unless a user has written into them. */
  readonly previousNames: readonly string[];
  readonly previousNamespaces: readonly string[];
  readonly previousKinds: readonly string[];
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
  /** Empty unless it was generated. */
  readonly behavior: string;
  readonly needsHash: boolean;
}

/** A document with its build annotations. */
export type AnnotatedDocument = Pick<Resource, 'node' | 'buildAnnotations'>;

/** Why a node stands where it does. */
export interface Write extends WriteCause {
  readonly step: Step;
  readonly replaced: Node | undefined;
}

export interface WriteCause {
  /** The user's text that asked for it. */
  readonly span: Span;
  /** Other nodes that the value follows from: a renamed resource's name, a replacement's source, hashed data. */
  readonly because?: readonly Node[] | undefined;
  /** For a write that changes only some parts of a text, and keeps the rest. */
  readonly parts?: readonly WrittenPart[] | undefined;
  /** A side effect of the step, which nobody asked for. */
  readonly incidental?: boolean | undefined;
  /**
   * kustomize puts one node in every field that a label or annotation is added to, so a later write to any of
   * those fields changes them all. Nodes with the same link are that one node.
   */
  readonly link?: symbol | undefined;
}

/** Such as the tag of an image, or what lies between two delimiters. */
export interface WrittenPart {
  /** Equal for the same part in two writes. An image has `name`, `tag`, `tagSuffix` and `digest`. A Flux variable is `$name`. */
  readonly name: string;
  /** The user's text that asks for it. */
  readonly span: Span;
  /** The write takes this part away, as a new tag does with the digest. */
  readonly isDropped: boolean;
}

/** What a resource has while some of its nodes may be shared. */
export interface SharedAliases {
  /** Shared nodes whose changes we cannot follow, such as those that another item of a `List` holds too. */
  readonly unfollowed: ReadonlySet<object>;
}

declare module '../yaml/node.ts' {
  interface NodeWrite extends Write {}
}
