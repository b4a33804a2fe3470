import { account, lines, list, type DiagnosticPage } from '../../page.ts';

const K = 'kustomization.yaml';
const VALUES = 'charts/queue/values.yaml';
const options = { helm: '4.2.0' } as const;

function chart(...settings: string[]): DiagnosticPage['files'] {
  return {
    [K]: entry(...settings),
    'charts/queue/Chart.yaml': lines('apiVersion: v2', 'name: queue', 'version: 1.0.0'),
    [VALUES]: lines('name: queue'),
    'charts/queue/templates/account.yaml': account('{{ required "give a name" .Values.name }}'),
  };
}

function entry(...settings: string[]): string {
  return lines(list('helmCharts', 'name: queue'), ...settings.map((setting) => `  ${setting}`));
}

export const CHART_PAGES = {
  'helm-disabled': {
    summary: 'A kustomization has `helmCharts`, and the build was started without `--enable-helm`.',
    files: chart(),
  },
  'unknown-helm': {
    summary: 'A link or a call names a version of Helm that the playground does not have.',
    files: chart(),
    options: { helm: '2.17.0' as string as '4.2.0' },
  },
  'helm-too-new': {
    summary: 'This release of kustomize is older than Helm 4, and calls it with a flag that Helm 4 does not have.',
    files: chart(),
    options: { ...options, release: '5.7.1' },
  },
  'bad-chart-entry': {
    summary: 'An entry of `helmCharts` has no name, a name that is a path, or an unknown `valuesMerge`.',
    files: chart('valuesMerge: deep'),
    options,
  },
  'chart-missing': {
    summary: 'The folder of a chart is not where kustomize looks for it, and the entry has no `repo` to pull it from.',
    files: { ...chart(), [K]: lines(entry(), 'helmGlobals:', '  chartHome: helm') },
    options,
    repair: { [K]: entry() },
  },
  'chart-not-fetched': {
    summary: 'A chart has a `repo`, and its files are not in the workspace. A build never uses the network by itself.',
    files: { [K]: entry('repo: https://example.com/charts') },
    options,
    repair: chart('repo: https://example.com/charts'),
  },
  'values-not-merged': {
    summary: 'kustomize merges `valuesInline` with the values file before it calls Helm, and that merge fails.',
    files: { ...chart('valuesInline: {name: jobs}'), [VALUES]: lines('# No defaults.') },
    options,
    repair: { [VALUES]: lines('{}') },
  },
  'helm-failed': {
    summary: 'Helm refuses the chart or its values, or a template fails.',
    files: { ...chart(), [VALUES]: lines('name: ""') },
    options,
    repair: { [K]: entry('valuesInline: {name: jobs}') },
  },
} satisfies Record<string, DiagnosticPage>;
