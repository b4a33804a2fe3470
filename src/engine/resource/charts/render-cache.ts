// Keeps what Helm printed, so that a chart is rendered again only when something that it read has changed.
import { getOrCreate, isSameList, type FileContent } from '../../../base/index.ts';
import type { ChartFiles, ChartRequest, ChartResult } from '../../../helm/index.ts';
import type { Source } from '../../../yaml/index.ts';
import { entryAt, namesIn } from '../../files/folder.ts';
import type { ReadContext } from '../../files/read-context.ts';
import { FOLDER, isSameEntry, isSameListing, type TreeEntry } from '../../files/tree.ts';

/**
 * How the engine runs Helm. The host gives it, with the renderer, the randomness and the clock inside. `use` names one
 * chart entry in one build. Each call of the function that comes back must draw the same random bytes and times.
 */
export type HelmRunner = (use: string) => (request: ChartRequest) => ChartResult;

export interface Render {
  readonly result: ChartResult;
  /** Helm's text. It is empty after a failure. */
  readonly output: Source;
}

export interface RenderJob {
  readonly use: string;
  /** All that the request is made from, without places. */
  readonly inputs: readonly FileContent[];
  /** Of the inline values. These are other objects after an edit of their file. */
  readonly places: readonly unknown[];
  request(): Omit<ChartRequest, 'files'>;
}

interface KeptRender extends Render {
  readonly inputs: readonly FileContent[];
  readonly files: FilesOfChart;
  readonly run: ReturnType<HelmRunner>;
  /** The same text as `result`, with the inline values at the places that were asked for last. */
  readonly placed: PlacedResult[];
}

interface PlacedResult extends Pick<RenderJob, 'places'> {
  readonly result: ChartResult;
}

/** Enough to try a fix, or an older release, and still find the first render. */
const KEPT = { rendersOfOneUse: 4, builds: 64 };

export class RenderCache {
  readonly runner: HelmRunner | undefined;
  readonly #byUse = new Map<string, { renders: KeptRender[]; lastUsed: number }>();
  #build = 0;

  constructor(runner: HelmRunner | undefined) {
    this.runner = runner;
  }

  startBuild(): void {
    this.#build++;
  }

  /** `result` has the places of this job's inline values. If those have moved, its first call renders again. */
  get(build: ReadContext, job: RenderJob): { render: Render; result: () => ChartResult } {
    const kept = getOrCreate(this.#byUse, job.use, () => ({ renders: [], lastUsed: 0 }));
    kept.lastUsed = this.#build;
    const render =
      kept.renders.find(({ inputs, files }) => isSameInputs(inputs, job.inputs) && files.areUnchanged(build)) ??
      this.#render(build, job);
    kept.renders = [render, ...kept.renders.filter((other) => other !== render)].slice(0, KEPT.rendersOfOneUse);
    let result: ChartResult | undefined;
    return { render, result: () => (result ??= resultAtPlaces(render, job)) };
  }

  #render(build: ReadContext, job: RenderJob): KeptRender {
    if (!this.runner) throw new TypeError('This engine was made without Helm.');
    for (const [use, { lastUsed }] of this.#byUse) if (lastUsed < this.#build - KEPT.builds) this.#byUse.delete(use);
    const [request, run, files] = [job.request(), this.runner(job.use), new FilesOfChart(build)];
    const result = run({ ...request, files });
    files.close();
    const output = { file: '', text: result.ok ? result.text : '' };
    return { result, output, inputs: job.inputs, files, run, placed: [{ places: job.places, result }] };
  }
}

function resultAtPlaces({ placed, run, files }: KeptRender, job: RenderJob): ChartResult {
  const known = placed.find(({ places }) => isSameList(places, job.places));
  if (known) return known.result;
  const result = run({ ...job.request(), files });
  // One for the tree of a build, and one for that of a rebuild.
  placed.unshift({ places: job.places, result });
  placed.splice(2);
  return result;
}

function isSameInputs(left: readonly FileContent[], right: readonly FileContent[]): boolean {
  return left.length === right.length && left.every((input, index) => isSameEntry(input, right[index]));
}

/** Notes what Helm reads. Once closed, it gives the files as they were then. */
class FilesOfChart implements ChartFiles {
  readonly #listings = new Map<string, readonly string[] | undefined>();
  readonly #entries = new Map<string, TreeEntry>();
  readonly #sources = new Map<string, Source>();
  #build: ReadContext | undefined;

  constructor(build: ReadContext) {
    this.#build = build;
  }

  close(): void {
    this.#build = undefined;
  }

  list(path: string): readonly string[] | undefined {
    return getOrCreate(this.#listings, path, () => this.#build && namesIn(this.#build, path));
  }

  content(path: string): FileContent | undefined {
    const entry = getOrCreate(this.#entries, path, () => this.#build && readForHelm(this.#build, path));
    if (entry === undefined || entry === FOLDER) return undefined;
    if (this.#build) this.#sources.set(path, this.#build.sources.get(path, entry).source);
    return entry;
  }

  source(path: string): Source {
    this.content(path);
    return this.#sources.get(path)!;
  }

  /** It reads them as Helm would, so the base around the chart comes to depend on them too. */
  areUnchanged(build: ReadContext): boolean {
    for (const [path, names] of this.#listings) if (!isSameListing(names, namesIn(build, path))) return false;
    for (const [path, entry] of this.#entries) if (!isSameEntry(entry, readForHelm(build, path))) return false;
    return true;
  }
}

function readForHelm(build: ReadContext, path: string): TreeEntry {
  build.inputs.loaded.add(path);
  return entryAt(build, path);
}
