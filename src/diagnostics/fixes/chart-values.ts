// Edits of what a chart is given. They change values or the kustomization, and never the chart.
import { documentsIn, formatPath, type ChartStep, type Edit } from '../../analysis/index.ts';
import { quoted } from '../../base/index.ts';
import { ancestorsOf, isInOrBelow, pathIn } from '../../go/index.ts';
import type { BuiltInRead, ChartValue, ValuePath, ValueSupply } from '../../helm/index.ts';
import { fileAt, type Workspace } from '../../model/index.ts';
import {
  field,
  nodeAt,
  replaceValue,
  setField,
  settingOf,
  writtenAt,
  type Node,
  type YamlValue,
} from '../../yaml/index.ts';
import type { Proposal } from '../finding.ts';

/** Such as "`image.tag`". */
export function valuePathName(path: ValuePath): string {
  return quoted(formatPath(path));
}

/** The entry of `helmCharts` as the user wrote it. */
export function chartEntry({ step }: ChartStep): Node | undefined {
  return writtenAt(step.node)?.node;
}

/** kustomize hands Helm the chart's own values as if they were the user's, so we go by the file. */
export function isUsersOwn(use: ChartStep, supply: ValueSupply | undefined): boolean {
  const file = (supply?.keySpan ?? supply?.span)?.source.file;
  return supply?.from === 'user' && file !== undefined && file !== defaultsFileOf(use);
}

/** The path of the chart's own values. */
export function defaultsFileOf({ chart }: ChartStep): string {
  return pathIn(chart.folder, 'values.yaml');
}

/** The user's values as they wrote them: inline, and each file that is not the chart's own. */
export function usersValues(workspace: Workspace, use: ChartStep): Node[] {
  const files = use.chart.valuesFiles.filter(({ file }) => file !== defaultsFileOf(use));
  return [
    settingOf(chartEntry(use), 'valuesInline')?.value ?? [],
    ...files.map(({ file }) => documentsIn(workspace, file).slice(0, 1)),
  ].flat();
}

/** Sets a value where the user gives it already. A new one goes into their values file, or else `valuesInline`. */
function setChartValue(
  workspace: Workspace,
  use: ChartStep,
  { path, supply }: Pick<ChartValue, 'path' | 'supply'>,
  value: YamlValue,
): Edit[] {
  const own = isUsersOwn(use, supply) && writtenAt({ span: supply?.span })?.node;
  if (own) return replaceValue(own, value);
  const { inline, valuesFiles, folder } = use.chart;
  const file = valuesFiles.findLast((source) => !source.file.startsWith(`${folder}/`))?.file;
  const isStrongest = !inline || use.chart.config.additionalValuesFiles.length > 0;
  const [document] = file !== undefined && isStrongest ? documentsIn(workspace, file) : [];
  if (document?.kind === 'mapping') return putAt(document, path, value);
  const entry = chartEntry(use);
  const given = settingOf(entry, 'valuesInline');
  return putAt(entry, [given?.key.kind === 'scalar' ? given.key.value : 'valuesInline', ...path], value);
}

export function proposeValue(
  workspace: Workspace,
  use: ChartStep,
  target: Pick<ChartValue, 'path' | 'supply'>,
  value: YamlValue,
): Proposal {
  const shown = typeof value === 'boolean' || value === null ? ` to \`${value}\`` : '';
  return {
    title: `Set the chart's value ${valuePathName(target.path)}${shown}`,
    edits: setChartValue(workspace, use, target, value),
  };
}

/** Helm replaces a list whole, so nothing can be put into one that the user does not have. */
export function putAt(root: Node | undefined, path: ValuePath, value: YamlValue): Edit[] {
  const existing = nodeAt(root, path);
  if (existing) return replaceValue(existing, value);
  const depth = path.findLastIndex((_, at) => nodeAt(root, path.slice(0, at))?.kind === 'mapping');
  const [key, ...rest] = path.slice(depth);
  if (depth < 0 || typeof key !== 'string' || rest.some((each) => typeof each !== 'string')) return [];
  const holder = nodeAt(root, path.slice(0, depth));
  const nested = nestedUnder(rest, value);
  return field(holder, key) ? replaceValue(field(holder, key), nested) : setField(holder, key, nested);
}

export function nestedUnder(keys: ValuePath, value: YamlValue): YamlValue {
  return keys.reduceRight<YamlValue>((inner, key) => ({ [key]: inner }), value);
}

/** With `replace`, kustomize does not merge. Helm still lays the values over the chart's defaults. */
export function skipMerge(entry: Node | undefined): Proposal | false {
  return (
    !settingOf(entry, 'valuesFile') && {
      title: 'Set `valuesMerge: replace`, which leaves the merge to Helm',
      edits: setField(entry, 'valuesMerge', 'replace'),
    }
  );
}

/** The arguments of `.Capabilities.APIVersions.Has`. */
export function apisAskedFor(builtIns: readonly BuiltInRead[]): string[] {
  return builtIns.flatMap(({ name, argument }) => (name.startsWith('Capabilities.APIVersions') && argument) || []);
}

/** The next pull of a chart would undo such an edit. A kustomization that lies inside a chart is the user's own. */
export function editsChart(workspace: Workspace, edits: readonly Edit[]): boolean {
  const paths = edits.flatMap((edit) =>
    edit.kind === 'text'
      ? edit.span.source.file
      : edit.kind === 'file'
        ? edit.path
        : edit.kind === 'move'
          ? edit.from
          : [],
  );
  const isChart = (folder: string): boolean =>
    fileAt(workspace, `${folder}/Chart.yaml`) !== undefined && !isInOrBelow(pathIn(workspace.dir), folder);
  return paths.some((path) => ancestorsOf(path).some(isChart));
}
