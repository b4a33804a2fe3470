// The URL of a folder, a file, an issue, a pull request or a comment, as something to preview.
import { isKustomizationFile, referencesFrom } from '../../analysis/index.ts';
import { counted, folderName, listed, quoted } from '../../base/index.ts';
import { baseName, joinPath, parentOf } from '../../go/index.ts';
import { KUSTOMIZATION_FILE_NAMES, type Workspace } from '../../model/index.ts';
import { FileCollector } from '../archive/collector.ts';
import { ImportError } from '../import-error.ts';
import { topFolders } from '../top-folder.ts';
import { addressToImport, type IssueAddress } from './address.ts';
import type { GitHubClient, GitHubNetwork, GitTreeEntry } from './client.ts';
import { Downloader, entryOrFail } from './downloader.ts';
import { filesOfPullRequest, type FindNeeded, type PullRequestFiles } from './pull-request.ts';
import type { CommitFiles } from './snapshot.ts';

/** A `text` is to be read as a pasted report. */
export type GitHubImport = { name: string; notes: string[] } & ({ text: string } | { workspace: Workspace });

export interface PullRequestImport {
  name: string;
  text: string;
  fetchFiles: (findNeeded: FindNeeded) => Promise<PullRequestFiles>;
}

/** For a folder that has no kustomization itself. More would exceed GitHub's limit on downloads. */
const MOST_KUSTOMIZATIONS_BELOW = 100;

/** For a kind of folder that is not a build, such as a course. */
interface FolderReader {
  /** A file that such a folder has. */
  marker: string;
  /** Which of the paths in the folder to fetch. Undefined if it is no such folder after all. */
  choose: (paths: string[]) => string[] | undefined;
  /** Why that many files are too many, if they are. */
  refuse: (fileCount: number, bytes: number) => string | undefined;
}

/** Throws an `ImportError` whose message names the cause. */
export async function importFromGitHub(
  url: string,
  network: GitHubNetwork,
  reader?: FolderReader,
): Promise<GitHubImport | PullRequestImport> {
  const address = addressToImport(url);
  if (!address) {
    throw new ImportError(
      'This is not the URL of a repository, a folder, a file, an issue, a pull request or a comment on GitHub. For any other page, paste its text.',
    );
  }
  const downloader = new Downloader(network);
  const { client } = downloader;
  if (address.kind === 'issue')
    return address.isPullRequest && !address.comment
      ? importPullRequest(downloader, address)
      : importIssue(client, address);

  const { repo } = address;
  const { commit, path } =
    address.kind === 'base'
      ? { commit: await client.commitOf(repo, address.ref), path: address.path }
      : await downloader.locate(address);
  const commitFiles = downloader.commitFiles(repo, commit);
  const entry = await entryOrFail(commitFiles, path);
  const isFile = entry.type === 'blob';
  const source = `From ${quoted(repo)} at commit ${commit.slice(0, 7)}`;
  if (isFile && /\.md$/i.test(path)) {
    const { files } = await downloader.withReferences(commitFiles, [path]);
    return { name: `${repo}: ${path}`, text: String(files[path]), notes: [`${source}.`] };
  }

  const chosen =
    reader &&
    (await chosenFiles(
      downloader,
      commitFiles,
      isFile && baseName(path) === reader.marker ? parentOf(path) : path,
      reader,
    ));
  if (chosen) return { name: repo, workspace: { ...chosen, dir: '.' }, notes: [`${source}.`, ...downloader.notes] };

  const dirs = isFile ? await layerAround(commitFiles, path) : await layersFrom(commitFiles, entry);
  const contents = await downloader.withReferences(commitFiles, isFile ? [path, ...dirs] : dirs);
  const dir = (dirs.length > 1 ? topFolders(contents).find((top) => dirs.includes(top)) : undefined) ?? dirs[0] ?? '.';
  const remotes = new Set(referencesFrom(contents, dir).flatMap((each) => (each.isRemote ? each.written : [])));
  return {
    name: path === '.' ? repo : `${repo}: ${isFile ? dir : path}`,
    workspace: { ...contents, dir, ...(isFile && { openFile: path }) },
    notes: [
      `${source}: only the files that ${dirs.length > 1 ? 'these builds refer' : 'the build refers'} to.`,
      ...downloader.notes,
      ...(remotes.size > 0
        ? [`It names ${counted(remotes.size, 'remote')}, which you can fetch once it is open.`]
        : []),
    ],
  };
}

