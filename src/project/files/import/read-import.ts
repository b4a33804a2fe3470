import { COURSE_FOLDER, courseFilesIn, type Files } from '../../../course/index.ts';
import type { QuotedError } from '../../../diagnostics/index.ts';
import type { LocalFile } from '../../../exchange/archive/index.ts';
import { importFromGitHub, type GitHubNetwork, type PullRequestImport } from '../../../exchange/github/index.ts';
import { ImportError } from '../../../exchange/index.ts';
import type { PastedText } from '../../../exchange/report/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { proposeReading, proposeWorkspace, type ImportProposal } from './proposal.ts';

/** `name` becomes the name of the draft, and `notes` are shown above the preview. */
export type ImportSource =
  | { text: string; name?: string; notes?: string[] }
  | { workspace: Workspace; name: string; notes?: string[] }
  | { github: string }
  | { files: LocalFile[] };

interface ImportHost {
  /** Asks the `read` query. Gives `undefined` if it was cancelled. */
  readText(text: string): Promise<PastedText | undefined>;
  /** Its `signal` cancels any import, also one that needs no network. */
  network: GitHubNetwork;
  /** Gets the fraction of the local files that is read. */
  onProgress?(fraction: number): void;
}

export interface Imported {
  /** There are several if commenters in a thread show files too. */
  proposals: ImportProposal[];
  /** Set if the text quotes an error and shows no kustomization. */
  error?: QuotedError;
  /** Set if the files are those of a course. */
  course?: Files;
  /** Set for a pull request, which has no proposals. `readPullRequest` goes on with it. */
  pullRequest?: PullRequestImport;
}

/** Reads any source into proposals, and opens nothing. Throws an `ImportError` whose message names the cause. */
export async function readImport(source: ImportSource, host: ImportHost): Promise<Imported> {
  const { signal } = host.network;
  if ('workspace' in source)
    return { proposals: [proposeWorkspace(source)], course: courseFilesIn(source.workspace.files) };
  if ('text' in source) {
    signal?.throwIfAborted();
    const pasted = (await host.readText(source.text)) ?? { refusal: 'The import was cancelled.' };
    if ('refusal' in pasted) throw new ImportError(pasted.refusal);
    return { proposals: pasted.readings.map((reading) => proposeReading(reading, source)), error: pasted.error };
  }
  if ('github' in source) {
    const found = await importFromGitHub(source.github, host.network, COURSE_FOLDER);
    return 'fetchFiles' in found ? { proposals: [], pullRequest: found } : readImport(found, host);
  }
  const { readLocalFiles, withBuildForChart } = await import('../../../exchange/archive/index.ts');
  const read = await readLocalFiles(source.files, (fraction) => {
    signal?.throwIfAborted();
    host.onProgress?.(fraction);
  });
  return readImport('report' in read ? { text: read.report, name: read.name } : withBuildForChart(read), host);
}
