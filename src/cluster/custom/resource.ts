// A custom resource, held against its CRD.
import { refuseChanges } from '../checks/changes.ts';
import type { Field } from '../checks/field.ts';
import { canonical, isList } from '../checks/json.ts';
import { schemaOfChild, type JsonSchema } from './json-schema.ts';
import { isUnchangedRule, rulesOf } from './validate-value.ts';

export interface CustomVersion {
  readonly schema: JsonSchema;
  /** With this subresource, the server ignores the `status` that is applied. */
  readonly hasOwnStatus: boolean;
}

export interface Definition {
  readonly isNamespaced: boolean;
  /** The served ones, by API version. The stored one is first. */
  readonly versions: ReadonlyMap<string, CustomVersion>;
}

export function readDefinition(crd: Field): Definition {
  const served = crd.get('spec.versions').items.filter((version) => version.get('served').isFilled);
  const versions = served
    .toSorted((left, right) => Number(right.get('storage').isFilled) - Number(left.get('storage').isFilled))
    .map((version): [string, CustomVersion] => [
      `${crd.get('spec.group').text}/${version.get('name').text}`,
      {
        schema: version.get('schema.openAPIV3Schema').value as JsonSchema,
        hasOwnStatus: version.get('subresources.status').isSet,
      },
    ]);
  return { isNamespaced: crd.get('spec.scope').text === 'Namespaced', versions: new Map(versions) };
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

/** Some lists are equal in any order, so order never counts. */
function differences(field: Field, old: Field): Field[] {
  const unordered = ({ value, items }: Field): string =>
    isList(value)
      ? items.map(unordered).sort().join()
      : items.length === 0
        ? canonical(value)
        : items
            .map((item) => `${item.key}:${unordered(item)}`)
            .sort()
            .join();
  if (unordered(field) === unordered(old)) return [];
  const keys = isList(field.value) ? [] : [...new Set([...field.items, ...old.items].map(({ key }) => key))];
  return keys.length > 0 ? keys.flatMap((key) => differences(field.child(key), old.child(key))) : [field];
}
