// Fills the user's values with the defaults of a chart and of its subcharts.
import type { HelmBehaviours } from '../behaviours.ts';
import type { Chart, Dependency } from '../chart/chart.ts';
import { encode } from '../data/bytes.ts';
import { HelmFailure } from '../failure.ts';
import { added, over, readValues, Table, type Slot } from './table.ts';

/** One use of a chart in a release. A chart with two aliases has two. */
export interface ChartUse {
  readonly chart: Chart;
  /** Its alias, if it has one. */
  readonly name: string;
  /** Where its values are, from the top. */
  readonly path: readonly string[];
  subcharts: readonly ChartUse[];
  /** Those that are turned on. */
  dependencies: readonly Dependency[];
  /** Its defaults, once `import-values` has added to them. */
  defaults?: Table;
}

export class Coalescer {
  readonly #behaviours: HelmBehaviours;
  /** If on, a null is a value like any other. If off, it removes the default. */
  readonly #keepsNulls: boolean;

  constructor(behaviours: HelmBehaviours, keepsNulls = false) {
    this.#behaviours = behaviours;
    this.#keepsNulls = keepsNulls;
  }

  /** Changes `values`, and returns it. */
  fill(use: ChartUse, values: Table): Table {
    this.#fillOwn(use, values);
    for (const subchart of use.subcharts) {
      const key = encode(subchart.name);
      const slot = values.get(key) ?? added(new Table());
      if (!(slot.data instanceof Table)) throw typeMismatch(subchart.name, slot);
      values.set(key, slot);
      this.#passGlobals(slot.data, values);
      this.fill(subchart, slot.data);
    }
    return values;
  }

  #fillOwn({ chart, path, defaults: imported, subcharts }: ChartUse, values: Table): void {
    const read = (source = chart.values) =>
      source ? readValues({ source }, { chartPath: path }, 'cannot load values.yaml', this.#behaviours) : new Table();
    const dropsNulls = this.#behaviours.dropsDefaultNulls && !this.#keepsNulls;
    for (const [key, fallback] of imported?.copy() ?? read()) {
      const given = values.get(key);
      // A null in a subchart's section is left for that subchart's own defaults.
      const keepsNulls =
        this.#keepsNulls || (given !== undefined && subcharts.some(({ name }) => encode(name) === key));
      if (dropsNulls && !keepsNulls && fallback.data instanceof Table) dropNulls(fallback.data);
      if (!given) {
        if (!dropsNulls || fallback.data !== null) values.set(key, fallback);
      } else if (given.data === null && !this.#keepsNulls) values.remove(key, over(given, fallback));
      else this.#settle(values, key, given, fallback, keepsNulls);
    }
  }

  #settle(values: Table, key: string, given: Slot, fallback: Slot, keepsNulls: boolean): void {
    values.set(key, over(given, fallback));
    if (given.data instanceof Table && fallback.data instanceof Table)
      this.fillTable(given.data, fallback.data, keepsNulls);
  }

  fillTable(values: Table, defaults: Table, keepsNulls = true): Table {
    if (values === defaults) return values;
    for (const [key, fallback] of defaults) {
      const given = values.get(key);
      const removes = !keepsNulls && !(this.#behaviours.dropsDefaultNulls && fallback.data === null);
      if (!given) values.set(key, fallback);
      else if (given.data === null && removes) values.remove(key, over(given, fallback));
      else this.#settle(values, key, given, fallback, keepsNulls);
    }
    return values;
  }

  /** The parent's globals win. Only their top two levels are copied, so deeper maps are shared with the parent. */
  #passGlobals(child: Table, parent: Table): void {
    const [own, passed] = [child, parent].map((table) => table.get('global') ?? added(new Table())) as [Slot, Slot];
    if (!(own.data instanceof Table && passed.data instanceof Table)) return;
    for (const [key, slot] of passed.data) {
      const earlier = own.data.get(key);
      const data = slot.data instanceof Table ? new Table(slot.data) : slot.data;
      if (!earlier) own.data.set(key, { data, written: slot.written });
      else if (data instanceof Table === earlier.data instanceof Table) {
        this.#settle(own.data, key, { data, written: slot.written }, earlier, true);
      }
    }
    child.set('global', { data: own.data, written: [...passed.written, ...own.written] });
  }
}

function dropNulls(table: Table): void {
  for (const [key, slot] of table) {
    if (slot.data === null) table.remove(key, slot);
    else if (slot.data instanceof Table) dropNulls(slot.data);
  }
}

function typeMismatch(name: string, { data, written }: Slot): HelmFailure {
  const type = typeof data === 'number' ? 'float64' : 'string';
  const shown = typeof data === 'boolean' ? data : typeof data === 'object' ? '%!t(<nil>)' : `%!t(${type}=${data})`;
  const problem = `type mismatch on ${name}: ${shown}`;
  return new HelmFailure(problem, { code: 'values-invalid', problem }, { span: written[0]?.node.span });
}
