// The folders in which kustomize looks for the charts that a file names.
import { foldersOfChart, type ChartName } from '../../model/index.ts';
import { inFile, itemsOf, embeddedSource, settingOf, textOf, textsAt, type Node, type Span } from '../../yaml/index.ts';

export interface NamedChart extends ChartName {
  readonly field: string;
  /** Of its name. */
  readonly span: Span;
  /** From the kustomization's folder. With `repo` and `version`, old releases use the second. */
  readonly folders: readonly string[];
  /** From the same folder. */
  readonly valuesFiles: readonly string[];
  /** Whether a pre-release may be pulled when no version is given. */
  readonly devel: boolean;
}

const FORMS = {
  helmCharts: ['name', 'repo', 'version', 'valuesFile', 'additionalValuesFiles'],
  helmChartInflationGenerator: ['chartName', 'chartRepoUrl', 'chartVersion', 'values'],
} as const;

export function chartsOfKustomization(root: Node): NamedChart[] {
  const homes = settingOf(root, 'helmGlobals')
    ? textsAt(root, ['helmGlobals', 'chartHome'])
    : textsAt(root, ['helmChartInflationGenerator', 'chartHome']);
  return Object.entries(FORMS).flatMap(([field, keys]) => {
    const list = settingOf(root, field)?.value;
    const entries = list?.kind === 'mapping' ? [list] : itemsOf(list);
    return entries.flatMap((entry) => chartIn(entry, field, keys, textOf(homes.at(-1))));
  });
}

export function chartOfPlugin(config: Node): NamedChart[] {
  return chartIn(config, 'HelmChartInflationGenerator', FORMS.helmCharts, textOf(textsAt(config, ['chartHome'])[0]));
}

function chartIn(entry: Node, field: string, keys: readonly string[], home: string): NamedChart[] {
  const [name, repo, version] = keys.map((key) => textsAt(entry, [key])[0]);
  if (!name?.value) return [];
  const chart = { name: name.value, repo: textOf(repo), version: textOf(version) };
  return [
    {
      ...chart,
      field: `${field}.${keys[0]}`,
      span: inFile({ source: embeddedSource(name), start: 0, end: name.value.length }),
      folders: foldersOfChart(chart, home),
      valuesFiles: keys.slice(3).flatMap((key) => textsAt(entry, [key]).map(textOf)),
      devel: /^(?:true|yes|on|y)$/i.test(textOf(textsAt(entry, ['devel'])[0])),
    },
  ];
}
