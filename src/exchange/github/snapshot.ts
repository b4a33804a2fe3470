import { folderName, getOrCreate, quoted } from '../../base/index.ts';
import { baseName, joinPath, parentOf } from '../../go/index.ts';
import { FileCollector } from '../archive/collector.ts';
import { ImportError } from '../import-error.ts';
import type { GitHubClient, GitTreeEntry } from './client.ts';

export const SYMBOLIC_LINK = '120000';
const MOST_LINKS = 40;

/** What a repository holds at one commit. It costs one call, unless GitHub truncates the listing. */
export class CommitFiles {
  readonly repo: string;
  readonly commit: string;
  /** Notes on what a workspace cannot hold as it is, such as a submodule. */
  readonly notes = new Set<string>();
  readonly #client: GitHubClient;
  /** The entries by folder and name. Each entry's path is from the root. */
  readonly #folders = new Map<string, Map<string, GitTreeEntry>>();
  readonly #truncated = new Set<string>();

  constructor(client: GitHubClient, repo: string, commit: string) {
    this.#client = client;
    this.repo = repo;
    this.commit = commit;
  }

  /** The file or folder that a path leads to, through any symbolic links. */
  async find(path: string, linksFollowed = 0): Promise<GitTreeEntry | undefined> {
    let entry: GitTreeEntry | undefined = { path: '.', mode: '040000', type: 'tree', sha: this.commit };
    for (const name of path === '.' ? [] : path.split('/')) {
      entry = entry?.type === 'tree' ? (await this.#childrenOf(entry)).get(name) : undefined;
      if (entry?.mode === SYMBOLIC_LINK) entry = await this.#follow(entry, linksFollowed);
      if (entry?.type === 'commit') {
        this.notes.add(`${quoted(entry.path)} is a git submodule, which is not fetched.`);
        return undefined;
      }
    }
    return entry;
  }

  async filesBelow(folder: GitTreeEntry): Promise<string[]> {
    return (await this.entriesBelow(folder)).map(({ path }) => path);
  }

  async entriesBelow(folder: GitTreeEntry): Promise<GitTreeEntry[]> {
    const children = [...(await this.#childrenOf(folder)).values()];
    if (this.#truncated.has(folder.path)) throw this.#tooLarge(folder);
    const entries = [children.filter(({ type }) => type === 'blob')];
    for (const child of children) if (child.type === 'tree') entries.push(await this.entriesBelow(child));
    return entries.flat();
  }

  download(path: string, into: WritableStream<Uint8Array>): Promise<void> {
    return this.#client.download(this.repo, this.commit, path, into);
  }

  async #follow(link: GitTreeEntry, linksFollowed: number): Promise<GitTreeEntry | undefined> {
    if (linksFollowed === MOST_LINKS) throw new ImportError(`The symbolic link ${quoted(link.path)} leads to itself.`);
    // The contents of a link are its target.
    const collector = new FileCollector();
    await this.download(link.path, collector.open(link.path));
    const target = String(collector.get(link.path));
    const found = target.startsWith('/')
      ? undefined
      : await this.find(joinPath(parentOf(link.path), target), linksFollowed + 1);
    this.notes.add(
      found
        ? `The symbolic link ${quoted(link.path)} is held as a copy of ${quoted(found.path)}. kustomize would count paths and the load restrictor from there.`
        : `The symbolic link ${quoted(link.path)} leads to nothing in the repository.`,
    );
    return found;
  }

  async #childrenOf(folder: GitTreeEntry): Promise<Map<string, GitTreeEntry>> {
    if (!this.#folders.has(folder.path)) await this.#list(folder);
    return this.#folder(folder.path);
  }

  /** Lists everything below a folder. If that is too much, it lists the top level, and each subfolder when needed. */
  async #list(folder: GitTreeEntry): Promise<void> {
    let listing = await this.#client.tree(this.repo, folder.sha, 'all');
    const isWhole = !listing.truncated;
    if (!isWhole) {
      this.#truncated.add(folder.path);
      this.notes.add('GitHub truncated its listing of this large repository, so it was read folder by folder.');
      listing = await this.#client.tree(this.repo, folder.sha, 'top');
      if (listing.truncated) throw this.#tooLarge(folder);
    }
    for (const entry of listing.tree) {
      const path = joinPath(folder.path, entry.path);
      this.#folder(parentOf(path)).set(baseName(path), { ...entry, path });
    }
  }

  #folder(path: string): Map<string, GitTreeEntry> {
    return getOrCreate(this.#folders, path, () => new Map());
  }

  #tooLarge({ path }: GitTreeEntry): ImportError {
    return new ImportError(
      `GitHub truncated its listing of ${folderName(path)} of ${quoted(this.repo)}, which is too large. Give the URL of a folder with a kustomization, or clone the repository and import that folder.`,
    );
  }
}
