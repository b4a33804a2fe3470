// Gets a missing chart. The progress and the failure are those of remotes, since one fetch runs at a time.
import { create } from 'zustand';
import { counted, quoted } from '../../../base/index.ts';
import {
  archiveInRepository,
  chartInWorkspace,
  downloadArchive,
  fetchableUrl,
  NotAChart,
  readArchive,
  readChart,
  type ChartArchive,
  type MissingChart,
  type UnpackedChart,
} from '../../../exchange/charts/index.ts';
import { addChart } from '../../../project/files/index.ts';
import { listLocalFiles } from '../../local-files.ts';
import { browserNetwork } from '../../network.ts';
import { undo } from '../../state/file-actions.ts';
import { notify } from '../../state/notices.ts';
import { currentProject } from '../../state/workspace.ts';
import { keepFocus, run } from '../remotes/store.ts';

/** Set when a repository keeps its archive on another host than the one that the user agreed to. */
export const useArchiveElsewhere = create<{ found?: { key: string; archive: ChartArchive } }>(() => ({}));

/** What a failure or an archive was found for. */
export const keyOf = (chart: MissingChart): string => JSON.stringify(chart);

/** Asks only the host of `known`, or without that, the host of the repository. */
export function fetchChart(chart: MissingChart, known?: ChartArchive): Promise<void> {
  const host = fetchableUrl(known?.url ?? chart.repo)?.host;
  return run(keyOf(chart), `Asking ${host}…`, async ({ signal }) => {
    const network = browserNetwork(signal);
    const archive = known ?? (await archiveInRepository(chart, network));
    if (fetchableUrl(archive.url)?.host === host)
      add(chart, await readArchive(await downloadArchive(archive, network), chart, signal), signal);
    else useArchiveElsewhere.setState({ found: { key: keyOf(chart), archive } });
  });
}

/** `decline` is called in place of a failure, if the files are something to import. */
export function supplyChart(
  chart: MissingChart,
  items: (File | FileSystemEntry)[],
  decline?: () => void,
): Promise<void> {
  return run(keyOf(chart), 'Reading the files…', async ({ signal }) => {
    try {
      add(chart, await readChart(await listLocalFiles(items, signal), chart, signal), signal);
    } catch (error) {
      if (!decline || !(error instanceof NotAChart)) throw error;
      decline();
    }
  });
}

export function copyChart(chart: MissingChart, path: string): Promise<void> {
  return run(keyOf(chart), 'Reading the files…', async ({ signal }) =>
    add(chart, await chartInWorkspace(currentProject().state.workspace, path, chart), signal),
  );
}

function add(wanted: MissingChart, chart: UnpackedChart, signal: AbortSignal): void {
  signal.throwIfAborted();
  const { fileCount, isReadOnly } = addChart(currentProject(), wanted, chart);
  const files = counted(fileCount, isReadOnly ? 'read-only file' : 'file');
  notify({
    text: `Added ${quoted(`${wanted.name} ${chart.version}`.trim())}: ${files} in ${quoted(wanted.folder)}.`,
    action: { label: 'Undo', run: undo },
  });
  keepFocus();
}
