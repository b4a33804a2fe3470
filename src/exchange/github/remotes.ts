// Remote bases and files, copied into the workspace.
import { allReferences } from '../../analysis/index.ts';
import { quoted } from '../../base/index.ts';
import { joinPath } from '../../go/index.ts';
import { exceededLimit, filesIn, type Remote, type Workspace } from '../../model/index.ts';
import { FileCollector, limitError } from '../archive/collector.ts';
import { ImportError } from '../import-error.ts';
import { addressOfRemote, usableUrlFor, type BaseAddress, type PageAddress } from './address.ts';
import { COMMIT_HASH, type GitHubNetwork } from './client.ts';
import { Downloader, entryOrFail, type FolderContents } from './downloader.ts';

/** Remotes with their files, at the paths they have in a workspace. */
export type RemoteCopies = Pick<Workspace, 'files' | 'folders' | 'remotes'>;

export const REMOTES_FOLDER = '.remotes';

/**
 * Fetches remotes on GitHub, and those that their builds name in turn. If the first fails it throws an `ImportError`.
 * Any other that fails is only noted: the build will stop there, where its files can be supplied.
 */
export async function fetchRemotes(
  workspace: RemoteCopies,
  urls: string[],
  network: GitHubNetwork,
): Promise<{ copies: RemoteCopies; notes: string[] }> {
  const downloader = new Downloader(network);
  const failures: string[] = [];
  let copies: RemoteCopies = { files: {} };
  const waiting = new Set(urls);
  for (const url of waiting) {
    const held = withCopies(workspace, copies);
    if (held.remotes?.some((remote) => remote.url === url)) continue;
    try {
      const { contents, ...copy } = await fetchRemote(downloader, url, held);
      copies = withCopies(copies, copy);
      for (const { isRemote, written } of allReferences(contents)) {
        if (isRemote && addressOfRemote(written)) waiting.add(written);
      }
    } catch (error) {
      if (!(error instanceof ImportError) || url === urls[0]) throw error;
      failures.push(`${quoted(url)} is not fetched: ${error.message}`);
    }
  }
  return { copies, notes: [...failures, ...downloader.notes] };
}

/** The URL that kustomize takes for a web page, with the ref as GitHub reads it. */
export async function findUsableUrl(page: PageAddress, network: GitHubNetwork): Promise<string> {
  const downloader = new Downloader(network);
  const { ref, commit, path } = await downloader.locate(page);
  const short = ref.replace(/^refs\/(?:heads|tags)\//, '');
  // A tag of the same name would win over the page's branch.
  const isShortEnough = (await downloader.client.commitOf(page.repo, short)) === commit;
  return usableUrlFor(page, { ref: isShortEnough ? short : ref, path });
}

/** Throws an `ImportError` if the two together pass a limit. */
export function withCopies<Into extends RemoteCopies>(workspace: Into, copies: RemoteCopies): Into {
  const files = { ...workspace.files, ...copies.files };
  const limit = exceededLimit({ files });
  if (limit) throw limitError(limit);
  const folders = [...new Set([...(workspace.folders ?? []), ...(copies.folders ?? [])])];
  const remotes = [...(workspace.remotes ?? []), ...(copies.remotes ?? [])];
  return { ...workspace, files, ...(folders.length > 0 && { folders }), remotes };
}

export function placedIn(root: string, { files, folders = [] }: FolderContents): FolderContents {
  return {
    files: Object.fromEntries(Object.entries(files).map(([path, content]) => [joinPath(root, path), content])),
    folders: folders.map((path) => joinPath(root, path)),
  };
}

async function fetchRemote(
  downloader: Downloader,
  url: string,
  held: RemoteCopies,
): Promise<RemoteCopies & { contents: FolderContents }> {
  const address = addressOfRemote(url);
  if (!address) throw new ImportError(`${quoted(url)} is not a repository or a raw file on GitHub.`);
  const { commit, path } = await pin(downloader, address, held.remotes ?? []);
  const commitFiles = downloader.commitFiles(address.repo, commit);
  const root = `${REMOTES_FOLDER}/${address.repo}@${commit.slice(0, 12)}`;
  if (address.kind !== 'base') {
    const collector = new FileCollector();
    await downloader.download(commitFiles, new Map([[path, { path }]]), collector);
    const remotes = [{ url, path: joinPath(root, path), commit }];
    return { ...placedIn(root, collector.contents()), remotes, contents: { files: {} } };
  }
  await entryOrFail(commitFiles, path);
  const contents = await downloader.withReferences(commitFiles, [path], filesIn(held.files, root));
  const { files, folders = [] } = placedIn(root, contents);
  // The root must be a folder even if nothing in it was needed.
  const isEmpty = Object.keys(files).length + folders.length === 0;
  return { files, folders: isEmpty ? [root] : folders, remotes: [{ url, path: root, commit }], contents };
}

/** Bases at the same ref stay at one commit, as they would be in one run of kustomize, however late each is fetched. */
async function pin(downloader: Downloader, address: PageAddress | BaseAddress, remotes: Remote[]) {
  if (address.kind !== 'base') return downloader.locate(address);
  const { repo, ref, path } = address;
  const sibling = remotes.find(({ url, commit = '' }) => {
    const other = addressOfRemote(url);
    return other?.kind === 'base' && other.repo === repo && other.ref === ref && COMMIT_HASH.test(commit);
  });
  return { commit: sibling?.commit ?? (await downloader.client.commitOf(repo, ref)), path };
}
