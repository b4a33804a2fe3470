import {
  argoOptionsIn,
  fluxKustomizationsIn,
  isKustomizationFile,
  ReferenceWalker,
  type ArgoOptions,
} from '../../../analysis/index.ts';
import { groupBy, type Place } from '../../../base/index.ts';
import { FOLDER, type FileSource } from '../../../engine/index.ts';
import {
  ancestorsOf,
  baseName,
  compareBytes,
  folderOf,
  joinPath,
  pathIn,
  relativePath,
  ROOT,
} from '../../../go/index.ts';
import type { FluxReference, Remote } from '../../../model/index.ts';
import { placeOf, sourceOf, type Source } from '../../../yaml/index.ts';
import { sortOutFlux, type SkippedFlux } from './flux-builds.ts';
import { listFiles } from './list-files.ts';

/** `dir` and `flux` are those of a `Workspace`. All paths are from the repository's root. */
export interface RepositoryBuild {
  /** Unique in the repository: the folder, or `FILE:NAME` for a Flux Kustomization. */
  readonly name: string;
  readonly dir: string;
  readonly flux?: FluxReference;
  /** Where the Flux Kustomization names the folder. */
  readonly namedAt?: Place;
  /** What Argo CD Applications set for this folder. The build does not apply it. */
  readonly argoOptions: readonly (Omit<ArgoOptions, 'span'> & { readonly place: Place })[];
}

export interface FoundBuilds {
  /** Sorted by folder. */
  readonly builds: RepositoryBuild[];
  readonly skippedFlux: SkippedFlux[];
  /** Every file that `.gitignore` leaves. */
  readonly files: string[];
}

export interface FindOptions {
  /** The absolute path of the repository in the tree. Default: "/". */
  readonly root?: string;
  /** Fetched copies. They hold no builds of this repository. */
  readonly remotes?: Remote[] | undefined;
  /**
   * Whether a YAML file may hold one of `DELIVERY_GROUPS`, for a source that can search more cheaply than it can read.
   * Without it, every YAML file is read.
   */
  readonly mayNameFolders?: (path: string) => boolean;
}

/** The kustomizations that no other takes in, and the folders that Flux Kustomizations name. */
export function findBuilds(tree: FileSource, options: FindOptions = {}): FoundBuilds {
  const { root = '/', remotes = [], mayNameFolders = () => true } = options;
  const files = listFiles(tree, root);
  const inputs = withoutFolders(files, [...remotes.map(({ path }) => path), ...templateFolders(files)]);
  const sources = inputs
    .filter((path) => /\.ya?ml$/.test(path) && mayNameFolders(path))
    .flatMap((path) => sourceAt(tree, root, path) ?? []);
  const allFlux = sources.flatMap(fluxKustomizationsIn);
  const { own, skipped } = sortOutFlux(allFlux, (dir) => tree.list(joinPath(root, dir)) !== undefined);

  // People also give the name kustomization.yaml to the file of a Flux Kustomization.
  const fluxFiles = new Set(allFlux.map(({ file }) => file));
  const folders = new Set(inputs.filter((path) => isKustomizationFile(path) && !fluxFiles.has(path)).map(folderOf));
  const walker = new ReferenceWalker({ files: {}, remotes }, tree);
  const plain = topFolders(folders, new Set(own.map(({ dir }) => dir)), {
    isComponent: (dir) => walker.isComponent(pathIn(root, dir)),
    layersOf: (dir) =>
      walker
        .referencesOf(pathIn(root, dir))
        .flatMap(({ isLayer, path }) => (isLayer && path ? relativePath(root, tree.resolve(joinPath('/', path))) : [])),
  });

  const allArgo = sources.flatMap(argoOptionsIn).map(({ span, ...rest }) => ({ ...rest, place: placeOf(span) }));
  const argo = new Map(groupBy(allArgo, ({ dir }) => dir).map((all) => [all[0].dir, all]));
  const builds = [
    ...plain.map((dir) => ({ name: dir, dir, argoOptions: argo.get(dir) ?? [] })),
    ...own.map(({ file, name, dir, span }) => ({
      name: `${file}:${name}`,
      dir,
      flux: { file, name },
      namedAt: placeOf(span),
      argoOptions: argo.get(dir) ?? [],
    })),
  ];
  return { builds: builds.toSorted((left, right) => compareBytes(left.dir, right.dir)), skippedFlux: skipped, files };
}

interface Layers {
  isComponent(dir: string): boolean;
  layersOf(dir: string): string[];
}

/** Those of `folders` that are no components, and that neither a kustomization nor Flux takes in. */
function topFolders(folders: ReadonlySet<string>, ofFlux: ReadonlySet<string>, graph: Layers): string[] {
  const layers = new Map([...folders].map((dir) => [dir, graph.layersOf(dir).filter((layer) => layer !== dir)]));
  const takenIn = new Set([...layers.values()].flat());
  // In a folder without a kustomization, Flux takes in the nearest ones below it.
  const isBuiltByFlux = (dir: string): boolean => {
    const above = [...ancestorsOf(dir), ROOT].find((folder) => folders.has(folder) || ofFlux.has(folder));
    return ofFlux.has(dir) || (above !== undefined && !folders.has(above));
  };
  const isOwnBuild = (dir: string): boolean => !graph.isComponent(dir) && !isBuiltByFlux(dir);

  const reached = new Set<string>();
  const reach = (start: string): void => {
    const waiting = [start];
    for (const dir of waiting) {
      if (reached.has(dir)) continue;
      reached.add(dir);
      for (const layer of layers.get(dir) ?? []) waiting.push(layer);
    }
  };
  const tops = [...folders].filter((dir) => !takenIn.has(dir) || ofFlux.has(dir));
  for (const dir of tops) reach(dir);
  // What is left is in a cycle, or below one. A build must report that.
  for (const dir of folders) {
    if (reached.has(dir) || !isOwnBuild(dir) || !layers.get(dir)?.some((layer) => !reached.has(layer))) continue;
    tops.push(dir);
    reach(dir);
  }
  return tops.filter(isOwnBuild);
}

/** The templates of a chart are not yet YAML. */
function templateFolders(files: readonly string[]): string[] {
  return files.filter((path) => baseName(path) === 'Chart.yaml').map((path) => pathIn(folderOf(path), 'templates'));
}

function withoutFolders(files: readonly string[], folders: readonly string[]): string[] {
  const unwanted = new Set(folders);
  return files.filter((path) => ![path, ...ancestorsOf(path)].some((each) => unwanted.has(each)));
}

function sourceAt(tree: FileSource, root: string, path: string): Source | undefined {
  const content = tree.at(joinPath(root, path));
  return content === undefined || content === FOLDER ? undefined : sourceOf(path, content);
}
