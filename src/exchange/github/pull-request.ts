// The files on both sides of a pull request. Only those that its builds need are downloaded.
import { isKustomizationFile, type BothSides } from '../../analysis/index.ts';
import { counted, quoted, type FileContent } from '../../base/index.ts';
import { baseName } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';
import { FileCollector } from '../archive/collector.ts';
import { ImportError } from '../import-error.ts';
import type { GitTreeEntry, PullRequest } from './client.ts';
import { entryOrFail, type Downloader } from './downloader.ts';
import { SYMBOLIC_LINK, type CommitFiles } from './snapshot.ts';

export type FilesOfSides = BothSides<Pick<Workspace, 'files'>>;

/** Gives the paths that a diff of these files reads. The answer grows as more of them have their real contents. */
export type FindNeeded = (sides: FilesOfSides) => Promise<string[]>;

export interface PullRequestFiles {
  /** Every file of the repository. One that was not downloaded has a comment with its hash as its text. */
  sides: FilesOfSides;
  /** The paths that were downloaded because the diff reads them. */
  needed: string[];
  notes: string[];
}

/** Each costs a request, and GitHub limits those. */
const MOST_KUSTOMIZATIONS = 1000;
const MOST_SEARCHED_FOR_FLUX = 200;
const USUAL_FLUX_PATH = /flux|(?:^|\/)clusters?\/|(?:^|\/)ks\.ya?ml$/i;

export async function filesOfPullRequest(
  downloader: Downloader,
  repo: string,
  { base, head }: PullRequest,
  findNeeded: FindNeeded,
): Promise<PullRequestFiles> {
  const mergeBase = await downloader.client.mergeBase(repo, base.sha, head.sha);
  const contents = new Map<string, FileContent>();
  const [before, after] = [
    await Side.at(downloader.commitFiles(repo, mergeBase), contents),
    await Side.at(downloader.commitFiles(repo, head.sha), contents),
  ];
  const paths = [...new Set([...before.entries.keys(), ...after.entries.keys()])];
  const kustomizations = paths.filter(isKustomizationFile);
  if (kustomizations.length > MOST_KUSTOMIZATIONS) {
    throw new ImportError(
      `${quoted(repo)} has ${counted(kustomizations.length, 'kustomization')}, and at most ${MOST_KUSTOMIZATIONS.toLocaleString('en')} are fetched for a pull request. Clone it, and run \`kustomize-playground diff\`.`,
    );
  }
  const manifests = paths.filter((path) => /\.ya?ml$/.test(path) && !isKustomizationFile(path));
  const searched =
    manifests.length <= MOST_SEARCHED_FOR_FLUX ? manifests : manifests.filter((path) => USUAL_FLUX_PATH.test(path));

  const asked = new Set<string>();
  const sides = () => ({ before: before.files(), after: after.files() });
  let wanted = [...kustomizations, ...searched, ...paths.filter((path) => baseName(path) === '.gitignore')];
  let needed: string[];
  do {
    for (const side of [after, before]) await side.download(downloader, wanted);
    for (const path of wanted) asked.add(path);
    needed = await findNeeded(sides());
    wanted = needed.filter((path) => !asked.has(path));
  } while (wanted.length > 0);

  const hasLinks = [...after.entries.values()].some(({ mode }) => mode === SYMBOLIC_LINK);
  return {
    sides: sides(),
    needed,
    notes: [
      `From ${quoted(repo)}: commit ${head.sha.slice(0, 7)} against ${mergeBase.slice(0, 7)}, where its branch starts.`,
      ...(searched.length < manifests.length
        ? ['Flux Kustomizations were looked for only in `ks.yaml`, below `clusters`, and in paths with `flux`.']
        : []),
      ...(hasLinks ? ['A change that reaches a build only through a symbolic link may be missing.'] : []),
    ],
  };
}

/** The files of one commit. `contents` are by git's hash, so what both sides have is downloaded once. */
class Side {
  readonly entries: Map<string, GitTreeEntry>;
  readonly #commitFiles: CommitFiles;
  readonly #contents: Map<string, FileContent>;

  static async at(commitFiles: CommitFiles, contents: Map<string, FileContent>): Promise<Side> {
    return new Side(commitFiles, await commitFiles.entriesBelow(await entryOrFail(commitFiles, '.')), contents);
  }

  constructor(commitFiles: CommitFiles, entries: GitTreeEntry[], contents: Map<string, FileContent>) {
    this.entries = new Map(entries.map((entry) => [entry.path, entry]));
    [this.#commitFiles, this.#contents] = [commitFiles, contents];
  }

  files(): Pick<Workspace, 'files'> {
    const files = Array.from(
      this.entries,
      ([path, { sha }]) => [path, this.#contents.get(sha) ?? `# ${sha}\n`] as const,
    );
    return { files: Object.fromEntries(files) };
  }

  async download(downloader: Downloader, paths: readonly string[]): Promise<void> {
    const missing = new Map<string, GitTreeEntry>();
    for (const path of paths) {
      const own = this.entries.get(path);
      const entry = own?.mode === SYMBOLIC_LINK ? await this.#commitFiles.find(path) : own;
      if (entry?.type !== 'blob') continue;
      this.entries.set(path, entry);
      if (!this.#contents.has(entry.sha)) missing.set(entry.sha, entry);
    }
    const collector = new FileCollector();
    collector.expect([...this.#contents.values()].reduce((sum, { length }) => sum + length, 0) + sizeOf(missing));
    await downloader.download(this.#commitFiles, missing, collector);
    for (const sha of missing.keys()) this.#contents.set(sha, collector.get(sha)!);
  }
}

function sizeOf(entries: ReadonlyMap<string, GitTreeEntry>): number {
  return [...entries.values()].reduce((sum, { size = 0 }) => sum + size, 0);
}