async function chosenFiles(
  downloader: Downloader,
  commitFiles: CommitFiles,
  folder: string,
  { marker, choose, refuse }: FolderReader,
) {
  if (!(await commitFiles.find(joinPath(folder, marker)))) return undefined;
  const below = await commitFiles.filesBelow(await entryOrFail(commitFiles, folder));
  const paths = choose(below.map((path) => (folder === '.' ? path : path.slice(folder.length + 1))));
  if (!paths) return undefined;
  const entries = new Map<string, GitTreeEntry>();
  for (const path of paths) entries.set(path, await entryOrFail(commitFiles, joinPath(folder, path)));
  const excess = refuse(
    entries.size,
    [...entries.values()].reduce((sum, { size = 0 }) => sum + size, 0),
  );
  if (excess) throw new ImportError(excess);
  const collector = new FileCollector();
  await downloader.download(commitFiles, entries, collector);
  return collector.contents();
}

async function importIssue(client: GitHubClient, address: IssueAddress): Promise<GitHubImport> {
  const { repo, number, comment } = address;
  const { title, body } = await client.issue(address);
  const what = `${comment ? 'a comment on ' : ''}issue ${number} of ${quoted(repo)}`;
  if (!body?.trim()) throw new ImportError(`There is no text in ${what}.`);
  const hint = comment ? '' : ' Its comments are not read: import one by its own link.';
  return { name: `${repo}#${number}${title ? `: ${title}` : ''}`, text: body, notes: [`From ${what}.${hint}`] };
}

async function importPullRequest(downloader: Downloader, address: IssueAddress): Promise<PullRequestImport> {
  const { repo, number } = address;
  const pullRequest = await downloader.client.pullRequest(address);
  return {
    name: `${repo}#${number}: ${pullRequest.title}`,
    text: pullRequest.body ?? '',
    fetchFiles: (findNeeded) => filesOfPullRequest(downloader, repo, pullRequest, findNeeded),
  };
}

/** The nearest folder with a kustomization that holds a file, if there is one. */
async function layerAround(commitFiles: CommitFiles, path: string): Promise<string[]> {
  if (path === '.') return [];
  const folder = parentOf(path);
  return (await isLayer(commitFiles, folder)) ? [folder] : layerAround(commitFiles, folder);
}

/** A folder itself, or if it has no kustomization, those below it that do. */
async function layersFrom(commitFiles: CommitFiles, folder: GitTreeEntry): Promise<string[]> {
  if (await isLayer(commitFiles, folder.path)) return [folder.path];
  const layers = [...new Set((await commitFiles.filesBelow(folder)).filter(isKustomizationFile).map(parentOf))];
  const where = `${folderName(folder.path)} of ${quoted(commitFiles.repo)}`;
  if (layers.length === 0) throw new ImportError(`There is no kustomization in or below ${where}.`);
  if (layers.length <= MOST_KUSTOMIZATIONS_BELOW) return layers;
  const overlays = layers.filter((layer) => baseName(parentOf(layer)) === 'overlays');
  const examples = listed((overlays.length > 0 ? overlays : layers).slice(0, 3).map(quoted));
  throw new ImportError(
    `There are ${layers.length} kustomizations below ${where}, and at most ${MOST_KUSTOMIZATIONS_BELOW} are fetched at once. Give the URL of a folder further down, such as ${examples}.`,
  );
}

async function isLayer(commitFiles: CommitFiles, folder: string): Promise<boolean> {
  for (const name of KUSTOMIZATION_FILE_NAMES) if (await commitFiles.find(joinPath(folder, name))) return true;
  return false;
}
