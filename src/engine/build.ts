import { getOrCreate, LIMITS, memoize } from '../base/index.ts';
import {
  exceededLimit,
  flagsOf,
  isRelease,
  NEWEST_RELEASE,
  type ReleaseFlags,
  type Workspace,
} from '../model/index.ts';
import { placeOf } from '../yaml/index.ts';
import { noInputs, withBases } from './files/read-context.ts';
import { SourceCache } from './files/source-cache.ts';
import { pathsOf, treeOf, type FileSource, type Paths } from './files/tree.ts';
import { BaseCache, type PipelineContext } from './pipeline/base-cache.ts';
import { FilesRead } from './pipeline/files-read.ts';
import { runBuild } from './pipeline/run-build.ts';
import { RenderCache, type HelmRunner } from './resource/charts/render-cache.ts';
import { EarlierWork } from './resource/earlier-work.ts';
import type { FluxRunner } from './resource/flux-runner.ts';
import { Schemas } from './resource/schema/schemas.ts';
import { withTraces, type Trace } from './resource/trace.ts';
import { ConfigMerger } from './resource/transformer-config.ts';
import { errorMessageOf } from './wording/error-message.ts';

export type BuildResult =
  { ok: true; yaml: string; warnings: string[] } | { ok: false; error: { message: string }; warnings: string[] };

export interface Builder {
  build(workspace: Workspace): BuildResult;
}

/** What builds keep for the next one. */
type Caches = Pick<PipelineContext, 'bases' | 'earlier' | 'kustomizations'>;

interface Rebuilt {
  readonly result: BuildResult;
  /** Only its output and the writes behind that are complete. */
  readonly trace: Trace;
  readonly files: FilesRead;
}

/** A builder that can also build with any mix of release flags, and from files that are not in the workspace. */
export class Engine implements Builder {
  readonly #runFlux: FluxRunner | undefined;
  readonly #sources: SourceCache;
  readonly #renders: RenderCache;
  /** Equal flags become one object, so that caches can have it as their key. */
  readonly #byFlags = new Map<string, Pick<PipelineContext, 'flags' | 'configs'>>();
  readonly #ofBuilds: Caches = { bases: new BaseCache(), earlier: undefined, kustomizations: undefined };
  readonly #basesOfRebuilds = new BaseCache();
  #ofRebuilds: (Caches & { readonly options: string; last?: Rebuilt }) | undefined;
  #paths: Paths | undefined;

  /** Without `runHelm`, a workspace that turns Helm on and reaches a chart is a `TypeError`. So is `flux` without `runFlux`. */
  constructor(
    runHelm: HelmRunner | undefined,
    runFlux?: FluxRunner,
    sources = new SourceCache(),
    renders = new RenderCache(runHelm),
  ) {
    [this.#runFlux, this.#sources, this.#renders] = [runFlux, sources, renders];
  }

  /** An engine for trial builds. It shares this one's parsed files and rendered charts, but has its own cache of bases. */
  aside(): Engine {
    return new Engine(this.#renders.runner, this.#runFlux, this.#sources, this.#renders);
  }

  /** Reuses parsed files and whole bases. Its result has the whole trace at once. */
  build(workspace: Workspace, flags = flagsFor(workspace), tree = this.#treeOf(workspace)): BuildResult {
    const build = this.#start(workspace, flags, tree, this.#ofBuilds);
    const trace = runBuild(build, workspace);
    return withTraces(resultOf(trace, build.warnings), { ...trace, placeOf }, () => trace);
  }

  /** Also reuses what each step made of each resource. This is quicker, unless the caller then asks for `traceOf`. */
  rebuild(workspace: Workspace): BuildResult {
    const [flags, tree] = [flagsFor(workspace), this.#treeOf(workspace)];
    const rebuilt = this.#rebuilt(workspace, flags, tree);
    // An error is about what a step decided, and some quote the lines of a file.
    if (!rebuilt) return this.build(workspace, flags, tree);
    const { result, trace, files } = rebuilt;
    // The caller may change its workspace in place, so the whole trace is built from the files as they are now.
    const options = { ...workspace };
    let whole: Trace | undefined;
    return withTraces(
      { ...result, warnings: [...result.warnings] },
      { ...trace, workspace, placeOf: (span) => files.placeOf(span) },
      () => (whole ??= runBuild(this.#start(options, flags, files, this.#ofBuilds), options)),
    );
  }

  /** Undefined if the build fails. */
  #rebuilt(workspace: Workspace, flags: ReleaseFlags, tree: FileSource): Rebuilt | undefined {
    const { dir, release, loadRestrictor, helm, flux, remotes } = workspace;
    const options = JSON.stringify([dir, release, loadRestrictor, helm, flux, remotes]);
    if (this.#ofRebuilds?.options !== options)
      this.#ofRebuilds = {
        options,
        bases: this.#basesOfRebuilds,
        earlier: new EarlierWork(),
        kustomizations: new Map(),
      };
    const caches = this.#ofRebuilds;
    const { last } = caches;
    const moved = last && !exceededLimit(workspace) && last.files.afterMoves(tree, this.#sources);
    if (last && moved) return { ...last, files: moved };
    const build = this.#start(workspace, flags, tree, caches);
    const trace = runBuild(build, workspace);
    caches.earlier?.endBuild(!trace.failure);
    if (trace.failure) return undefined;
    return (caches.last = {
      result: resultOf(trace, build.warnings),
      trace,
      files: new FilesRead(withBases(trace.inputs)),
    });
  }

  #treeOf(workspace: Workspace): FileSource {
    return treeOf(workspace, (this.#paths = pathsOf(workspace, this.#paths)));
  }

  #start(workspace: Workspace, flags: ReleaseFlags, tree: FileSource, caches: Caches): PipelineContext {
    const { remotes = [], flux } = workspace;
    const helm = flux ? undefined : workspace.helm;
    const { bases, earlier, kustomizations } = caches;
    this.#sources.forgetMissing(tree);
    bases.startBuild(JSON.stringify([keyOf(flags), remotes, helm]));
    this.#renders.startBuild();
    return {
      tree,
      remotes,
      ...getOrCreate(this.#byFlags, keyOf(flags), () => ({ flags, configs: new ConfigMerger(flags) })),
      helm,
      runFlux: this.#runFlux,
      renders: this.#renders,
      sources: this.#sources,
      bases,
      earlier,
      kustomizations,
      schemas: new Schemas(flags),
      budget: { remaining: LIMITS.copiedNodes },
      warnings: [],
      visits: 0,
      inputs: noInputs(),
      progress: {},
    };
  }
}

const keyOf = memoize((flags: ReleaseFlags): string =>
  Object.values(flags)
    .map((value) => (typeof value === 'string' ? value : Number(value)))
    .join(''),
);

function resultOf({ failure, flags, output, workspace }: Trace, warnings: string[]): BuildResult {
  if (failure) return { ok: false, error: { message: errorMessageOf(failure, flags) }, warnings };
  const texts = output.map(({ printed }) => printed.text);
  // Flux also prints a separator after the last one.
  if (workspace.flux) texts.push('');
  return { ok: true, yaml: texts.join('---\n'), warnings };
}

function flagsFor({ release = NEWEST_RELEASE }: Workspace): ReleaseFlags {
  return flagsOf(isRelease(release) ? release : NEWEST_RELEASE);
}
