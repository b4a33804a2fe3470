// The folders in which kustomize looks for the charts that a file names.
import { joinPath } from '../../go/index.ts';
import { inFile, itemsOf, embeddedSource, settingOf, textOf, textsAt, type Node, type Span } from '../../yaml/index.ts';

export interface NamedChart {
  readonly field: string;
  /** Of its name. */
  readonly span: Span;
  /** From the kustomization's folder. With `repo` and `version`, old releases use the second. */
  readonly folders: readonly string[];
}

const FORMS = {
  helmCharts: ['name', 'repo', 'version'],
  helmChartInflationGenerator: ['chartName', 'chartRepoUrl', 'chartVersion'],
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
  const parents = repo?.value && version?.value ? [`${name.value}-${version.value}`, ''] : [''];
  return [
    {
      field: `${field}.${keys[0]}`,
      span: inFile({ source: embeddedSource(name), start: 0, end: name.value.length }),
      folders: parents.map((parent) => joinPath(home || 'charts', parent, name.value)),
    },
  ];
}
