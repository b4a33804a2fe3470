// The values of a release as the trace shows them. Each is worked out when it is first asked for.
import { getOrCreate } from '../../base/index.ts';
import { entryOf, nodeAt, textOf, type Node, type Span } from '../../yaml/index.ts';
import { decode, encode } from '../data/bytes.ts';
import type { ValueRecord } from '../data/origin.ts';
import type { ChartValue, ValuePath, ValueSupply } from '../types.ts';
import type { ChartUse } from './coalesce.ts';
import { added, Table, type Slot, type Written } from './table.ts';

export class SuppliedValue implements ValueRecord {
  readonly path: ValuePath;
  readonly type: ChartValue['type'];
  readonly scalar: ChartValue['scalar'];
  readonly supply: ValueSupply | undefined;
  readonly overrode: readonly ValueSupply[];
  readonly #slot: Slot | undefined;
  /** The chart whose values it is among, and the top chart. */
  readonly #charts: { readonly reader: ChartUse; readonly root: ChartUse };
  readonly #children = new Map<string | number, SuppliedValue>();

  static of(root: ChartUse, values: Table): SuppliedValue {
    return new SuppliedValue([], added(values), { reader: root, root });
  }

  private constructor(
    path: ValuePath,
    slot: Slot | undefined,
    charts: { reader: ChartUse; root: ChartUse },
    removal?: Slot,
  ) {
    const data = slot?.data;
    this.path = path;
    this.type = typeOfSlot(slot);
    this.scalar = typeof data === 'string' ? decode(data) : typeof data === 'object' ? undefined : data;
    this.#slot = slot;
    this.#charts = charts;
    const [supply, ...overrode] = distinct(
      (slot ?? removal)?.written.flatMap((written) => this.#supplies(written)) ?? [],
    );
    this.supply = supply;
    this.overrode = overrode;
  }

  /** The node that supplied it. A global or an imported value has the same one at each of its paths. */
  get node(): Node | undefined {
    return this.#slot?.written[0]?.node;
  }

  /** `key` is in bytes. `slot` stands in for what the release has there. */
  child(key: string | number, slot?: Slot): SuppliedValue {
    return getOrCreate(this.#children, key, () => {
      const data = this.#slot?.data;
      const [name, { reader, root }] = [typeof key === 'string' ? decode(key) : key, this.#charts];
      const subchart = this.path.length === reader.path.length && reader.subcharts.find((use) => use.name === name);
      const [found, removal] =
        data instanceof Table ? [data.get(String(key)), data.removed?.get(String(key))] : [itemsIn(data)[Number(key)]];
      return new SuppliedValue([...this.path, name], found ?? slot, { reader: subchart || reader, root }, removal);
    });
  }

  children(): SuppliedValue[] {
    const data = this.#slot?.data;
    return [...(data instanceof Table ? data : itemsIn(data)).keys()].map((key) => this.child(key));
  }

  at(path: ValuePath, slot?: Slot): SuppliedValue {
    const step = (value: SuppliedValue, key: string | number, at: number) =>
      value.child(typeof key === 'string' ? encode(key) : key, at === path.length - 1 ? slot : undefined);
    return path.reduce(step, this);
  }

  /** The place itself, and then the same path in each tree that the caller merged. */
  #supplies(written: Written): ValueSupply[] {
    const { chartPath, mergedFrom = [] } = written.supplier;
    const keys = keysOf(written);
    const supply = (key: Node | number | undefined, { span }: Node): ValueSupply => {
      // kustomize hands the chart's own values.yaml to Helm as if it were the user's.
      const owner = span && span.source.file === this.#charts.root.chart.values?.file ? [] : chartPath;
      const from = !owner ? 'user' : owner.length < this.#charts.reader.path.length ? 'parent' : 'chart';
      return {
        from,
        path: [...(chartPath ?? []), ...keys],
        keySpan: typeof key === 'object' ? key.span : undefined,
        span,
      };
    };
    const name = keys.at(-1);
    const merged = mergedFrom.flatMap((tree) => {
      const entry = typeof name === 'string' ? entryOf(nodeAt(tree, keys.slice(0, -1)), name) : undefined;
      return entry && !keys.some((key) => typeof key === 'number') ? supply(entry.key, entry.value) : [];
    });
    const own = supply(written.key, written.node);
    // A merged map or key may keep the span of the weaker tree, so the trees are asked first.
    if (written.node.kind === 'mapping') return [...merged, own];
    return [merged.find(({ span }) => isSameSpan(span, own.span)) ?? own, ...merged];
  }
}

const itemsIn = (data: Slot['data'] | undefined): readonly Slot[] => (Array.isArray(data) ? (data as Slot[]) : []);

function typeOfSlot(slot: Slot | undefined): ChartValue['type'] {
  if (!slot) return 'missing';
  const { data } = slot;
  if (typeof data !== 'object') return typeof data as 'string' | 'number' | 'boolean';
  return data === null ? 'null' : data instanceof Table ? 'map' : 'list';
}

function keysOf({ key, parent }: Written): (string | number)[] {
  return parent ? [...keysOf(parent), typeof key === 'number' ? key : textOf(key)] : [];
}

function isSameSpan(left: Span | undefined, right: Span | undefined): boolean {
  return left?.start === right?.start && left?.source.file === right?.source.file;
}

function distinct(supplies: readonly ValueSupply[]): ValueSupply[] {
  return supplies.filter(({ span }, at) => supplies.findIndex((other) => isSameSpan(other.span, span)) === at);
}
