// Decides which subcharts take part in a release, under which names, and which of their values they hand up.
import type { Span } from '../../yaml/index.ts';
import type { HelmBehaviours } from '../behaviours.ts';
import type { Chart, Dependency } from '../chart/chart.ts';
import { encode } from '../data/bytes.ts';
import { HelmFailure } from '../failure.ts';
import { isCompatible } from '../functions/semver.ts';
import { Coalescer, type ChartUse } from './coalesce.ts';
import { added, Table, type Slot } from './table.ts';

/** A value that a dependency's `condition` or `tags` names. */
export interface Switch {
  readonly path: readonly string[];
  readonly slot: Slot | undefined;
  readonly span: Span | undefined;
}

export interface Release {
  readonly root: ChartUse;
  readonly values: Table;
  readonly switches: readonly Switch[];
  readonly turnedOff: readonly { readonly use: ChartUse; readonly by: Switch }[];
}

export function resolveRelease(chart: Chart, userValues: Table, behaviours: HelmBehaviours): Release {
  checkPresent(chart, behaviours);
  const root = chartUse(chart, chart.metadata.name, []);
  const coalescer = new Coalescer(behaviours);
  const switches: Switch[] = [];
  const turnedOff: { use: ChartUse; by: Switch }[] = [];

  const select = (use: ChartUse, given: Table): void => {
    if (!use.chart.metadata.listsDependencies) return;
    use.subcharts = withAliases(use);
    // Only a condition or a tag needs the values this early.
    const values = hasSwitches(use) ? coalescer.fill(use, given.copy()) : given;
    for (const dependency of use.dependencies) {
      const named = switchesOf(dependency, use.path, values);
      switches.push(...named.conditions, ...named.tags);
      const by = decidingSwitch(named);
      if (by?.slot?.data !== false) continue;
      const isOff = ({ name }: ChartUse) => name === (dependency.alias || dependency.name);
      turnedOff.push(...use.subcharts.filter(isOff).map((off) => ({ use: off, by })));
      use.subcharts = use.subcharts.filter((subchart) => !isOff(subchart));
      use.dependencies = use.dependencies.filter((other) => other !== dependency);
    }
    for (const subchart of use.subcharts) select(subchart, values);
  };

  select(root, userValues);
  importValues(root, new Coalescer(behaviours, true), behaviours.aliasesShareImports ? new Set() : undefined);
  return { root, values: coalescer.fill(root, userValues), switches, turnedOff };
}

function hasSwitches({ dependencies, subcharts }: ChartUse): boolean {
  return dependencies.some(({ condition, tags }) => condition !== '' || tags.length > 0) || subcharts.some(hasSwitches);
}

function checkPresent({ metadata, subcharts }: Chart, { missingDependencyAdvice }: HelmBehaviours): void {
  const missing = metadata.dependencies.filter(({ name }) => !subcharts.some((chart) => chart.metadata.name === name));
  if (missing.length === 0) return;
  const names = missing.map(({ name }) => name);
  throw new HelmFailure(
    `${missingDependencyAdvice}: found in Chart.yaml, but missing in charts/ directory: ${names.join(', ')}`,
    { code: 'dependency-missing', names },
    { span: missing[0]?.spanOf('name') },
  );
}

function chartUse(chart: Chart, name: string, path: readonly string[]): ChartUse {
  const subcharts = chart.subcharts.map((inner) =>
    chartUse(inner, inner.metadata.name, [...path, inner.metadata.name]),
  );
  return { chart, name, path, subcharts, dependencies: chart.metadata.dependencies };
}

/** A subchart that no dependency fits, by name and version, takes part under its own name. */
function withAliases({ subcharts, dependencies, path }: ChartUse): ChartUse[] {
  const fits = ({ chart: { metadata } }: ChartUse, { name, version }: Dependency) =>
    metadata.name === name && isCompatible(version, metadata.version);
  const listed = dependencies.flatMap((dependency) => {
    const found = subcharts.find((subchart) => fits(subchart, dependency));
    const name = dependency.alias || dependency.name;
    return found ? chartUse(found.chart, name, [...path, name]) : [];
  });
  return [...subcharts.filter((subchart) => !dependencies.some((dependency) => fits(subchart, dependency))), ...listed];
}

function switchesOf({ condition, tags, spanOf }: Dependency, prefix: readonly string[], values: Table) {
  const conditions = condition
    .trim()
    .split(',')
    .filter(Boolean)
    .map((written): Switch => {
      const path = [...prefix, ...written.split('.')];
      return { path, slot: values.slotAt(encode(path.join('.'))), span: spanOf('condition') };
    });
  const slotOfTag = (tag: string) => values.tableAt('tags')?.get(encode(tag));
  return {
    conditions,
    tags: tags.map((tag): Switch => ({ path: ['tags', tag], slot: slotOfTag(tag), span: spanOf('tags') })),
  };
}

/** The first condition that is a boolean decides. Without one, any tag that is true beats those that are false. */
function decidingSwitch({ conditions, tags }: { conditions: Switch[]; tags: Switch[] }): Switch | undefined {
  const isSet = ({ slot }: Switch) => typeof slot?.data === 'boolean';
  return conditions.find(isSet) ?? tags.find(({ slot }) => slot?.data === true) ?? tags.find(isSet);
}

/** The parent's own defaults win over what it imports, and an earlier import wins over a later one. */
function importValues(use: ChartUse, merger: Coalescer, spent?: Set<Dependency>): void {
  for (const subchart of use.subcharts) importValues(subchart, merger, spent);
  if (use.dependencies.length === 0) return;
  const defaults = merger.fill(use, new Table());
  const imported = new Table();
  for (const dependency of use.dependencies) {
    if (spent?.has(dependency)) continue;
    spent?.add(dependency);
    const { name, alias, imports } = dependency;
    for (const { child, parent } of imports) {
      const slot = defaults.slotAt(encode(`${alias || name}.${child}`));
      if (!(slot?.data instanceof Table)) continue;
      const keys = parent === '.' ? [] : encode(parent).split('.');
      const nested = keys.reduceRight((inner, key) => added(new Table([[key, inner]])), slot);
      merger.fillTable(imported, nested.data as Table);
    }
  }
  use.defaults = merger.fillTable(defaults.copy(), imported);
}
