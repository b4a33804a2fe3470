// A resource as `kubectl apply` sends it: JSON, without the fields that are null.
import { textOf, type Node } from '../../yaml/index.ts';

export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

/** It inherits nothing, so any key is safe. V8 makes the result of `Object.create(null)` slow, but not its heirs. */
const NO_FIELDS: object = Object.create(null);

export function newObject(): Record<string, Json | undefined> {
  return Object.create(NO_FIELDS);
}

/** `node` comes from `toJsonTree`. */
export function jsonOf(node: Node): Json {
  if (node.kind === 'sequence') return node.items.map(jsonOf);
  if (node.kind === 'mapping') {
    const object = newObject();
    for (const { key, value } of node.entries) if (value.tag !== '!!null') object[textOf(key)] = jsonOf(value);
    return object;
  }
  if (node.tag === '!!str') return node.value;
  if (node.tag === '!!null') return null;
  return node.tag === '!!bool' ? node.value === 'true' : Number(node.value);
}

export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Equal for equal values, whatever the order of their keys. */
export function canonical(value: Json | undefined): string {
  if (isList(value)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join()}}`;
}
