// Reads kubernetes.json, which scripts/cluster-schema.js writes.
import { getOrCreate } from '../../base/index.ts';
import type { FieldPath } from '../../model/index.ts';
import generated from './kubernetes.json' with { type: 'json' };

export type FieldType = ScalarType | ObjectType | { readonly kind: 'list' | 'map'; readonly items: FieldType };

export interface ScalarType {
  readonly kind:
    'string' | 'boolean' | 'int32' | 'int64' | 'number' | 'int-or-string' | 'quantity' | 'bytes' | 'time' | 'any';
  /** For an enum. */
  readonly values?: readonly string[] | undefined;
  /** For `any`: the type that a mapping must have, except that the server ignores unknown fields in it. */
  readonly ifMapping?: ObjectType;
}

export interface ObjectType {
  readonly kind: 'object';
  /** Such as `Container`. */
  readonly name: string;
  /** With its version and group, such as `Container.v1.core`. */
  readonly fullName: string;
  readonly fields: ReadonlyMap<string, FieldFacts>;
  /** The fields that the server reads as `{}` when they are left out. */
  readonly implied: readonly string[];
}

export interface FieldFacts {
  readonly type: FieldType;
  /** As the OpenAPI says. The server's own rules ask for more fields, and do without some of these. */
  readonly isRequired: boolean;
}

export interface BuiltInKind {
  readonly apiVersion: string;
  readonly kind: string;
  readonly isNamespaced: boolean;
  readonly type: ObjectType;
}

interface StoredField {
  type: string;
  required?: boolean;
  values?: string[];
  implied?: boolean;
}

const stored: {
  version: string;
  kinds: Record<string, { type: string; namespaced?: boolean }>;
  types: Record<string, Record<string, string | StoredField>>;
} = generated;

export const KUBERNETES_VERSION = stored.version;

export function builtInKind(apiVersion: string, kind: string): BuiltInKind | undefined {
  const found = stored.kinds[`${apiVersion} ${kind}`];
  return found && { apiVersion, kind, isNamespaced: found.namespaced === true, type: objectType(found.type) };
}

export function builtInKinds(): BuiltInKind[] {
  return Object.keys(stored.kinds).map((key) => builtInKind(...(key.split(' ') as [string, string]))!);
}

/** Any index leads to the items of a list, and any key to the values of a map. */
export function typeAt(root: FieldType | undefined, path: FieldPath): FieldType | undefined {
  return path.reduce((type: FieldType | undefined, key) => {
    if (type?.kind === 'object') return type.fields.get(String(key))?.type;
    return type && 'items' in type ? type.items : undefined;
  }, root);
}

/** Such as "list of Container". */
export function describeType(type: FieldType): string {
  if (type.kind === 'object') return type.name;
  return 'items' in type ? `${type.kind} of ${describeType(type.items)}` : type.kind;
}

export function referenceUrl({ fullName }: ObjectType): string {
  const release = KUBERNETES_VERSION.split('.', 2).join('.');
  const anchor = fullName.toLowerCase().replaceAll('.', '-');
  return `https://kubernetes.io/docs/reference/generated/kubernetes-api/v${release}/#${anchor}`;
}

const objectTypes = new Map<string, ObjectType>();

/** Its fields are read on first use, because types contain themselves and most are never needed. */
export function objectType(fullName: string): ObjectType {
  return getOrCreate(objectTypes, fullName, () => {
    const entries = Object.entries(stored.types[fullName]!).map(
      ([key, field]) => [key, typeof field === 'string' ? { type: field } : field] as [string, StoredField],
    );
    let fields: Map<string, FieldFacts> | undefined;
    return {
      kind: 'object',
      name: fullName.slice(0, fullName.indexOf('.')),
      fullName,
      implied: entries.filter(([, { implied }]) => implied).map(([key]) => key),
      get fields() {
        return (fields ??= new Map(entries.map(([key, field]) => [key, factsOf(field)])));
      },
    };
  });
}

function factsOf({ type, values, required = false }: StoredField): FieldFacts {
  return { type: parseType(type, values), isRequired: required };
}

function parseType(text: string, values: string[] | undefined): FieldType {
  if (text.startsWith('[]')) return { kind: 'list', items: parseType(text.slice(2), values) };
  if (text.startsWith('{}')) return { kind: 'map', items: parseType(text.slice(2), values) };
  if (text.startsWith('?')) return { kind: 'any', ifMapping: objectType(text.slice(1)) };
  return text.includes('.') ? objectType(text) : { kind: text as ScalarType['kind'], values };
}
