// One view of a field, whether its type is built in or comes from a CRD.
import {
  builtInKind,
  builtInKinds,
  describeType,
  type FieldType,
  type ObjectType,
} from '../../cluster/schema/index.ts';
import { apiVersionOf, type Gvk } from '../../model/index.ts';
import { ITEM } from '../../yaml/index.ts';
import type { DefinedType } from './layer-facts.ts';

export interface KnownField {
  readonly shape: 'object' | 'list' | 'map' | 'scalar';
  /** Such as "list of Container". */
  readonly typeName: string;
  readonly isRequired: boolean;
  /** Of an enum or a boolean. */
  readonly values: readonly string[];
  /** A CRD's own words. */
  readonly description?: string;
  /** The type whose part of the Kubernetes reference tells most about the field. */
  readonly documentedIn?: ObjectType | undefined;
  readonly fields: () => ReadonlyMap<string, KnownField>;
  readonly items?: KnownField | undefined;
}

const BOOLEANS = ['true', 'false'];

/** A `target` need not give a version or a group. */
export function withBuiltInVersion(gvk: Gvk): Gvk {
  const fits = ({ apiVersion, kind }: { apiVersion: string; kind: string }) =>
    kind === gvk.kind && (gvk.group === '' || apiVersion.startsWith(`${gvk.group}/`));
  const known = gvk.group === '' || gvk.version === '' ? builtInKinds().filter(fits) : [];
  const found = known.find(({ apiVersion }) => apiVersion === gvk.version) ?? known.at(gvk.group ? -1 : 0);
  const [version = '', group = ''] = found?.apiVersion.split('/').reverse() ?? [];
  return found && [version, ''].includes(gvk.version) ? { group, version, kind: gvk.kind } : gvk;
}

export function builtInResource(gvk: Gvk): KnownField | undefined {
  const type = builtInKind(apiVersionOf(gvk), gvk.kind)?.type;
  return type && fromBuiltIn(type, false, undefined);
}

/** Every kind has the fields of the header, whatever its CRD says of them, and even with no CRD. */
export function customResource(defined: DefinedType | undefined): KnownField {
  const { type } = builtInKind('v1', 'ConfigMap')!;
  const header = ['apiVersion', 'kind', 'metadata'].map((name): [string, KnownField] => [
    name,
    fromBuiltIn(type.fields.get(name)!.type, false, undefined),
  ]);
  const fields = () => new Map([...header, ...(defined ? fromDefinition(defined, false).fields() : []), ...header]);
  return { shape: 'object', typeName: 'object', isRequired: false, values: [], fields };
}

export function fieldAt(root: KnownField | undefined, path: readonly string[]): KnownField | undefined {
  return path.reduce((known, key) => {
    if (known?.shape === 'object') return known.fields().get(key);
    return (known?.shape === 'list') === (key === ITEM) ? known?.items : undefined;
  }, root);
}

function fromBuiltIn(type: FieldType, isRequired: boolean, owner: ObjectType | undefined): KnownField {
  const common = { typeName: describeType(type), isRequired, values: [], fields: () => new Map() };
  if (type.kind === 'object') {
    const fields = () =>
      new Map([...type.fields].map(([name, facts]) => [name, fromBuiltIn(facts.type, facts.isRequired, type)]));
    return { ...common, shape: 'object', documentedIn: type, fields };
  }
  if ('items' in type) {
    const items = fromBuiltIn(type.items, false, owner);
    return { ...common, shape: type.kind, documentedIn: items.documentedIn, items };
  }
  const values = type.kind === 'boolean' ? BOOLEANS : (type.values ?? []);
  return { ...common, shape: 'scalar', documentedIn: owner, values };
}

function fromDefinition(defined: DefinedType, isRequired: boolean): KnownField {
  const { type, description, properties, required } = defined;
  const items = defined.items && fromDefinition(defined.items, false);
  const isObject = properties.length > 0 || (type === 'object' && !items);
  const shape = type === 'array' ? 'list' : isObject ? 'object' : items ? 'map' : 'scalar';
  return {
    shape,
    typeName: shape === 'list' || shape === 'map' ? `${shape} of ${items?.typeName ?? 'any'}` : type || 'any',
    isRequired,
    values: type === 'boolean' ? BOOLEANS : defined.values,
    description,
    fields: () => new Map(properties.map(([name, inner]) => [name, fromDefinition(inner, required.includes(name))])),
    items,
  };
}
