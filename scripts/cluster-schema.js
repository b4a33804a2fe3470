// Writes src/cluster/schema/kubernetes.json from the OpenAPI v3 documents of an API server. It keeps names, types,
// required fields and enums, and none of the descriptions.
// Usage: node scripts/cluster-schema.js FOLDER VERSION, where FOLDER has one JSON document for each API version.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const TARGET = new URL('../src/cluster/schema/kubernetes.json', import.meta.url);

/** Go types that read their own JSON, which OpenAPI cannot describe. `?T` is any value, but a mapping must be a `T`. */
const OWN_READERS = {
  Quantity: 'quantity',
  IntOrString: 'int-or-string',
  Time: 'time',
  MicroTime: 'time',
  RawExtension: 'any',
  FieldsV1: 'any',
  JSON: 'any',
  JSONSchemaPropsOrArray: '?JSONSchemaProps.v1.apiextensions.k8s.io',
  JSONSchemaPropsOrBool: '?JSONSchemaProps.v1.apiextensions.k8s.io',
  JSONSchemaPropsOrStringArray: 'any',
};

const [folder, version] = process.argv.slice(2);
if (!folder || !/^\d+\.\d+\.\d+$/.test(version ?? '')) throw new Error('Usage: cluster-schema.js FOLDER VERSION');

const documents = readdirSync(folder).map((name) => JSON.parse(readFileSync(path.join(folder, name), 'utf8')));
const schemas = Object.assign({}, ...documents.map(({ components }) => components.schemas));
const packageOf = (id) => id.slice(0, id.lastIndexOf('.'));
const keyOf = ({ group, version, kind }) => `${group ? `${group}/` : ''}${version} ${kind}`;

const idsOfKinds = new Map();
const groupsOfPackages = new Map([['io.k8s.apimachinery.pkg.apis.meta.v1', 'meta']]);
for (const [id, schema] of Object.entries(schemas)) {
  for (const gvk of schema['x-kubernetes-group-version-kind'] ?? []) {
    idsOfKinds.set(keyOf(gvk), id);
    if (!groupsOfPackages.has(packageOf(id))) groupsOfPackages.set(packageOf(id), gvk.group || 'core');
  }
}

const kinds = {};
const types = {};
for (const [url, { post, get }] of documents.flatMap(({ paths }) => Object.entries(paths))) {
  const gvk = (post ?? get)?.['x-kubernetes-group-version-kind'];
  if (!gvk || url.includes('{name}') || url.includes('/watch/')) continue;
  const kind = (kinds[keyOf(gvk)] ??= { type: addType(idsOfKinds.get(keyOf(gvk))) });
  if (url.includes('{namespace}')) kind.namespaced = true;
}

const lines = (table) =>
  Object.keys(table)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${JSON.stringify(table[key])}`)
    .join(',\n');
writeFileSync(TARGET, `{"version":"${version}",\n"kinds":{\n${lines(kinds)}},\n"types":{\n${lines(types)}}}\n`);
console.log(`${Object.keys(kinds).length} kinds and ${Object.keys(types).length} types of Kubernetes ${version}`);

/** Gives the type's name, such as `Deployment.v1.apps`. */
function addType(id) {
  const [name, version] = id.split('.').reverse();
  if (Object.hasOwn(OWN_READERS, name)) return OWN_READERS[name];
  const fullName = `${name}.${version}.${groupsOfPackages.get(packageOf(id))}`;
  if (types[fullName]) return fullName;
  const fields = (types[fullName] = {});
  const { properties = {}, required = [] } = schemas[id];
  for (const [key, property] of Object.entries(properties)) {
    const type = typeOf(property);
    const facts = {
      required: required.includes(key) || undefined,
      values: property.enum ?? property.items?.enum,
      // Go holds such a struct by value, so it is validated even when it is left out.
      implied: (Object.hasOwn(types, type) && property.default !== undefined) || undefined,
    };
    fields[key] = Object.values(facts).some(Boolean) ? { type, ...facts } : type;
  }
  return fullName;
}

/** A list is `[]T`, and a map is `{}T`. */
function typeOf({ $ref, allOf, type, format, items, additionalProperties }) {
  if ($ref) return addType($ref.split('/').at(-1));
  if (allOf) return typeOf(allOf[0]);
  if (type === 'array') return `[]${typeOf(items)}`;
  if (type === 'object') return additionalProperties ? `{}${typeOf(additionalProperties)}` : 'any';
  if (type === 'integer') return format;
  return format === 'byte' ? 'bytes' : type;
}
