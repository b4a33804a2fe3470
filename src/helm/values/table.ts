// Values while they are merged. Each knows where it was written, and what it won over.
import { LIMITS, memoize } from '../../base/index.ts';
import { documentRanges, nodeAsJson, parseDocument, textOf, type Node, type Source } from '../../yaml/index.ts';
import type { HelmBehaviours } from '../behaviours.ts';
import { decoding, DecodeError, expectKind } from '../chart/fields.ts';
import { encode } from '../data/bytes.ts';
import { ANY_MAP } from '../data/value.ts';
import { HelmFailure } from '../failure.ts';
import { scalarValue } from '../functions/formats/read.ts';
import type { ValuesInput } from '../types.ts';

/** A file of values, or the caller's tree. */
export interface Supplier {
  /** The path of the chart whose `values.yaml` it is. Undefined for the user's values. */
  readonly chartPath: readonly string[] | undefined;
  readonly mergedFrom?: readonly Node[] | undefined;
}

export interface Written {
  readonly supplier: Supplier;
  readonly node: Node;
  /** Its key, or its position in a list. The root has neither this nor a parent. */
  readonly key: Node | number | undefined;
  readonly parent: Written | undefined;
}

export interface Slot {
  readonly data: Table | readonly Slot[] | string | number | boolean | null;
  /** Strongest first, so the first supplied the value. Empty for a map that Helm adds. */
  readonly written: readonly Written[];
}

/** Helm changes its maps in place and shares some between charts, and so do we. Keys are bytes. */
export class Table extends Map<string, Slot> {
  /** The nulls that removed a key. */
  removed: Map<string, Slot> | undefined;

  remove(key: string, slot: Slot): void {
    this.delete(key);
    (this.removed ??= new Map()).set(key, slot);
  }

  tableAt(key: string): Table | undefined {
    const data = this.get(key)?.data;
    return data instanceof Table ? data : undefined;
  }

  /** `path` has dots between its keys. */
  slotAt(path: string): Slot | undefined {
    const keys = path.split('.');
    return keys
      .slice(0, -1)
      .reduce<Table | undefined>((table, key) => table?.tableAt(key), this)
      ?.get(keys.at(-1) ?? '');
  }

  copy(): Table {
    const copy = new Table();
    for (const [key, slot] of this) copy.set(key, copySlot(slot));
    return copy;
  }
}

function copySlot(slot: Slot): Slot {
  const { data, written } = slot;
  if (typeof data !== 'object' || data === null) return slot;
  return { data: data instanceof Table ? data.copy() : data.map(copySlot), written };
}

export const added = (data: Table): Slot => ({ data, written: [] });

export function over(winner: Slot, loser: Slot): Slot {
  return { data: winner.data, written: [...winner.written, ...loser.written] };
}

function slotOf(written: Written): Slot {
  const { node, supplier } = written;
  const child = (key: Node | number, item: Node) => slotOf({ supplier, node: item, key, parent: written });
  if (node.kind === 'scalar') return { data: scalarValue(node), written: [written] };
  if (node.kind === 'sequence') return { data: node.items.map((item, at) => child(at, item)), written: [written] };
  const table = new Table();
  for (const { key, value } of node.entries) table.set(encode(textOf(key)), child(key, value));
  return { data: table, written: [written] };
}

/** How files and documents are merged: the later wins, and a null is a value like any other. */
export function layOver(table: Table, later: Table): Table {
  for (const [key, slot] of later) {
    const earlier = table.get(key);
    const data =
      slot.data instanceof Table && earlier?.data instanceof Table ? layOver(earlier.data, slot.data) : slot.data;
    table.set(key, earlier ? over({ data, written: slot.written }, earlier) : slot);
  }
  return table;
}

const parser = (split: (text: string) => readonly { start: number; end: number }[]) =>
  memoize((source: Source) =>
    split(source.text).flatMap(({ start, end }) => {
      const { root } = parseDocument({ source, start, end }, 'v2', { remaining: LIMITS.copiedNodes });
      return root ? nodeAsJson(root) : [];
    }),
  );

const firstDocumentOf = parser(({ length }) => [{ start: 0, end: length }]);
const allDocumentsOf = parser((text) => documentRanges(text));
const jsonOf = memoize(nodeAsJson);

/** A new table each time. `context` is what Helm says before a problem. */
export function readValues(input: ValuesInput, supplier: Supplier, context: string, behaviours: HelmBehaviours): Table {
  const { mergesValuesDocuments } = behaviours;
  try {
    const documentsOf = mergesValuesDocuments ? allDocumentsOf : firstDocumentOf;
    const roots = decoding(() => ('node' in input ? [jsonOf(input.node)] : documentsOf(input.source)));
    const tables = roots.map((node) => {
      expectKind(node, 'mapping', `value of type ${ANY_MAP}`);
      return slotOf({ supplier, node, key: undefined, parent: undefined }).data;
    });
    const [first = new Table(), ...later] = tables.filter((table) => table instanceof Table);
    return later.reduce(layOver, first);
  } catch (thrown) {
    if (!(thrown instanceof DecodeError)) throw thrown;
    const problem = (mergesValuesDocuments ? 'cannot unmarshal yaml document: ' : '') + thrown.message;
    throw new HelmFailure(
      `${context}: ${problem}`,
      { code: 'values-invalid', problem: thrown.message },
      { span: thrown.span },
    );
  }
}
