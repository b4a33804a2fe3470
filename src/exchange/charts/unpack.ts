// Takes the chart out of an archive or a folder, and checks that it is the one that the build names.
import { kustomizationFolders } from '../../analysis/index.ts';
import { bytesOf, listed, quoted } from '../../base/index.ts';
import { baseName, folderOf, isInOrBelow } from '../../go/index.ts';
import { isCompatible } from '../../helm/index.ts';
import { fileAt, filesIn, type Workspace } from '../../model/index.ts';
import { field, looseDocuments, sourceOf, textOf } from '../../yaml/index.ts';
import { readLocalFiles, type LocalFile } from '../archive/local-files.ts';
import { ImportError } from '../import-error.ts';
import type { MissingChart } from './missing-chart.ts';

export interface UnpackedChart {
  /** From the chart's folder. */
  readonly files: Workspace['files'];
  /** As its `Chart.yaml` gives it. */
  readonly version: string;
}

/** The files are a report or have a kustomization, so they are something to import. */
export class NotAChart extends ImportError {}

/** Throws an `ImportError` that names the cause. */
export async function readChart(
  picked: LocalFile[],
  wanted: MissingChart,
  signal?: AbortSignal,
): Promise<UnpackedChart> {
  const read = await readLocalFiles(picked, () => signal?.throwIfAborted());
  if ('report' in read) throw new NotAChart(`${quoted(read.name)} is not a chart. Choose a \`.tgz\` file or a folder.`);
  return chartAmong(read.workspace.files, wanted);
}

export function readArchive(bytes: Uint8Array, wanted: MissingChart, signal?: AbortSignal): Promise<UnpackedChart> {
  return readChart([{ path: `${baseName(wanted.name)}.tgz`, blob: new Blob([bytes as BlobPart]) }], wanted, signal);
}

/** `path` is an archive or a folder. */
export async function chartInWorkspace(
  { files }: Workspace,
  path: string,
  wanted: MissingChart,
): Promise<UnpackedChart> {
  const archive = fileAt({ files }, path);
  return archive === undefined ? chartAmong(filesIn(files, path), wanted) : readArchive(bytesOf(archive), wanted);
}

/** The files may be the chart's own, or those of a folder around it. */
function chartAmong(files: Workspace['files'], wanted: MissingChart): UnpackedChart {
  const charts = outerCharts(files);
  const named = charts.filter(({ name, folder }) => name === wanted.name || baseName(folder) === wanted.name);
  // With no `repo`, `name` is only the name of a folder, so any one chart can be meant.
  const candidates = named.length === 0 && charts.length === 1 && !wanted.repo ? charts : named;
  const chart = candidates.find(({ version }) => isWantedVersion(version, wanted));
  if (chart) return { files: filesIn(files, chart.folder), version: chart.version };
  if (candidates[0]) {
    throw new ImportError(
      `This is version ${quoted(candidates[0].version)} of the chart, and the kustomization asks for ${quoted(wanted.version)}. Get that one, or change \`version\`.`,
    );
  }
  const Refusal = kustomizationFolders({ files }).length > 0 ? NotAChart : ImportError;
  if (charts.length === 0) throw new Refusal('These files are not a chart: there is no `Chart.yaml` among them.');
  const names = listed(
    charts.map(({ name }) => quoted(name)),
    3,
  );
  throw new Refusal(`These files hold ${names}, and the kustomization asks for ${quoted(wanted.name)}.`);
}

/** With no `repo`, kustomize ignores `version`. */
function isWantedVersion(version: string, wanted: MissingChart): boolean {
  return !wanted.repo || !wanted.version || version === wanted.version || isCompatible(wanted.version, version);
}

/** Without their subcharts. */
function outerCharts(files: Workspace['files']): { folder: string; name: string; version: string }[] {
  const paths = Object.keys(files).filter((path) => baseName(path) === 'Chart.yaml');
  return paths
    .filter((path) => !paths.some((other) => other !== path && isInOrBelow(path, folderOf(other))))
    .map((path) => {
      const [root] = looseDocuments(sourceOf(path, files[path]!), 1);
      return { folder: folderOf(path), name: textOf(field(root, 'name')), version: textOf(field(root, 'version')) };
    });
}
