// `--fetch`: gets the remote bases, files and charts that builds name, and those that these name in turn.
import type { NamedChart, PathReference } from '../../analysis/index.ts';
import { getOrCreate, messageOf } from '../../base/index.ts';
import { FOLDER, type FileSource } from '../../engine/index.ts';
import { baseName, joinPath, pathIn } from '../../go/index.ts';
import {
  chartFolderFor,
  chartRemote,
  flagsOf,
  isRemoteFile,
  kustomizationField,
  parseRepoSpec,
  type Remote,
  type Workspace,
} from '../../model/index.ts';
import { Repository } from '../../project/builds/index.ts';
import type { Options } from '../arguments.ts';
import { printable } from '../terminal-text.ts';
import { copyOfChart } from './chart-copy.ts';
import { copyOfFile } from './file-copy.ts';
import { copyOfRepository } from './git-copy.ts';
import { TreeWithCopies } from './tree-with-copies.ts';

type Build = Pick<Workspace, 'dir' | 'flux'>;

export interface Fetched {
  tree: FileSource;
  remotes: Remote[];
}

/** A remote can name remotes without end. */
const MOST_ROUNDS = 20;

/** It fetches each thing once, however many trees name it. A failure goes to stderr, and the build then stops there. */
export class Fetcher {
  readonly #options: Pick<Options, 'release' | 'helm'>;
  readonly #copies = new Map<string, Promise<string>>();
  readonly #reported = new Set<string>();

  constructor(options: Pick<Options, 'release' | 'helm'>) {
    this.#options = options;
  }

  /** The same repository, with what these of its builds name. */
  async complete(repository: Repository, builds: readonly Build[] = repository.found.builds): Promise<Repository> {
    const { tree, remotes } = await this.fetchFor(repository.tree, builds);
    return repository.withRemotes(tree, remotes);
  }

  /** The paths of `builds` are from the root of `own`. */
  async fetchFor(own: FileSource, builds: readonly Build[]): Promise<Fetched> {
    const [tree, remotes, tried] = [new TreeWithCopies(own), [] as Remote[], new Set<string>()];
    const add = async (key: string, name: string, get: () => Promise<{ remote: Remote; copy: string }>) => {
      if (tried.has(key)) return;
      tried.add(key);
      try {
        const { remote, copy } = await get();
        tree.add(`/${remote.path}`, copy);
        remotes.push(remote);
      } catch (error) {
        this.#report(`Could not fetch ${name}. ${messageOf(error)}`);
      }
    };
    for (let round = 0, known = -1; known < remotes.length && round < MOST_ROUNDS; round++) {
      known = remotes.length;
      const repository = new Repository(tree, { remotes: [...remotes] });
      for (const build of builds) {
        const { references, layers } = repository.inputsOf(build);
        for (const reference of references.filter(({ isRemote }) => isRemote))
          await add(reference.written, reference.written, () => this.#getRemote(reference));
        const charts = this.#options.helm && !build.flux ? layers.flatMap((layer) => repository.chartsOf(layer)) : [];
        for (const chart of charts.filter(({ repo }) => repo !== '')) {
          const folder = chartFolderFor(flagsOf(this.#options.release), chart.folders);
          if (tree.at(joinPath('/', folder)) !== FOLDER)
            await add(`chart ${folder}`, `the chart ${chart.name}`, () => this.#getChart(chart, folder));
        }
      }
    }
    return { tree, remotes };
  }

  /** Like kustomize, it tries an address as a file first, and then as a repository. */
  async #getRemote({ written: url, field, isComponent }: PathReference): Promise<{ remote: Remote; copy: string }> {
    const spec = kustomizationField(field)?.lists ? parseRepoSpec(url) : undefined;
    let fileError = '';
    if (!spec || (isRemoteFile(url) && !isComponent)) {
      try {
        const copy = await this.#once(['file', url], () => copyOfFile(url, { refusesPages: spec !== undefined }));
        return { remote: { url, path: pathOfCopy(copy, baseName(new URL(url).pathname)) }, copy };
      } catch (error) {
        if (!spec) throw error;
        fileError = `As a file: ${messageOf(error)} As a repository: `;
      }
    }
    const copy = await this.#once({ ...spec, subPath: '' }, () => copyOfRepository(spec)).catch((error: unknown) => {
      throw new Error(fileError + messageOf(error), { cause: error });
    });
    return { remote: { url, path: pathOfCopy(copy, baseName(spec.repoPath)) }, copy };
  }

  async #getChart(chart: NamedChart, folder: string): Promise<{ remote: Remote; copy: string }> {
    const { name, repo, version, devel } = chart;
    const copy = await this.#once([name, repo, version, devel], () => copyOfChart(chart));
    return { remote: chartRemote(chart, folder), copy };
  }

  #once(key: object, get: () => Promise<string>): Promise<string> {
    return getOrCreate(this.#copies, JSON.stringify(key), get);
  }

  /** A URL can hold a token, before its host or in its query. */
  #report(message: string): void {
    const shown = message.replace(/(?<=:\/\/)[^/\s]*(?=@)|(?<=[?&](?!ref=|version=)[\w-]+=)[^&\s]+/g, '****');
    if (!this.#reported.has(shown)) console.error(printable(shown));
    this.#reported.add(shown);
  }
}

/** Where a copy is in the tree, and so in messages. */
function pathOfCopy(copy: string, name: string): string {
  return pathIn('.remotes', `${baseName(copy).slice(0, 12)}-${name.replace(/[^\w.-]/g, '_')}`);
}
