import type { RepositoryDiff } from '../../../project/builds/index.ts';
import { readImport, readPullRequest, type Imported, type ImportedPullRequest } from '../../../project/files/index.ts';
import { ImportClient } from '../../../worker/index.ts';
import { listLocalFiles } from '../../local-files.ts';
import { browserNetwork } from '../../network.ts';
import type { DialogSource } from './store.ts';

export type ReadSource = Imported | ImportedPullRequest<RepositoryDiff>;

export const importClient = new ImportClient();

/** Runs an import with the browser's files, its network and a Worker. */
export async function readSource(
  source: DialogSource,
  signal: AbortSignal,
  onProgress: (fraction: number, text?: string) => void,
): Promise<ReadSource> {
  const listed = 'local' in source ? { files: await listLocalFiles(source.local, signal) } : source;
  const network = browserNetwork(signal, onProgress);
  const imported = await readImport(listed, { readText: (text) => importClient.read(text), network, onProgress });
  return imported.pullRequest ? readPullRequest(imported.pullRequest, importClient) : imported;
}
