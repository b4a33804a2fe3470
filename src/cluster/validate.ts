// The server's verdict on one resource.
import { memoize, nearest } from '../base/index.ts';
import { byteLength } from '../go/index.ts';
import { jsonString, jsonText, toJsonTree, unlessInvalid, type Node } from '../yaml/index.ts';
import { Field, type Refusal } from './checks/field.ts';
import { canonical, isObject, jsonOf, type JsonObject } from './checks/json.ts';
import type { FindDefinitions } from './custom/definitions.ts';
import { servedVersions, type CustomVersion } from './custom/resource.ts';
import type { NotChecked } from './finding.ts';
import { readBuiltIn, readCustom, type Notes, type ReadResource } from './read.ts';
import { LAST_APPLIED, MOST_ANNOTATION_BYTES, refuseAnnotationSize, sizeOfAnnotations } from './rules/metadata.ts';
import { groupOf, isBuiltInGroup, successorOf, type Successor } from './schema/removed-versions.ts';
import { builtInKind, builtInKinds } from './schema/schema.ts';

export interface Verdict {
  readonly refusals: readonly Refusal[];
  /** The refusals that the server would come to, if it could read every value. */
  readonly hidden: readonly Refusal[];
  readonly skipped: ReadonlySet<NotChecked['reason']>;
  /** The resource as the server would keep it. Undefined unless it was checked and passed. */
  readonly accepted?: Field | undefined;
}

export interface ValidateOptions {
  readonly findDefinitions: FindDefinitions;
  /** Whether the resource may be near the size that an annotation can hold. Measuring that takes time. */
  readonly mayBeLarge: boolean;
  /** The resource of this identity that the cluster already has. */
  readonly findOld?: ((resource: ReadResource) => Field | undefined) | undefined;
}

export function validate(node: Node, { findDefinitions, mayBeLarge, findOld }: ValidateOptions): Verdict {
  const notes: Notes = { refusals: [], skipped: new Set() };
  const { skipped } = notes;
  // An earlier state of a resource may be one that kustomize could not print.
  const tree = unlessInvalid(() => toJsonTree(node));
  const written = tree && jsonOf(tree);
  const read = isObject(written) ? readResource(written, findDefinitions, notes) : undefined;
  if (!tree || !read) return { ...notes, hidden: [] };

  const annotations = read.root.get('metadata.annotations');
  if (mayBeLarge && sizeWhenApplied(tree, annotations) > MOST_ANNOTATION_BYTES) refuseAnnotationSize(annotations);
  const old = findOld?.(read);
  const refusals = old ? read.asUpdateOf(old) : notes.refusals;
  if (read.unreadable.length === 0)
    return { refusals, hidden: [], skipped, accepted: refusals.length === 0 ? read.root : undefined };
  const unreadable = new Set(read.unreadable);
  const isShown = (refusal: Refusal) => unreadable.has(refusal) || refusal.code === 'unknown-field';
  return { refusals: refusals.filter(isShown), hidden: refusals.filter((each) => !isShown(each)), skipped };
}

function readResource(written: JsonObject, findDefinitions: FindDefinitions, notes: Notes): ReadResource | undefined {
  const root = Field.root(written, undefined, notes.refusals);
  const [apiVersion, kind] = [root.get('apiVersion').text, root.get('kind').text];
  const builtIn = builtInKind(apiVersion, kind);
  if (builtIn) return readBuiltIn(written, builtIn, notes);

  const candidates = findDefinitions(groupOf(apiVersion), kind);
  const versions = versionsIfAgreed(candidates);
  const version = versions?.get(apiVersion);
  if (version) return readCustom(written, version, notes);
  if (versions) refuseVersion(root, { apiVersion: [...versions.keys()][0], removedIn: undefined });
  else if (candidates.length > 0) notes.skipped.add('unusable-crd');
  else if (isBuiltInGroup(groupOf(apiVersion))) refuseBuiltInVersion(root, apiVersion, kind);
  else notes.skipped.add('no-crd');
  return undefined;
}

/** `kubectl apply` keeps a copy of the whole resource in an annotation. */
function sizeWhenApplied(tree: Node, annotations: Field): number {
  const earlierCopy = annotations.child(LAST_APPLIED).text;
  const size = sizeOfAnnotations(annotations) + byteLength(jsonText(tree));
  return earlierCopy ? size - byteLength(earlierCopy) - byteLength(jsonString(earlierCopy)) : size;
}

/** Undefined if the server would refuse a CRD, or if they differ. */
function versionsIfAgreed(crds: readonly Node[]): ReadonlyMap<string, CustomVersion> | undefined {
  const [first, ...others] = crds.map(usableSpec);
  return first && others.every((other) => other && textOfSpec(other) === textOfSpec(first))
    ? versionsOf(first)
    : undefined;
}

const versionsOf = memoize(servedVersions);
const textOfSpec = memoize((spec: Field) => canonical(spec.value));

const usableSpec = memoize((crd: Node): Field | null => {
  const tree = unlessInvalid(() => toJsonTree(crd));
  const written = tree && jsonOf(tree);
  if (!isObject(written) || written.apiVersion !== 'apiextensions.k8s.io/v1') return null;
  const notes: Notes = { refusals: [], skipped: new Set() };
  const { root } = readBuiltIn(written, builtInKind(written.apiVersion, 'CustomResourceDefinition')!, notes);
  return notes.refusals.some(({ path, code }) => path[0] === 'spec' && code !== 'unknown-field')
    ? null
    : root.get('spec');
});

function refuseBuiltInVersion(root: Field, apiVersion: string, kind: string): void {
  const successor = successorOf(apiVersion, kind);
  if (successor.apiVersion || successor.removedIn) return refuseVersion(root, successor);
  const [closest] = nearest(
    kind,
    builtInKinds().map((each) => each.kind),
  );
  root.get('kind').refuse('not-served', noMatch(root), closest === undefined ? {} : { nearest: closest });
}

function refuseVersion(root: Field, { apiVersion: successor, removedIn }: Successor): void {
  const advice = [removedIn && `it was removed in Kubernetes ${removedIn}`, successor && `use ${successor}`];
  const message = [noMatch(root), ...advice].filter(Boolean).join('; ');
  root
    .get('apiVersion')
    .refuse('not-served', message, { ...(successor && { successor }), ...(removedIn && { removedIn }) });
}

function noMatch(root: Field): string {
  return `no matches for kind "${root.get('kind').text}" in version "${root.get('apiVersion').text}"`;
}
