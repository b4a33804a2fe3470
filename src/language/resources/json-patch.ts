// The operations of a JSON patch, and their paths.
import { escapePointerPart, partsOfPointer } from '../../base/index.ts';
import { ITEM } from '../../yaml/index.ts';
import type { Suggestion } from '../completion/suggestion.ts';
import { fieldAt, type KnownField } from './known-fields.ts';

export const OPERATION_HELP = new Map([
  ['op', 'What to do: `add`, `remove`, `replace`, `move`, `copy` or `test`.'],
  ['path', 'The field to act on, such as `/spec/replicas`. In a key, write `/` as `~1` and `~` as `~0`.'],
  ['value', 'For `add`, `replace` and `test`. It is taken whole: a JSON patch merges nothing.'],
  ['from', 'For `move` and `copy`: the path to take the value from.'],
]);

/** The keys of a path such as `/spec/ports/0`, with `ITEM` for each position in a list. */
export function keysOfPointer(root: KnownField, pointer: string): string[] {
  const keys: string[] = [];
  for (const part of partsOfPointer(pointer)) {
    const isItem = /^\d+$/.test(part) && fieldAt(root, keys)?.shape === 'list';
    keys.push(isItem ? ITEM : part);
  }
  return keys;
}

/** The next part of a path, of which `before` and `after` stand on either side of the cursor. */
export function completePointer(
  root: KnownField,
  { before, after }: { before: string; after: string },
  canAppend: boolean,
  helpFor: (known: KnownField) => string | undefined,
): Suggestion[] {
  const slash = before.lastIndexOf('/');
  const parent = fieldAt(root, keysOfPointer(root, before.slice(0, Math.max(0, slash))));
  const part = { kind: 'key', replaces: before.length - slash - 1, replacesAfter: after.search(/\/|$/) } as const;
  if (parent?.shape === 'list') {
    const end = canAppend ? [{ ...part, label: '-', detail: 'after the last item' }] : [];
    return [{ ...part, label: '0', detail: 'the first item' }, ...end];
  }
  return [...(parent?.fields() ?? [])].map(([name, known]) => ({
    ...part,
    label: (slash < 0 ? '/' : '') + escapePointerPart(name),
    detail: known.typeName,
    help: helpFor(known),
  }));
}
