// A custom resource, held against its CRD.
import { sortedBy } from '../../base/index.ts';
import { refuseChanges } from '../checks/changes.ts';
import type { Field } from '../checks/field.ts';
import { canonical, isList } from '../checks/json.ts';
import { schemaOfChild, type JsonSchema } from './json-schema.ts';
import { isUnchangedRule, rulesOf } from './validate-value.ts';

export interface CustomVersion {
  readonly schema: JsonSchema;
  readonly isNamespaced: boolean;
  /** With this subresource, the server ignores the `status` that is applied. */
  readonly hasOwnStatus: boolean;
}

/** By API version. The stored one is first. */
export function servedVersions(spec: Field): ReadonlyMap<string, CustomVersion> {
  const served = spec.get('versions').items.filter((version) => version.get('served').isFilled);
  return new Map(
    sortedBy(served, (version) => (version.get('storage').isFilled ? 0 : 1)).map((version) => [
      `${spec.get('group').text}/${version.get('name').text}`,
      {
        schema: version.get('schema.openAPIV3Schema').value as JsonSchema,
        isNamespaced: spec.get('scope').text === 'Namespaced',
        hasOwnStatus: version.get('subresources.status').isSet,
      },
    ]),
  );
}

/** The server matches old and new items only in a list with keys. This leaves all lists alone. */
export function checkUnchanged(field: Field, old: Field, schema: JsonSchema): void {
  if (!field.isSet || !old.isSet) return;
  const rule = rulesOf(schema).find((each) => isUnchangedRule(each.rule));
  const changed = rule ? differences(field, old) : [];
  refuseChanges(field, changed, `Invalid value: ${rule?.message ?? `failed rule: ${rule?.rule}`}`);
  for (const child of isList(field.value) ? [] : field.items) {
    const inner = schemaOfChild(schema, child.key);
    if (inner) checkUnchanged(child, old.child(child.key), inner);
  }
}

function differences(field: Field, old: Field): Field[] {
  if (unordered(field) === unordered(old)) return [];
  const keys = isList(field.value) ? [] : [...new Set([...field.items, ...old.items].map(({ key }) => key))];
  return keys.length > 0 ? keys.flatMap((key) => differences(field.child(key), old.child(key))) : [field];
}

/** Some lists are equal in any order, so order never counts. */
function unordered({ value, items }: Field): string {
  if (items.length === 0) return canonical(value);
  return `(${items
    .map((item) => `${isList(value) ? '' : item.key}:${unordered(item)}`)
    .sort()
    .join()})`;
}
