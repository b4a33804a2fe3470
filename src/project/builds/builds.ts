import { RecentMap } from '../../base/index.ts';
import { Engine, type BuildResult, type FileSource, type FluxRunner } from '../../engine/index.ts';
import type { RenderChart } from '../../helm/index.ts';
import { newChartSeed, type ChartSeed, type Workspace } from '../../model/index.ts';
import { seededRunner } from './helm-runners.ts';

/** A finished build. It is the first argument of every query. */
export interface Built {
  workspace: Workspace;
  result: BuildResult;
  /** The engine that made it. A query that builds again uses this one, to reuse its caches. */
  builder: Engine;
}

/** A question about a build. Its other arguments and its answer are plain data, so they can cross to a Worker. */
export type Query = (built: Built, ...args: never[]) => unknown;

export type ArgumentsOf<Q> = Q extends (built: Built, ...args: infer Arguments) => unknown ? Arguments : never;

export type AnswerOf<Q extends Query> = ReturnType<Q>;

interface BuildsOptions {
  /** For a caller that wants each output quickly, and seldom asks what the steps decided. */
  reusesSteps?: boolean;
  /** For a caller that has these already, and will not wait for `loadHelm` and `loadFlux`. */
  renderChart?: RenderChart;
  runFlux?: FluxRunner;
}

/** Builds workspaces with one engine, whose caches make each next build quicker, and keeps the last few results. */
export class Builds {
  #renderChart: RenderChart | undefined;
  #runFlux: FluxRunner | undefined;
  #loadMissing: (() => Promise<void>) | undefined;
  #seed = newChartSeed();
  #engine = this.#newEngine();
  readonly #results = new RecentMap<number, Built>();
  readonly #reusesSteps: boolean;

  constructor({ reusesSteps = false, renderChart, runFlux }: BuildsOptions = {}) {
    [this.#reusesSteps, this.#renderChart, this.#runFlux] = [reusesSteps, renderChart, runFlux];
  }

  /** After a build has thrown because it needs Helm or Flux: the function that loads it. It is given once. */
  takeMissingPart(): (() => Promise<void>) | undefined {
    const load = this.#loadMissing;
    this.#loadMissing = undefined;
    return load;
  }

  async loadHelm(): Promise<void> {
    this.#renderChart = (await import('../../helm/index.ts')).renderChart;
  }

  async loadFlux(): Promise<void> {
    this.#runFlux = (await import('../../flux/index.ts')).runFlux;
  }

  /** For several Workers whose charts must make the same random values. */
  useSeed(seed: ChartSeed): void {
    if (seed.secret === this.#seed.secret) return;
    this.#seed = seed;
    this.#engine = this.#newEngine();
  }

  /** With `tree`, the files are read from there and not from the workspace. The command passes the disk. */
  build(workspace: Workspace, tree?: FileSource): Built {
    const result =
      this.#reusesSteps && !tree ? this.#engine.rebuild(workspace) : this.#engine.build(workspace, undefined, tree);
    return { workspace, result, builder: this.#engine };
  }

  /** Asks about the result with this id. If that result is not kept, it is first built from `workspace()`. */
  ask<Answer>(resultId: number, workspace: () => Workspace, question: (built: Built) => Answer): Answer {
    try {
      const built = this.#results.get(resultId) ?? this.build(workspace());
      if (!this.#results.has(resultId)) this.#results.set(resultId, built);
      return question(built);
    } catch (error) {
      // The error may have left a cache half updated.
      this.#engine = this.#newEngine();
      throw error;
    }
  }

  #newEngine(): Engine {
    const render: RenderChart = (request, host) => {
      if (this.#renderChart) return this.#renderChart(request, host);
      this.#loadMissing = () => this.loadHelm();
      throw new Error('Helm is not loaded.');
    };
    const runFlux: FluxRunner = (request) => {
      if (this.#runFlux) return this.#runFlux(request);
      this.#loadMissing = () => this.loadFlux();
      throw new Error('Flux is not loaded.');
    };
    return new Engine(seededRunner(render, this.#seed), runFlux);
  }
}
