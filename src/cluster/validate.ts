// The server's verdict on one resource.
import { memoize, nearest } from '../base/index.ts';
import { byteLength } from '../go/index.ts';
import { jsonText, toJsonTree, unlessInvalid, type Node } from '../yaml/index.ts';
import { decode, UNREADABLE } from './checks/decode.ts';
import { Field, type Refusal } from './checks/field.ts';
import { canonical, isObject, jsonOf, newObject, type Json, type JsonObject } from './checks/json.ts';
import { apply } from './checks/rule.ts';
import { dnsSubdomain } from './checks/syntax.ts';
import { pruned } from './custom/json-schema.ts';
import { checkUnchanged, readDefinition, type CustomVersion, type Definition } from './custom/resource.ts';
import { validateValue } from './custom/validate-value.ts';
import type { NotChecked } from './finding.ts';
import { rulesOfKind } from './kinds.ts';
import { LAST_APPLIED, metadata, MOST_ANNOTATION_BYTES, refuseAnnotationSize } from './rules/metadata.ts';
import { sizeOfAnnotations } from './rules/metadata.ts';
import { groupOf, isBuiltInGroup, successorOf } from './schema/removed-versions.ts';
import { builtInKind, builtInKinds, objectType, type BuiltInKind, type ObjectType } from './schema/schema.ts';

export interface Verdict {
  readonly refusals: readonly Refusal[];
  /** The refusals that the server would come to, if it could read every value. */
  readonly hidden: readonly Refusal[];
  readonly skipped: ReadonlySet<NotChecked['reason']>;
  /** Undefined for a kind that is not served or not known. */
  readonly accepted?: ReadResource | undefined;
}

/** A resource as the server has read it. */
export interface ReadResource {
  readonly root: Field;
  readonly isNamespaced: boolean;
  /** Adds to `root` the refusals of a change from `old`. */
  readonly checkUpdate: (old: Field) => void;
}

export type FindDefinitions = (group: string, kind: string) => readonly Node[];

export interface ValidateOptions {
  readonly findDefinitions: FindDefinitions;
  /** Whether the resource may be near the size that an annotation can hold. Measuring that takes time. */
  readonly mayBeLarge: boolean;
  /** The resource of this identity that the cluster already has. */
  readonly findOld?: ((resource: ReadResource) => Field | undefined) | undefined;
}

export function validate(node: Node, { findDefinitions, mayBeLarge, findOld }: ValidateOptions): Verdict {
  const tree = unlessInvalid(() => toJsonTree(node));
  const refusals: Refusal[] = [];
  const skipped = new Set<NotChecked['reason']>();
  const written = tree && jsonOf(tree);
  const read = isObject(written) ? readResource(written, refusals, skipped, findDefinitions) : undefined;
  if (!read) return { refusals, hidden: [], skipped };

  const annotations = read.root.get('metadata.annotations');
  if (mayBeLarge && sizeWhenApplied(tree!, annotations) > MOST_ANNOTATION_BYTES) refuseAnnotationSize(annotations);
  const old = findOld?.(read);
  if (old) read.checkUpdate(old);
  // In a custom resource, only the metadata is read into a type.
  const isUnreadable = ({ code, message }: Refusal) => UNREADABLE.has(code) && !message.includes(' in body ');
  if (!refusals.some(isUnreadable))
    return { refusals, hidden: [], skipped, accepted: refusals.length > 0 ? undefined : read };
  const isShown = (refusal: Refusal) => isUnreadable(refusal) || refusal.code === 'unknown-field';
  return { refusals: refusals.filter(isShown), hidden: refusals.filter((each) => !isShown(each)), skipped };
}

function readResource(
  written: JsonObject,
  refusals: Refusal[],
  skipped: Set<NotChecked['reason']>,
  findDefinitions: FindDefinitions,
): ReadResource | undefined {
  const root = Field.root(written, undefined, refusals);
  const [apiVersion, kind] = [root.get('apiVersion').text, root.get('kind').text];
  const builtIn = builtInKind(apiVersion, kind);
  if (builtIn) return readBuiltIn(written, builtIn, refusals, skipped);

  const candidates = findDefinitions(groupOf(apiVersion), kind);
  const definition = soleDefinition(candidates);
  const version = definition?.versions.get(apiVersion);
  if (version) return readCustom(written, definition!, version, refusals, skipped);
  if (definition) refuseVersion(root, { successor: [...definition.versions.keys()][0] });
  else if (candidates.length > 0) skipped.add('unusable-crd');
  else if (isBuiltInGroup(groupOf(apiVersion))) refuseBuiltInVersion(root, apiVersion, kind);
  else skipped.add('no-crd');
  return undefined;
}

const metadataRules = memoize(metadata);

