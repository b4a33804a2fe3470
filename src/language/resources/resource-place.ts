// Tells where a resource or a patch is typed. It is small, so that the schemas can load only when the cursor is there.
import { kustomizationField } from '../../model/index.ts';
import { ITEM, valueIn, type OutlineNode } from '../../yaml/index.ts';
import { keyPathOf, patchAround, type Cursor } from '../cursor.ts';
import { isPatchFile, shapeAt, type FileContext } from '../shapes.ts';

export interface ResourcePlace {
  /** The node whose children are the top-level fields, or the operations of a JSON patch. */
  readonly document: OutlineNode;
  /** An `embedded-patch` is in another resource, such as a Flux Kustomization, so it is not for this layer. */
  readonly form: 'resource' | 'patch-file' | 'inline-patch' | 'embedded-patch';
}

export function resourceAround({ root, node }: Cursor, context: FileContext): ResourcePlace | undefined {
  const { role } = context;
  const found = patchAround(node);
  const inline = found?.lineStart === node.lineStart ? undefined : found;
  if (shapeAt(root, [], context)) return inline && { document: inline, form: 'inline-patch' };
  if (inline?.parent?.parent?.key === 'patches') return { document: inline, form: 'embedded-patch' };
  if (isPatchFile(role)) return { document: root, form: 'patch-file' };
  const isListed = kustomizationField(role.field)?.lists === 'resources';
  const isNewFile = role.field === '' && root.children.length === 1 && node.parent === root;
  const hasHeader = root.children.some(({ key }) => key === 'apiVersion' || key === 'kind');
  return isListed || isNewFile || hasHeader ? { document: listItemAround(node, root), form: 'resource' } : undefined;
}

/** The keys from a document down to a node in it. */
export function pathWithin(document: OutlineNode, node: OutlineNode): string[] {
  return keyPathOf(node).slice(keyPathOf(document).length);
}

/** Each item of a `List` is a resource of its own. */
function listItemAround(node: OutlineNode, root: OutlineNode): OutlineNode {
  if (!valueIn(root, 'kind').endsWith('List')) return root;
  for (let at = node.parent; at; at = at.parent)
    if (at.key === ITEM && at.parent?.key === 'items' && at.parent.parent === root) return at;
  return root;
}
