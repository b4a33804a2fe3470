// The builds of a repository with the files of each, found without building.
import {
  DELIVERY_GROUPS,
  fluxReferences,
  ReferenceWalker,
  type NamedChart,
  type PathReference,
} from '../../../analysis/index.ts';
import { getOrCreate, type FileContent } from '../../../base/index.ts';
import { FOLDER, type FileSource } from '../../../engine/index.ts';
import { isInOrBelow, joinPath, pathIn } from '../../../go/index.ts';
import { KUSTOMIZATION_FILE_NAMES, type Remote, type Workspace } from '../../../model/index.ts';
import { sourceOf } from '../../../yaml/index.ts';
import { findBuilds, type FoundBuilds, type RepositoryBuild } from './find-builds.ts';

/** What all builds of a repository have in common. */
export type BuildSettings = Pick<Workspace, 'release' | 'loadRestrictor' | 'helm' | 'remotes'>;

/** What a build names, in all its layers. */
export interface BuildInputs {
  /** The folder of the build comes first. */
  readonly layers: readonly string[];
  readonly references: readonly PathReference[];
  /** The files and folders that exist. */
  readonly paths: ReadonlySet<string>;
}

/** All its paths are from the root of `tree`, which must not change. */
export class Repository {
  readonly tree: FileSource;
  readonly settings: BuildSettings;
  readonly #root: string;
  readonly #walker: ReferenceWalker;
  readonly #inputs = new WeakMap<object, BuildInputs>();
  #found: FoundBuilds | undefined;

  /** Builds are looked for below `root`. They may read any file of the tree. */
  constructor(tree: FileSource, { release, loadRestrictor, helm, remotes = [] }: BuildSettings, root = '.') {
    this.tree = tree;
    this.settings = {
      ...(release && { release }),
      ...(loadRestrictor && { loadRestrictor }),
      ...(helm && { helm }),
      remotes,
    };
    this.#root = root;
    this.#walker = new ReferenceWalker({ files: {}, remotes }, tree);
  }

  get found(): FoundBuilds {
    const [root, { remotes }] = [this.#root, this.settings];
    const mayNameFolders = (path: string): boolean =>
      Object.values(DELIVERY_GROUPS).some((group) => this.textAt(pathIn(root, path)).includes(group));
    return (this.#found ??= below(root, findBuilds(this.tree, { root: joinPath('/', root), remotes, mayNameFolders })));
  }

  /** `tree` has the same files, and the copies of these remotes. */
  withRemotes(tree: FileSource, remotes: Remote[]): Repository {
    const repository = new Repository(tree, { ...this.settings, remotes }, this.#root);
    repository.#found = this.#found;
    return repository;
  }

  /** The builds that are in or below one of these files or folders, or that read something there. */
  buildsReaching(paths: readonly string[]): RepositoryBuild[] {
    const isWanted = (path: string): boolean => paths.some((wanted) => isInOrBelow(path, wanted));
    return this.found.builds.filter((build) => {
      if (isWanted(build.dir)) return true;
      const { references, paths: own } = this.inputsOf(build);
      const named = [...own, ...references.flatMap(({ path }) => path ?? [])];
      return named.some((path) => isWanted(path) || isWanted(this.realPath(path)));
    });
  }

  inputsOf(build: Pick<RepositoryBuild, 'dir' | 'flux'>): BuildInputs {
    return getOrCreate(this.#inputs, build, () => {
      const { dir, flux } = build;
      const references = flux ? fluxReferences(this.tree, dir, flux, this.#walker) : [];
      const layers = new Set([dir, ...this.#layersIn(references)]);
      for (const layer of layers) {
        const own = this.#walker.referencesOf(layer);
        for (const reference of own) references.push(reference);
        for (const inner of this.#layersIn(own)) layers.add(inner);
      }
      const named = [
        ...[...layers].flatMap((layer) => [layer, ...KUSTOMIZATION_FILE_NAMES.map((name) => pathIn(layer, name))]),
        ...references.flatMap(({ path }) => path ?? []),
      ];
      const paths = new Set(named.filter((path) => this.tree.at(joinPath('/', path)) !== undefined));
      return { layers: [...layers], references, paths };
    });
  }

  chartsOf(dir: string): NamedChart[] {
    return this.#walker.chartsOf(dir);
  }

  /** A workspace of only the files that this build names, and `others`. */
  workspaceOf(build: Pick<RepositoryBuild, 'dir' | 'flux'>, others: readonly string[] = []): Workspace {
    const { dir, flux } = build;
    return { ...this.#workspaceWith([...this.inputsOf(build).paths, ...others]), dir, ...(flux && { flux }) };
  }

  /** All that any build names, and the other YAML files, which a build may have been meant to name. */
  wholeWorkspace(): Workspace {
    const { builds, files } = this.found;
    const named = builds.flatMap((build) => [...this.inputsOf(build).paths]);
    return this.#workspaceWith(new Set([...named, ...files.filter((path) => /\.ya?ml$|Kustomization$/.test(path))]));
  }

  #workspaceWith(paths: Iterable<string>): Workspace {
    const [files, folders] = [new Map<string, FileContent>(), new Set<string>()];
    for (const path of paths) {
      const entry = this.tree.at(joinPath('/', path));
      if (entry === FOLDER) folders.add(path);
      else if (entry !== undefined) files.set(path, entry);
    }
    return { ...this.settings, files: Object.fromEntries(files), folders: [...folders], dir: '.' };
  }

  /** Empty if there is no such file. */
  textAt(path: string): string {
    const entry = this.tree.at(joinPath('/', path));
    return entry === undefined || entry === FOLDER ? '' : sourceOf(path, entry).text;
  }

  /** It differs behind a symbolic link. */
  realPath(path: string): string {
    return pathIn(this.tree.resolve(joinPath('/', path)));
  }

  isFetched(path: string): boolean {
    return this.settings.remotes?.some((remote) => isInOrBelow(path, remote.path)) ?? false;
  }

  /** kustomize goes on from where a link leads. */
  #layersIn(references: readonly PathReference[]): string[] {
    return references.flatMap(({ isLayer, path }) => (isLayer && path ? this.realPath(path) : []));
  }
}

function below(root: string, found: FoundBuilds): FoundBuilds {
  if (root === '.') return found;
  const withFile = <Own extends { file: string }>(own: Own): Own => ({ ...own, file: pathIn(root, own.file) });
  return {
    files: found.files.map((path) => pathIn(root, path)),
    skippedFlux: found.skippedFlux.map((each) => ({ ...withFile(each), place: withFile(each.place) })),
    builds: found.builds.map(({ name, dir, flux, namedAt, argoOptions }) => ({
      name: pathIn(root, name),
      dir: pathIn(root, dir),
      ...(flux && namedAt && { flux: withFile(flux), namedAt: withFile(namedAt) }),
      argoOptions: argoOptions.map((each) => ({ ...each, place: withFile(each.place) })),
    })),
  };
}
