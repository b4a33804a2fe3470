import { getOrCreate, LIMITS, memoize, type Place } from '../base/index.ts';
import {
  exceededLimit,
  flagsOf,
  isRelease,
  NEWEST_RELEASE,
  type ReleaseFlags,
  type Workspace,
} from '../model/index.ts';
import { placeOf, type Span } from '../yaml/index.ts';
import { fail } from './errors/abort.ts';
import { topFolder } from './files/folder.ts';
import { loadKustomization } from './files/kustomization.ts';
import { noInputs, treeOfInputs, withBases } from './files/read-context.ts';
import { SourceCache } from './files/source-cache.ts';
import { treeOf, type FileSource } from './files/tree.ts';
import { BaseCache, type PipelineContext } from './pipeline/base-cache.ts';
import { buildErrorOf } from './pipeline/build-error.ts';
import { chooseSchema, layerContextOf } from './pipeline/enter-layer.ts';
import { finish } from './pipeline/finish.ts';
import { buildLayer } from './pipeline/layer.ts';
import { runTask } from './pipeline/task.ts';
import { emptyAccumulator } from './resource/accumulator.ts';
import { EarlierWork } from './resource/earlier-work.ts';
import { Schemas } from './resource/schema/schemas.ts';
import { withTraces, type OutputResource, type Printed, type Trace } from './resource/trace.ts';
import { ConfigMerger } from './resource/transformer-config.ts';
import { errorMessageOf } from './wording/error-message.ts';

export type BuildResult =
  { ok: true; yaml: string; warnings: string[] } | { ok: false; error: { message: string }; warnings: string[] };

export interface Builder {
  build(workspace: Workspace): BuildResult;
}

/** Does what `kustomize build` does. It never throws on the user's files. */
export function build(workspace: Workspace): BuildResult {
  return new Engine().build(workspace);
}

/** Gives the same results as `build`. Each call does again only the work that the changes since the last one reach. */
export function createBuilder(): Builder {
  const engine = new Engine();
  return { build: (workspace) => engine.rebuild(workspace) };
}

/** What builds keep for the next one. */
type Caches = Pick<PipelineContext, 'bases' | 'earlier' | 'kustomizations'>;

/** A builder that can also build with any mix of release flags, and from files that are not in the workspace. */
export class Engine implements Builder {
  readonly #sources: SourceCache;
  readonly #configs = new Map<string, ConfigMerger>();
  readonly #ofBuilds: Caches = { bases: new BaseCache(), earlier: undefined, kustomizations: undefined };
  readonly #basesOfRebuilds = new BaseCache();
  #ofRebuilds: (Caches & { readonly subject: string }) | undefined;

  constructor(sources = new SourceCache()) {
    this.#sources = sources;
  }