function readBuiltIn(
  written: JsonObject,
  { apiVersion, kind, type, isNamespaced }: BuiltInKind,
  refusals: Refusal[],
  skipped: Set<NotChecked['reason']>,
): ReadResource {
  const { name = dnsSubdomain, create = [], update = {}, hasCel } = rulesOfKind(apiVersion, kind) ?? {};
  const root = Field.root(decode(Field.root(asSent(written, isNamespaced), type, refusals), type), type, refusals);
  apply(metadataRules(name), root.get('metadata'));
  apply(create, root);
  if (hasCel || holdsCel(root)) skipped.add('cel');
  const checkUpdate = (old: Field) => {
    for (const [path, check] of Object.entries(update)) check(root.get(path), old.get(path));
  };
  return { root, isNamespaced, checkUpdate };
}

function holdsCel(root: Field): boolean {
  if (root.get('kind').text === 'CustomResourceDefinition') return hasKey(root.value, 'x-kubernetes-validations');
  return root.get('webhooks').items.some((webhook) => webhook.get('matchConditions').isFilled);
}

function hasKey(value: Json | undefined, key: string): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return key in value || Object.values(value).some((inner: Json | undefined) => hasKey(inner, key));
}

const METADATA = objectType('ObjectMeta.v1.meta');

/** All that is known of the type of a custom resource. */
const CUSTOM: ObjectType = {
  ...objectType('ObjectMeta.v1.meta'),
  fields: new Map([['metadata', { type: METADATA, isRequired: true }]]),
};

function readCustom(
  written: JsonObject,
  { isNamespaced }: Definition,
  { schema, hasOwnStatus }: CustomVersion,
  refusals: Refusal[],
  skipped: Set<NotChecked['reason']>,
): ReadResource {
  const sent = Field.root(asSent(written, isNamespaced), CUSTOM, refusals);
  const value = Object.assign(newObject(), pruned(sent, schema));
  value.metadata = decode(sent.get('metadata'), METADATA);
  if (hasOwnStatus) delete value.status;
  const root = Field.root(value, CUSTOM, refusals);
  apply(metadataRules(dnsSubdomain), root.get('metadata'));
  validateValue(root, schema, (reason) => skipped.add(reason));
  return { root, isNamespaced, checkUpdate: (old) => checkUnchanged(root, old, schema) };
}

/** kubectl drops the namespace of a resource that has none in the cluster. */
function asSent(written: JsonObject, isNamespaced: boolean): JsonObject {
  if (isNamespaced || !isObject(written.metadata)) return written;
  const copy = Object.assign(newObject(), written.metadata);
  delete copy.namespace;
  return Object.assign(newObject(), written, { metadata: copy });
}

/** `kubectl apply` keeps a copy of the whole resource in an annotation. */
function sizeWhenApplied(tree: Node, annotations: Field): number {
  const earlierCopy = annotations.child(LAST_APPLIED).text;
  const size = sizeOfAnnotations(annotations) + byteLength(jsonText(tree));
  return earlierCopy ? size - byteLength(earlierCopy) - byteLength(JSON.stringify(earlierCopy)) : size;
}

/** Undefined if the server would refuse the CRD, or if the candidates disagree. */
function soleDefinition(candidates: readonly Node[]): Definition | undefined {
  const usable = candidates.map(usableDefinition);
  const [first] = usable;
  return usable.every((each) => each && (each === first || each.spec() === first?.spec()))
    ? first?.definition
    : undefined;
}

const usableDefinition = memoize((crd: Node) => {
  const refusals: Refusal[] = [];
  const tree = unlessInvalid(() => toJsonTree(crd));
  const written = tree && jsonOf(tree);
  if (!isObject(written) || written.apiVersion !== 'apiextensions.k8s.io/v1') return null;
  const { root } = readBuiltIn(
    written,
    builtInKind(written.apiVersion, 'CustomResourceDefinition')!,
    refusals,
    new Set(),
  );
  if (refusals.some(({ path, code }) => path[0] === 'spec' && code !== 'unknown-field')) return null;
  let spec: string | undefined;
  return { definition: readDefinition(root), spec: () => (spec ??= canonical(root.get('spec').value)) };
});

function refuseBuiltInVersion(root: Field, apiVersion: string, kind: string): void {
  const { apiVersion: successor, removedIn } = successorOf(apiVersion, kind);
  if (successor || removedIn) return refuseVersion(root, { successor, removedIn });
  const [closest] = nearest(
    kind,
    builtInKinds().map((each) => each.kind),
  );
  root.get('kind').refuse('not-served', noMatch(root), closest === undefined ? {} : { nearest: closest });
}

function refuseVersion(
  root: Field,
  { successor, removedIn }: { successor?: string | undefined; removedIn?: string | undefined },
): void {
  const advice = [removedIn && `it was removed in Kubernetes ${removedIn}`, successor && `use ${successor}`];
  const message = [noMatch(root), ...advice].filter(Boolean).join('; ');
  root
    .get('apiVersion')
    .refuse('not-served', message, { ...(successor && { successor }), ...(removedIn && { removedIn }) });
}

function noMatch(root: Field): string {
  return `no matches for kind "${root.get('kind').text}" in version "${root.get('apiVersion').text}"`;
}
