// The Kubernetes 1.21 types that kustomize knows. Only the fields that lead to a merged list are listed.
import { getOrCreate } from '../../../base/index.ts';
import type { Gvk } from '../../../model/index.ts';
import type { Catalogue, FieldSchema, TypeResolver } from './catalogue.ts';
import facts from '../../../model/kubernetes.json' with { type: 'json' };

interface FieldFacts {
  type?: string;
  mergeKeys?: string[];
}

interface KindFacts extends Gvk {
  typeName: string | undefined;
  isClusterScoped: boolean;
}

const TYPES = new Map(Object.entries<Record<string, FieldFacts>>(facts.types));
const TYPE_NAMES: Record<string, Record<string, string> | undefined> = facts.kinds;
const CLUSTER_SCOPED: Record<string, string[] | undefined> = facts.clusterScoped;

const KINDS = new Map<string, KindFacts[]>();
for (const apiVersion of Object.keys({ ...TYPE_NAMES, ...CLUSTER_SCOPED })) {
  const [typeNames = {}, clusterScoped = []] = [TYPE_NAMES[apiVersion], CLUSTER_SCOPED[apiVersion]];
  const [version = '', group = ''] = apiVersion.split('/').reverse();
  for (const kind of new Set([...Object.keys(typeNames), ...clusterScoped])) {
    const known = { group, version, kind, typeName: typeNames[kind], isClusterScoped: clusterScoped.includes(kind) };
    getOrCreate(KINDS, kind, () => []).push(known);
  }
}

export const BUILTIN: Catalogue = {
  typeNameOf: (gvk) => kindOf(gvk)?.typeName,
  type(name, resolve) {
    const fields = TYPES.get(name);
    if (!fields) return undefined;
    const known = new Map<string, FieldSchema | undefined>();
    return {
      field: (key) =>
        Object.hasOwn(fields, key) ? getOrCreate(known, key, () => fieldSchema(fields[key] ?? {}, resolve)) : undefined,
      items: () => undefined,
      mergeKeys: undefined,
    };
  },
  isClusterScoped(gvk) {
    return kindOf(gvk)?.isClusterScoped;
  },
};

function kindOf({ group, version, kind }: Gvk): KindFacts | undefined {
  return KINDS.get(kind)?.find((known) => known.version === version && known.group === group);
}

function fieldSchema({ type, mergeKeys }: FieldFacts, resolve: TypeResolver): FieldSchema | undefined {
  const named = (): FieldSchema | undefined => (type === undefined ? undefined : resolve(type));
  return mergeKeys ? { field: () => undefined, items: named, mergeKeys } : named();
}
