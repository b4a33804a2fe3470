// Tells where a chart's values are typed. It is small, so that the rest can load only when the cursor is there.
import type { OutlineNode } from '../../yaml/index.ts';
import type { Cursor } from '../cursor.ts';
import type { FileRole } from '../file-role.ts';
import { isPluginFile } from '../shapes.ts';

const INLINE_VALUES = /^values(?:Inline|Local)$/i;
const VALUES_FILE = /^helmChart\w+\.(?:values|valuesFile|additionalValuesFiles)$/i;

export function isInValues(cursor: Cursor, role: FileRole): boolean {
  return VALUES_FILE.test(role.field) || inlineValuesAround(cursor, role) !== undefined;
}

/** The field, such as `valuesInline`, whose value the cursor is in. */
export function inlineValuesAround({ node }: Cursor, role: FileRole): OutlineNode | undefined {
  if (role.field !== 'kustomization' && !isPluginFile(role)) return undefined;
  let outermost;
  for (let at = node.parent; at; at = at.parent) if (INLINE_VALUES.test(at.key ?? '')) outermost = at;
  return outermost;
}
