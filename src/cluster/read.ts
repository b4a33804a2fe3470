// Reads a resource as the server does, and applies the rules for a new one.
import { memoize } from '../base/index.ts';
import type { FieldPath } from '../model/index.ts';
import { decode, UNREADABLE } from './checks/decode.ts';
import { Field, type Refusal } from './checks/field.ts';
import { canonical, isObject, newObject, type Json, type JsonObject } from './checks/json.ts';
import { apply } from './checks/rule.ts';
import { dnsSubdomain } from './checks/syntax.ts';
import { pruned } from './custom/json-schema.ts';
import { checkUnchanged, type CustomVersion } from './custom/resource.ts';
import { validateValue } from './custom/validate-value.ts';
import type { NotChecked } from './finding.ts';
import { hasFreeFinalizers, rulesOfKind } from './kinds.ts';
import { knownFinalizer, metadata } from './rules/metadata.ts';
import { objectType, type BuiltInKind, type ObjectType } from './schema/schema.ts';

/** What is found while one resource is read. */
export interface Notes {
  readonly refusals: Refusal[];
  readonly skipped: Set<NotChecked['reason']>;
}

export interface ReadResource {
  readonly root: Field;
  readonly isNamespaced: boolean;
  /** The refusals of values that do not fit their Go type. */
  readonly unreadable: readonly Refusal[];
  /** All refusals, where the cluster already has `old`. */
  readonly asUpdateOf: (old: Field) => readonly Refusal[];
}

const metadataRules = memoize(metadata);

export function readBuiltIn(written: JsonObject, builtIn: BuiltInKind, { refusals, skipped }: Notes): ReadResource {
  const { apiVersion, kind, type, isNamespaced } = builtIn;
  const { name = dnsSubdomain, create = [], update = {}, hasCel } = rulesOfKind(apiVersion, kind) ?? {};
  const root = Field.root(decode(Field.root(asSent(written, isNamespaced), type, refusals), type), type, refusals);
  const unreadable = refusals.filter(({ code }) => UNREADABLE.has(code));
  apply(metadataRules(name), root.get('metadata'));
  if (!hasFreeFinalizers(apiVersion, kind)) root.get('metadata.finalizers').items.forEach(knownFinalizer);
  apply(create, root);
  if (hasCel || holdsCel(root)) skipped.add('cel');
  const asUpdateOf = (old: Field) => {
    for (const [path, check] of Object.entries(update)) check(root.get(path), old.get(path));
    return refusals;
  };
  return { root, isNamespaced, unreadable, asUpdateOf };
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

/** Of a custom resource, only the metadata has a Go type. */
const CUSTOM: ObjectType = {
  kind: 'object',
  name: '',
  fullName: '',
  fields: new Map([['metadata', { type: METADATA, isRequired: true }]]),
  implied: [],
};

export function readCustom(written: JsonObject, version: CustomVersion, { refusals, skipped }: Notes): ReadResource {
  const { schema, hasOwnStatus, isNamespaced } = version;
  const sent = Field.root(asSent(written, isNamespaced), CUSTOM, refusals);
  const value = Object.assign(newObject(), pruned(sent, schema));
  value.metadata = decode(sent.get('metadata'), METADATA);
  const unreadable = refusals.filter(({ code }) => UNREADABLE.has(code));
  if (hasOwnStatus) delete value.status;
  const root = Field.root(value, CUSTOM, refusals);
  apply(metadataRules(dnsSubdomain), root.get('metadata'));
  validateValue(root, schema, (reason) => skipped.add(reason));
  const asUpdateOf = (old: Field) => {
    checkUnchanged(root, old, schema);
    // A CRD that has become stricter does not apply to the values that stay.
    const valueAt = (path: FieldPath, ...roots: Field[]) =>
      canonical(roots.map((each) => each.at(path)).find(({ isSet }) => isSet)?.value);
    return refusals.filter(({ path }) => path[0] === 'metadata' || valueAt(path, root, sent) !== valueAt(path, old));
  };
  return { root, isNamespaced, unreadable, asUpdateOf };
}

/** kubectl drops the namespace of a resource that has none in the cluster. */
function asSent(written: JsonObject, isNamespaced: boolean): JsonObject {
  if (isNamespaced || !isObject(written.metadata)) return written;
  const copy = Object.assign(newObject(), written.metadata);
  delete copy.namespace;
  return Object.assign(newObject(), written, { metadata: copy });
}
