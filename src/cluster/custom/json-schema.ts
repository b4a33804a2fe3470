// The schema of one version of a CRD, and what the server does with it before it validates.
import { refuseUnknown } from '../checks/decode.ts';
import type { Field } from '../checks/field.ts';
import { isList, isObject, newObject, type Json } from '../checks/json.ts';

export interface JsonSchema {
  readonly type?: string;
  readonly format?: string;
  readonly nullable?: boolean;
  readonly default?: Json;
  readonly enum?: readonly Json[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly items?: JsonSchema;
  readonly required?: readonly string[];
  readonly pattern?: string;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: boolean;
  readonly exclusiveMaximum?: boolean;
  readonly multipleOf?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly allOf?: readonly JsonSchema[];
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly not?: JsonSchema;
  readonly 'x-kubernetes-int-or-string'?: boolean;
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean;
  readonly 'x-kubernetes-embedded-resource'?: boolean;
  readonly 'x-kubernetes-list-type'?: string;
  readonly 'x-kubernetes-list-map-keys'?: readonly string[];
  readonly 'x-kubernetes-validations'?: readonly { readonly rule?: string; readonly message?: string }[];
}

export function schemaOfChild(schema: JsonSchema, key: string | number): JsonSchema | undefined {
  const found = typeof key === 'number' ? schema.items : (schema.properties?.[key] ?? schema.additionalProperties);
  return typeof found === 'object' && !Array.isArray(found) ? found : undefined;
}

const OF_EVERY_RESOURCE = ['apiVersion', 'kind', 'metadata'];

/** Refuses the fields that the schema lacks. Gives the value without them, and with the schema's defaults. */
export function pruned(field: Field, schema: JsonSchema, keepsUnknown = false): Json | undefined {
  const { value } = field;
  const keeps = keepsUnknown || schema['x-kubernetes-preserve-unknown-fields'] === true;
  if (isList(value)) {
    const items = schemaOfChild(schema, 0);
    if (!items) return value;
    return field.items.map((item) => pruned(item, items, keeps) ?? (items.nullable ? null : (items.default ?? null)));
  }
  if (!isObject(value) || (schema.type !== 'object' && schema.type)) return value;
  const isResource = field === field.root || schema['x-kubernetes-embedded-resource'];
  const object = newObject();
  for (const child of field.items) {
    const inner = schemaOfChild(schema, child.key);
    if (isResource && OF_EVERY_RESOURCE.includes(String(child.key))) object[child.key] = child.value;
    else if (inner) object[child.key] = pruned(child, inner);
    else if (keeps || schema.additionalProperties) object[child.key] = child.value;
    else refuseUnknown(child, Object.keys(schema.properties ?? {}));
  }
  for (const [key, inner] of Object.entries(schema.properties ?? {})) {
    if (object[key] !== undefined || inner.default === undefined) continue;
    object[key] = pruned(field.holding(key, inner.default), inner);
  }
  return object;
}
