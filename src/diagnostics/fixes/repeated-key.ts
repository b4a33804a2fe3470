// The repairs for a mapping that has one key twice.
import {
  columnAt,
  entriesByKey,
  insertAfter,
  itemsOf,
  placeOf,
  removeNodes,
  replaceText,
  setField,
  textAt,
  textOf,
  verbatim,
  writtenAt,
  type Entry,
  type Node,
} from '../../yaml/index.ts';
import type { Proposal } from '../finding.ts';

export function repairRepeatedKey(first: Entry, second: Entry): (Proposal | false)[] {
  const keep = (kept: Entry, dropped: Entry): Proposal => ({
    title: `Keep the one at line ${placeOf(kept.key.span!).line}`,
    edits: removeNodes(dropped.key),
    dropsInput: true,
  });
  return [startNewItem(second.key), join(first, second), keep(second, first), keep(first, second)];
}

/** Without its dash, an item of a list runs on as a part of the one before. */
function startNewItem(key: Node): Proposal | false {
  const item = writtenAt(key)?.parent;
  if (!key.span || item?.parent?.node.kind !== 'sequence' || item.node.kind !== 'mapping') return false;
  const { source, start } = key.span;
  const column = columnAt(source, start);
  const [own, ofItem] = [start, item.span.start].map((end) => textAt({ source, start: end - column, end }));
  const isFirstKeyAgain = textOf(item.node.entries[0]?.key) === textOf(key);
  return (
    isFirstKeyAgain &&
    /^ +$/.test(own!) &&
    /^ *- +$/.test(ofItem!) && {
      title: 'Start a new list item here, with `-`',
      edits: replaceText({ source, start: start - column, end: start }, ofItem!),
    }
  );
}

function join(first: Entry, second: Entry): Proposal | false {
  const items = itemsOf(second.value);
  if (items.length > 0 && itemsOf(first.value).length > 0) {
    return {
      title: 'Join the two lists',
      edits: [...insertAfter(itemsOf(first.value).at(-1), items.map(verbatim)), ...removeNodes(second.key)],
    };
  }
  const [present, added] = [entriesByKey(first.value), [...entriesByKey(second.value)]];
  return (
    present.size > 0 &&
    added.length > 0 &&
    added.every(([name]) => !present.has(name)) && {
      title: 'Join the two mappings',
      edits: [
        ...added.flatMap(([name, { value }]) => setField(first.value, name, verbatim(value))),
        ...removeNodes(second.key),
      ],
    }
  );
}
