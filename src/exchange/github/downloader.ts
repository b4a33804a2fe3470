import { allCharts, allReferences } from '../../analysis/index.ts';
import { getOrCreate, LIMITS, quoted } from '../../base/index.ts';
import { joinPath } from '../../go/index.ts';
import { KUSTOMIZATION_FILE_NAMES, type Workspace } from '../../model/index.ts';
import { FileCollector, limitError } from '../archive/collector.ts';
import { ImportError } from '../import-error.ts';
import type { PageAddress } from './address.ts';
import { GitHubClient, type GitHubNetwork, type GitTreeEntry, type RepositoryLocation } from './client.ts';
import { CommitFiles } from './snapshot.ts';

export type FolderContents = Pick<Workspace, 'files' | 'folders'>;

const AT_ONCE = 6;

/** Downloads what builds refer to, and no more. */
export class Downloader {
  readonly client: GitHubClient;
  readonly #onProgress: GitHubNetwork['onProgress'];
  readonly #filesByCommit = new Map<string, CommitFiles>();
  #done = 0;
  #total = 0;

  constructor(network: GitHubNetwork) {
    this.client = new GitHubClient(network);
    this.#onProgress = network.onProgress;
  }

  commitFiles(repo: string, commit: string): CommitFiles {
    return getOrCreate(this.#filesByCommit, `${repo} ${commit}`, () => new CommitFiles(this.client, repo, commit));
  }

  /** The first reading of a page's address whose path exists, or else the first whose ref does. */
  async locate(address: PageAddress): Promise<RepositoryLocation> {
    const { kind, repo } = address;
    let first: RepositoryLocation | undefined;
    for await (const location of this.client.locations(address)) {
      const { commit, path } = location;
      // For a raw file, nothing else needs the listing, which costs an API call.
      const exists =
        kind === 'raw' ? this.client.hasFile(repo, commit, path) : this.commitFiles(repo, commit).find(path);
      if (await exists) return location;
      first ??= location;
    }
    return first!;
  }

  get notes(): string[] {
    return [...this.#filesByCommit.values()].flatMap(({ notes }) => [...notes]);
  }

  /** The files at `paths`, the kustomizations of the folders there, and all that those name. `held` is not fetched. */
  async withReferences(
    commitFiles: CommitFiles,
    paths: string[],
    held: Workspace['files'] = {},
  ): Promise<FolderContents> {
    const collector = new FileCollector();
    const seen = new Set<string>();
    for (let wanted = paths; wanted.length > 0;) {
      const files = new Map<string, GitTreeEntry>();
      const waiting = [...wanted];
      for (const path of waiting) {
        if (seen.has(path)) continue;
        seen.add(path);
        const entry = await commitFiles.find(path);
        const content = Object.hasOwn(held, path) ? held[path] : undefined;
        if (content !== undefined) collector.add(path, content);
        else if (entry?.type === 'blob') files.set(path, entry);
        else if (entry) {
          if (path !== '.') collector.addFolder(path);
          waiting.push(...KUSTOMIZATION_FILE_NAMES.map((name) => joinPath(path, name)));
        }
      }
      await this.download(commitFiles, files, collector);
      const named = allReferences(collector.contents()).flatMap(({ path }) => path ?? []);
      for (const chart of allCharts(collector.contents()).flatMap(({ folders }) => folders)) {
        if (!seen.has(chart)) named.push(chart, ...(await filesOfChart(commitFiles, chart)));
      }
      wanted = named.filter((path) => !seen.has(path));
    }
    const { files, ...rest } = collector.contents();
    // Downloads end in any order.
    return { ...rest, files: Object.fromEntries(Object.entries(files).toSorted(([a], [b]) => (a < b ? -1 : 1))) };
  }

  /** `files` has each source by the path to keep it at. Known sizes are checked before anything is fetched. */
  async download(
    commitFiles: CommitFiles,
    files: Map<string, Pick<GitTreeEntry, 'path' | 'size'>>,
    into: FileCollector,
  ) {
    if ((this.#total += files.size) > LIMITS.workspaceFiles) throw limitError('workspaceFiles');
    into.expect([...files.values()].reduce((sum, { size = 0 }) => sum + size, 0));
    this.#onProgress?.(this.#done, this.#total);
    const queue = [...files].toReversed();
    let hasFailed = false;
    const work = async () => {
      try {
        for (let next = queue.pop(); next && !hasFailed; next = queue.pop()) {
          await commitFiles.download(next[1].path, into.open(next[0]));
          // Progress that came after a failure would take the place of its message.
          if (!hasFailed) this.#onProgress?.(++this.#done, this.#total);
        }
      } catch (error) {
        hasFailed = true;
        throw error;
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }
}

/** None if the repository does not hold the chart, as when kustomize pulls it. */
async function filesOfChart(commitFiles: CommitFiles, folder: string): Promise<string[]> {
  if (!(await commitFiles.find(joinPath(folder, 'Chart.yaml')))) return [];
  return commitFiles.filesBelow(await entryOrFail(commitFiles, folder));
}

export async function entryOrFail(commitFiles: CommitFiles, path: string): Promise<GitTreeEntry> {
  const entry = await commitFiles.find(path);
  if (entry) return entry;
  const missing = `${quoted(commitFiles.repo)} has no ${quoted(path)} at commit ${commitFiles.commit.slice(0, 7)}.`;
  throw new ImportError([missing, ...commitFiles.notes].join(' '));
}
