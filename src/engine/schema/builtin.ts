// The Kubernetes 1.21 types that kustomize knows. Only the fields that lead to a merged list are listed.
import { apiVersionOf, type Gvk } from '../resource/id.ts';
import type { Catalogue, FieldSchema, TypeResolver } from './catalogue.ts';
import facts from './kubernetes.json' with { type: 'json' };

interface FieldFacts {
  type?: string;
  mergeKeys?: string[];
}

const KINDS = new Map(Object.entries<Record<string, string>>(facts.kinds).map(([name, kinds]) => [name, toMap(kinds)]));
const TYPES = toMap<Record<string, FieldFacts>>(facts.types);
const CLUSTER_SCOPED = toMap<string[]>(facts.clusterScoped);

export const BUILTIN: Catalogue = {
  typeNameOf,
  type(name, resolve) {
    const fields = TYPES.get(name);
    if (!fields) return undefined;
    return {
      field: (key) => (Object.hasOwn(fields, key) ? fieldSchema(fields[key] ?? {}, resolve) : undefined),
      items: () => undefined,
      mergeKeys: undefined,
    };
  },
  isClusterScoped(gvk) {
    if (CLUSTER_SCOPED.get(apiVersionOf(gvk))?.includes(gvk.kind)) return true;
    return typeNameOf(gvk) === undefined ? undefined : false;
  },
};

function typeNameOf(gvk: Gvk): string | undefined {
  return KINDS.get(apiVersionOf(gvk))?.get(gvk.kind);
}

function fieldSchema({ type, mergeKeys }: FieldFacts, resolve: TypeResolver): FieldSchema | undefined {
  const named = (): FieldSchema | undefined => (type === undefined ? undefined : resolve(type));
  return mergeKeys ? { field: () => undefined, items: named, mergeKeys } : named();
}

function toMap<Value>(record: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(record));
}
