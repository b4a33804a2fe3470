import { chartsFrom, type NamedChart } from '../../analysis/index.ts';
import type { Place } from '../../base/index.ts';
import { baseName, isInOrBelow } from '../../go/index.ts';
import { chartFolderFor, flagsOf, isCopyOf, isRelease, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';
import { placeOf } from '../../yaml/index.ts';

export interface MissingChart extends Pick<NamedChart, 'name' | 'repo' | 'version' | 'devel'> {
  /** Where the workspace's release looks for it, from the root. */
  readonly folder: string;
}

/** The chart that is named at `place`, or else the first one that the build lacks. */
export function missingChart(workspace: Workspace, place?: Place): MissingChart | undefined {
  const { release = NEWEST_RELEASE, remotes = [] } = workspace;
  const flags = flagsOf(isRelease(release) ? release : NEWEST_RELEASE);
  const paths = Object.keys(workspace.files);
  const missing = chartsFrom(workspace, workspace.dir)
    .map((chart) => ({ ...chart, folder: chartFolderFor(flags, chart.folders) }))
    .filter(({ folder }) => !paths.some((path) => path !== folder && isInOrBelow(path, folder)))
    .filter((chart) => !remotes.some((remote) => isCopyOf(remote, chart) && chart.folders.includes(remote.path)));
  const atPlace = missing.find(({ span }) => span.source.file === place?.file && placeOf(span).line === place.line);
  const chart = atPlace ?? missing[0];
  if (!chart) return undefined;
  const { name, repo, version, devel, folder } = chart;
  return { name, repo, version, devel, folder };
}

/** Paths that may hold the chart already: a copy that was fetched for another folder, or an archive with its name. */
export function copiesInWorkspace({ files, remotes = [] }: Workspace, chart: MissingChart): string[] {
  const isArchive = (name: string): boolean =>
    name.startsWith(chart.name) && /^(?:-v?\d.*)?\.(?:tgz|tar\.gz)$/.test(name.slice(chart.name.length));
  return [
    ...remotes.filter((remote) => isCopyOf(remote, chart)).map(({ path }) => path),
    ...Object.keys(files).filter((path) => isArchive(baseName(path))),
  ];
}