  /** An engine for trial builds. It shares this one's parsed files, but has its own cache of bases. */
  aside(): Engine {
    return new Engine(this.#sources);
  }

  /** Reuses parsed files and whole bases. Its result has the whole trace at once. */
  build(workspace: Workspace, flags = flagsFor(workspace), tree = treeOf(workspace)): BuildResult {
    const trace = runBuild(this.#start(workspace, flags, tree, this.#ofBuilds), workspace);
    return withTraces(resultOf(trace), { ...trace, placeOf }, () => trace);
  }

  /** Also reuses what each step made of each resource. This is quicker, unless the caller then asks for `traceOf`. */
  rebuild(workspace: Workspace): BuildResult {
    const [flags, tree] = [flagsFor(workspace), treeOf(workspace)];
    const subject = JSON.stringify([keyOf(flags), workspace.dir]);
    if (this.#ofRebuilds?.subject !== subject)
      this.#ofRebuilds = {
        subject,
        bases: this.#basesOfRebuilds,
        earlier: new EarlierWork(),
        kustomizations: new Map(),
      };
    const quick = runBuild(this.#start(workspace, flags, tree, this.#ofRebuilds), workspace);
    this.#ofRebuilds.earlier?.endBuild(!quick.failure);
    // An error is about what a step decided, and some quote the lines of a file.
    if (quick.failure) return this.build(workspace, flags, tree);

    // The caller may change its workspace in place, so the whole trace is built from what was read now.
    const [options, inputs] = [{ ...workspace }, withBases(quick.inputs)];
    let whole: Trace | undefined;
    const traceWhole = (): Trace =>
      (whole ??= runBuild(this.#start(options, flags, treeOfInputs(inputs), this.#ofBuilds), options));
    const movedPlaceOf = (span: Span): Place =>
      placeOf(
        inputs
          .flatMap(({ moves }) => moves)
          .reduce<Span | undefined>((found, moves) => found ?? moves.startOf(span), undefined) ?? span,
      );
    return withTraces(resultOf(quick), { ...quick, placeOf: movedPlaceOf }, traceWhole);
  }

  #start({ remotes = [] }: Workspace, flags: ReleaseFlags, tree: FileSource, caches: Caches): PipelineContext {
    const { bases, earlier, kustomizations } = caches;
    this.#sources.forgetMissing(tree);
    bases.startBuild(JSON.stringify([keyOf(flags), remotes]));
    return {
      tree,
      remotes,
      flags,
      sources: this.#sources,
      bases,
      earlier,
      kustomizations,
      configs: getOrCreate(this.#configs, keyOf(flags), () => new ConfigMerger(flags)),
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

function runBuild(build: PipelineContext, workspace: Workspace): Trace & { warnings: string[] } {
  const { flags, schemas, progress, warnings } = build;
  const known = () => ({ workspace, flags, schemas, warnings, layer: progress.top, inputs: build.inputs });
  try {
    return { ...buildWorkspace(build, workspace), ...known(), failure: undefined };
  } catch (thrown) {
    return { failure: buildErrorOf(thrown, build), ...known(), config: undefined, output: [] };
  }
}

function resultOf({ failure, flags, output, warnings }: ReturnType<typeof runBuild>): BuildResult {
  if (failure) return { ok: false, error: { message: errorMessageOf(failure, flags) }, warnings };
  return { ok: true, yaml: output.map(({ printed }) => printed.text).join('---\n'), warnings };
}

function flagsFor({ release = NEWEST_RELEASE }: Workspace): ReleaseFlags {
  return flagsOf(isRelease(release) ? release : NEWEST_RELEASE);
}

function buildWorkspace(build: PipelineContext, workspace: Workspace): Pick<Trace, 'config' | 'output'> {
  const { dir, release = NEWEST_RELEASE, loadRestrictor } = workspace;
  if (!isRelease(release)) fail({ code: 'unknown-release', span: undefined, release });
  const limit = exceededLimit(workspace);
  if (limit) fail({ code: 'limit', span: undefined, limit });

  const folderContext = { build, folder: topFolder(build, dir, loadRestrictor !== 'none') };
  const file = loadKustomization(folderContext);
  const origin = file.kustomization.buildMetadata.length > 0 ? { path: '', repo: '', ref: '' } : undefined;
  const context = layerContextOf(folderContext, file, {
    origin,
    inheritedNamespace: '',
    visit: JSON.stringify(['top', origin]),
  });
  build.progress.top = build.progress.layer = context.layer;
  chooseSchema(folderContext, file.kustomization);
  const accumulator = emptyAccumulator(build);
  runTask(buildLayer(context, accumulator));
  return { config: accumulator.config, output: withLineNumbers(finish(context, accumulator)) };
}

function withLineNumbers(output: readonly Printed[]): OutputResource[] {
  let firstLine = 1;
  return output.map(({ resource, printed }) => {
    const lastLine = firstLine + printed.lineCount - 1;
    const numbered = { resource, printed, firstLine, lastLine };
    firstLine = lastLine + 2;
    return numbered;
  });
}
