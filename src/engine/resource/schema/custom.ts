// A user's OpenAPI document, from the `openapi` field.
import { LIMITS, memoize, unescapePointerPart } from '../../../base/index.ts';
import { formatGvk } from '../../../model/index.ts';
import {
  childrenOf,
  field,
  isNull,
  readAsJson,
  readJson,
  textOf,
  type Entry,
  type Node,
  type Source,
} from '../../../yaml/index.ts';
import { attempt, crash } from '../../errors/abort.ts';
import type { Catalogue, FieldSchema, TypeResolver } from './catalogue.ts';

const GVK = 'x-kubernetes-group-version-kind';
const DEFINITIONS = '#/definitions/';

export const catalogueOf = memoize((source: Source): Catalogue => {
  const root = parse(source);
  const definitions = new Map<string, Node>();
  const typeNames = new Map<string, string>();
  for (const { key, value } of entriesOf(field(root, 'definitions'))) {
    definitions.set(textOf(key), value);
    const kinds = field(value, GVK);
    if (kinds?.kind === 'sequence') for (const kind of kinds.items) typeNames.set(keyOf(kind), textOf(key));
  }
  // A kind is namespaced if any of its API paths is.
  const clusterScoped = new Map<string, boolean>();
  for (const { key, value } of entriesOf(field(root, 'paths'))) {
    const kind = field(value, 'get', GVK);
    if (kind?.kind !== 'mapping' || clusterScoped.get(keyOf(kind)) === false) continue;
    clusterScoped.set(keyOf(kind), !textOf(key).includes('namespaces/{namespace}'));
  }
  return {
    typeNameOf: (gvk) => typeNames.get(formatGvk(gvk)),
    type: (name, resolve) => schemaOf(definitions.get(name), resolve),
    isClusterScoped: (gvk) => clusterScoped.get(formatGvk(gvk)),
  };
});

/** A comment that holds a JSON schema stands in for the field's own. */
export function schemaInComment({ comments }: Node, resolve: TypeResolver): FieldSchema | undefined {
  const text = (comments?.line || comments?.head)?.replace(/^#+/, '');
  if (!text?.trimStart().startsWith('{')) return undefined;
  const parsed = attempt(() => readJson({ file: '', text }));
  return parsed.ok && entriesOf(parsed.value).length > 0 ? schemaOf(parsed.value, resolve) : undefined;
}

function schemaOf(node: Node | undefined, resolve: TypeResolver): FieldSchema | undefined {
  if (node?.kind !== 'mapping') return undefined;
  const reference = textOf(field(node, '$ref'));
  if (reference !== '') {
    const name = unescapePointerPart(reference.slice(DEFINITIONS.length));
    return reference.startsWith(DEFINITIONS) ? resolve(name) : undefined;
  }
  return {
    field: (name) => schemaOf(field(node, 'properties', name) ?? field(node, 'additionalProperties'), resolve),
    items: () => (textOf(field(node, 'type')) === 'array' ? schemaOf(field(node, 'items'), resolve) : undefined),
    mergeKeys: mergeKeysOf(node),
  };
}

function mergeKeysOf(node: Node): string[] | undefined {
  if (!textOf(field(node, 'x-kubernetes-patch-strategy')).split(',').includes('merge')) return undefined;
  const [several, one] = [field(node, 'x-kubernetes-list-map-keys'), field(node, 'x-kubernetes-patch-merge-key')];
  return (several ? childrenOf(several) : one ? [one] : []).map(textOf);
}

function parse(source: Source): Node {
  const isJson = source.text === '' || (source.text.startsWith('{') && !source.encoding);
  const parsed = attempt(() => (isJson ? readJson(source) : readAsJson(source, { remaining: LIMITS.copiedNodes })));
  const cause = parsed.ok ? firstMisshapen(parsed.value) : parsed.error.cause;
  if (parsed.ok && !cause) return parsed.value;
  return crash('the `openapi` file is not a valid schema', cause?.span ?? { source, start: 0, end: 0 });
}

/** The first schema, or table of schemas, that is not a mapping. Go checks the types of other fields too. */
function firstMisshapen(schema: Node): Node | undefined {
  const tables = ['definitions', 'properties'].flatMap((name) => field(schema, name) ?? []);
  let found = [schema, ...tables].find((node) => node.kind !== 'mapping' && !isNull(node));
  for (const inner of tables.flatMap(childrenOf)) found ??= firstMisshapen(inner);
  const items = field(schema, 'items');
  return found ?? (items?.kind === 'mapping' ? firstMisshapen(items) : undefined);
}

function keyOf(gvk: Node): string {
  if (gvk.kind === 'mapping' && ['version', 'kind'].some((name) => field(gvk, name)?.tag !== '!!str')) {
    crash(`\`${GVK}\` needs a \`version\` and a \`kind\``, gvk.span);
  }
  const part = (name: string): string => textOf(field(gvk, name));
  return formatGvk({ group: part('group'), version: part('version'), kind: part('kind') });
}

function entriesOf(node: Node | undefined): readonly Entry[] {
  return node?.kind === 'mapping' ? node.entries : [];
}
