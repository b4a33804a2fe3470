import { getOrCreate, type Range } from '../../base/index.ts';
import { FOLDER, SourceCache, treeOf, type FileSource } from '../../engine/index.ts';
import { joinPath, pathIn, workspacePath } from '../../go/index.ts';
import {
  isRemoteFile,
  KUSTOMIZATION_FILE_NAMES,
  kustomizationField,
  parseRepoSpec,
  type Remote,
  type Workspace,
} from '../../model/index.ts';
import { rangeOf, type Source, type Span } from '../../yaml/index.ts';
import { chartFilesIn } from './chart-files.ts';
import type { NamedChart } from './named-charts.ts';
import { isComponentFile, namedByKustomization, namedByPlugins, type NamedPath } from './named-paths.ts';

export interface PathReference {
  /** From the workspace's root, which is ".". Undefined for a URL that has not been fetched. */
  readonly path: string | undefined;
  readonly exists: boolean;
  /** The path or URL as the user wrote it, and exactly that text: no quotes and no `key=`. See also `chart`. */
  readonly written: string;
  readonly span: Span;
  readonly range: Range;
  /** Such as `resources`, `configMapGenerator.envs` or, in a plugin's config, `PatchTransformer.path`. */
  readonly field: string;
  /** The kustomization file that it belongs to. For a plugin's config, the one that lists the plugin. */
  readonly kustomization: string;
  /** That file's folder, to which `written` is relative. */
  readonly dir: string;
  readonly isFolder: boolean;
  /** Whether it names a folder to build: a base, a component or a folder of plugin configs. */
  readonly isLayer: boolean;
  readonly isComponent: boolean;
  readonly isRemote: boolean;
  /**
   * The name of a chart leads to its folder and to each file in it. `span` is then that name, and `written` is the path
   * from `dir`.
   */
  readonly chart?: 'folder' | 'file';
}

/** Keeps a file's `Source`, and so its parse, from call to call while its content is the same. */
const sources = new SourceCache();

export class ReferenceWalker {
  readonly #tree: FileSource;
  readonly #remotes: readonly Remote[];
  readonly #direct = new Map<string, PathReference[]>();

  constructor(workspace: Pick<Workspace, 'files' | 'folders' | 'remotes'>, tree = treeOf(workspace)) {
    this.#tree = tree;
    this.#remotes = workspace.remotes ?? [];
    sources.forgetMissing(this.#tree);
  }

  /** What the kustomization in a folder names, then what the configs of its plugins name. */
  referencesOf(dir: string): PathReference[] {
    const direct = this.#directOf(dir);
    const plugins = direct.filter(({ field }) => kustomizationField(field)?.lists === 'plugins');
    const kustomization = plugins[0]?.kustomization;
    if (!kustomization) return direct;
    const named = this.#configsBehind(plugins).flatMap(namedByPlugins);
    return [...direct, ...named.flatMap((each) => this.#resolve(each, dir, kustomization))];
  }

  isComponent(dir: string): boolean {
    return this.#kustomizationsIn(dir).some(isComponentFile);
  }

  #kustomizationsIn(dir: string): Source[] {
    return KUSTOMIZATION_FILE_NAMES.flatMap((name) => this.#sourceAt(joinPath(dir, name)) ?? []);
  }

  #directOf(dir: string): PathReference[] {
    return getOrCreate(this.#direct, dir, () =>
      this.#kustomizationsIn(dir).flatMap((source) =>
        namedByKustomization(source).flatMap((named) => this.#resolve(named, dir, source.file)),
      ),
    );
  }

  /** A folder of plugins is built like a base, so its resources are the configs. */
  #configsBehind(entries: readonly PathReference[]): Source[] {
    const paths = new Set(entries.flatMap(({ path }) => path ?? []));
    for (const path of paths) {
      for (const inner of this.#directOf(path)) {
        const { lists } = kustomizationField(inner.field) ?? {};
        if (inner.path && (lists === 'resources' || lists === 'components')) paths.add(inner.path);
      }
    }
    return [...paths].flatMap((path) => this.#sourceAt(path) ?? []);
  }

  /** The kustomization's own charts, whether or not they exist. Their paths are from the root. */
  chartsOf(dir: string): NamedChart[] {
    const named = this.#kustomizationsIn(dir).flatMap(namedByKustomization);
    const plugins = this.#directOf(dir).filter(({ field }) => kustomizationField(field)?.lists === 'plugins');
    const fromRoot = (path: string): string => pathIn(path.startsWith('/') ? '' : dir, path);
    return [...named, ...this.#configsBehind(plugins).flatMap(namedByPlugins)]
      .flatMap(({ chart }) => chart ?? [])
      .map((chart) => ({
        ...chart,
        folders: chart.folders.map(fromRoot),
        valuesFiles: chart.valuesFiles.map(fromRoot),
      }));
  }

  #resolveChart({ chart, ...named }: NamedPath, dir: string, kustomization: string): PathReference[] {
    return (chart?.folders ?? []).flatMap((written) => {
      const [folder] = this.#resolve({ ...named, written }, dir, kustomization);
      if (!folder?.path) return [];
      const files = chartFilesIn(this.#tree, joinPath('/', folder.path), (path) => this.#sourceAt(path)).map(
        (name): PathReference => {
          const path = pathIn(folder.path!, name);
          return { ...folder, path, written: joinPath(written, name), isFolder: false, chart: 'file' };
        },
      );
      return [{ ...folder, chart: 'folder' }, ...files];
    });
  }

  #resolve(named: NamedPath, dir: string, kustomization: string): PathReference[] {
    if (named.chart) return this.#resolveChart(named, dir, kustomization);
    const { written, span, field, pathTo } = named;
    const isComponent = pathTo.includes('component');
    const takesFolder = isComponent || pathTo.includes('base');
    const local = joinPath('/', written.startsWith('/') ? '' : dir, written);
    const fetched = this.#remotes.find(({ url }) => url === written);
    const repository = takesFolder ? parseRepoSpec(written) : undefined;
    const isRemote = isRemoteFile(written) || repository !== undefined;
    const absolute = isRemote ? fetched && this.#fetchedPath(fetched, repository?.subPath) : local;
    const entry = absolute === undefined ? undefined : this.#tree.at(absolute);
    // Helm makes its chart folder when it needs one.
    if (pathTo.includes('charts') && entry === undefined) return [];
    const isFolder = entry === FOLDER;
    return [
      {
        path: absolute && workspacePath(absolute),
        exists: entry !== undefined,
        written,
        span,
        range: rangeOf(span),
        field,
        kustomization,
        dir,
        isFolder,
        isLayer: takesFolder && isFolder,
        isComponent,
        isRemote,
      },
    ];
  }

  #fetchedPath({ path }: Remote, subPath = ''): string {
    const root = joinPath('/', path);
    return this.#tree.at(root) === FOLDER ? joinPath(root, subPath) : root;
  }

  #sourceAt(path: string): Source | undefined {
    const absolute = joinPath('/', path);
    const entry = this.#tree.at(absolute);
    return entry === undefined || entry === FOLDER ? undefined : sources.get(absolute, entry).source;
  }
}
