// Where charts lie in a workspace, and which of their files are templates.
import { joinPath } from '../go/index.ts';
import type { ReleaseFlags } from './release-flags.ts';
import type { Remote } from './workspace.ts';

/** How an entry of `helmCharts` names its chart. `repo` and `version` may be empty. */
export interface ChartName {
  readonly name: string;
  readonly repo: string;
  readonly version: string;
}

/** Where kustomize looks for a chart. If there are two, old releases use the second. */
export function foldersOfChart({ name, repo, version }: ChartName, chartHome: string): string[] {
  const parents = repo && version ? [`${name}-${version}`, ''] : [''];
  return parents.map((parent) => joinPath(chartHome || 'charts', parent, name));
}

/** The one of `foldersOfChart` that a release uses. */
export function chartFolderFor(flags: ReleaseFlags, folders: readonly string[]): string {
  return folders.at(flags['helm-versioned-folder'] ? 0 : -1)!;
}

/** The record of a chart that was pulled into the folder `path`. */
export function chartRemote({ name, repo, version }: ChartName, path: string): Remote {
  return { url: `${repo.replace(/\/+$/, '')}/${name}`, path, chart: { version } };
}

export function isCopyOf(remote: Remote, chart: ChartName): boolean {
  return remote.url === chartRemote(chart, '').url && remote.chart?.version === chart.version;
}

/** Finds each `{{ }}`, for code that reads a template without the renderer. */
export const TEMPLATE_ACTION = /\{\{(?:-? ?\/\*[^]*?\*\/ ?-?|(?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^])*?)\}\}/g;

/** Whether a file is below the folder `templates` of a chart. */
export function isChartTemplate(path: string, hasFile: (path: string) => boolean): boolean {
  return [...path.matchAll(/(?<=^|\/)templates\//g)].some(({ index }) => hasFile(`${path.slice(0, index)}Chart.yaml`));
}
