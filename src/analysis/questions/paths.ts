// The paths in questions, such as `spec.containers.[name=web].image`.
import type { FieldPath } from '../../model/index.ts';
import { field, nodeAt, textOf, type Node } from '../../yaml/index.ts';
import { isSameButForHash, withAnyHash } from './hashes.ts';

/** The keys by which Kubernetes tells the items of a list apart, the commonest first. */
const ITEM_KEYS = ['name', 'mountPath', 'containerPort', 'port', 'key', 'host', 'path', 'ip', 'topologyKey', 'type'];

export function itemKeyOf(item: Node | undefined): string | undefined {
  return ITEM_KEYS.find((key) => field(item, key)?.kind === 'scalar');
}

/** Names a list item by its key or its value where that tells it from the others, so the path outlasts a reordering. */
export function formatQuestionPath(root: Node, path: FieldPath): string {
  let node: Node | undefined = root;
  const parts = path.map((key) => {
    const parent = node;
    node = nodeAt(parent, [key]);
    if (typeof key === 'string') return /[.[]/.test(key) ? `[${key}]` : key;
    const name = itemKeyOf(node) ?? '';
    const value = name ? field(node, name) : node;
    const part = `[${name}=${withAnyHash(textOf(value))}]`;
    const isUsable = value?.kind === 'scalar' && !/[\]\n]/.test(value.value) && keysMatching(parent, part).length === 1;
    return isUsable ? part : String(key);
  });
  return parts.join('.');
}

/** Every field that a question's path leads to. */
export function fieldsAtQuestionPath(root: Node, dotted: string): FieldPath[] {
  const parts = dotted.match(/\[[^\]]*\]|[^.[]+/g) ?? [];
  return parts.reduce<FieldPath[]>(
    (paths, part) => paths.flatMap((path) => keysMatching(nodeAt(root, path), part).map((key) => [...path, key])),
    [[]],
  );
}

function keysMatching(node: Node | undefined, part: string): (string | number)[] {
  const bare = part.replace(/^\[(.*)\]$/s, '$1');
  if (node?.kind !== 'sequence') return field(node, bare) ? [bare] : [];
  const [, key, value] = /^([^=]*)=(.*)$/s.exec(bare) ?? [];
  return node.items.flatMap((item, index) => {
    const named = key ? field(item, key) : item;
    const isIt = value === undefined ? String(index) === bare : named && isSameButForHash(textOf(named), value);
    return isIt ? [index] : [];
  });
}
