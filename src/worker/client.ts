import type { ResourceSummary } from '../analysis/index.ts';
import { messageOf, RecentMap } from '../base/index.ts';
import type { Explanation } from '../diagnostics/index.ts';
import { newChartSeed, withDelta, type Workspace } from '../model/index.ts';
import type {
  AnswerOf,
  ArgumentsOf,
  BuildView,
  ExplainQuery,
  FailedView,
  QuickQueries,
  SharingQueries,
  SlowQueries,
} from '../project/builds/index.ts';
import { Connection, type WorkerPort } from './connection.ts';
import { OutputText } from './output-text.ts';
import { TypingPause } from './typing-pause.ts';

/** These read only `outputTraceOf`, so they can run after every key press. All others wait for a pause in typing. */
const ASKED_AT_ONCE = new Set<keyof QuickQueries>(['history', 'layers', 'questionsAtLine', 'fieldGroupsAtLine']);

/**
 * Runs builds in one Worker, and slow queries in a second one. An edit can kill the second without losing the cache of
 * the first. A query resolves to `undefined` if its answer is no longer needed. If its Worker fails, it rejects with a
 * message for the user.
 */
export class BuildClient {
  readonly #quick: Connection;
  readonly #slow: Connection;
  readonly #workspaces = new RecentMap<number, Workspace>();
  readonly #pause = new TypingPause();
  /** The last one that the build Worker sent, even if it was not shown. */
  #output = new OutputText([]);
  #seed = newChartSeed();
  #newestId = 0;
  #lastBuild: Promise<unknown> = Promise.resolve();

  constructor(options: ClientOptions = {}) {
    const { startQuick = startQuickWorker, startSlow = startSlowWorker, timeLimitMs = 30_000 } = options;
    this.#quick = new Connection(startQuick, timeLimitMs, () => this.#seed);
    this.#slow = new Connection(startSlow, timeLimitMs, () => this.#seed);
  }

  /**
   * Builds a snapshot, which must not change afterwards. Gives `undefined` if a newer build was requested in the
   * meantime.
   */
  build(workspace: Workspace, trigger: BuildTrigger = { isTyped: false }): Promise<BuildReport | undefined> {
    const id = ++this.#newestId;
    this.#slow.cancel();
    if (trigger.isTyped) this.#pause.noteKey(this.#output.lineCount);
    else this.#pause.startNow();
    const report = this.#lastBuild.then(() => this.#buildUnlessOvertaken(id, workspace));
    this.#lastBuild = report;
    return report;
  }

  /** Lets the queries run that wait for a pause in typing. */
  noteEndOfTyping(): void {
    this.#pause.startNow();
  }

  async explain(resultId: number, options?: ExplainQuery): Promise<Explanation[] | undefined> {
    const { files = {} } = this.#workspaces.get(resultId) ?? {};
    return (await this.askSlow('explain', resultId, options))?.map((explanation) => ({
      ...explanation,
      fixes: explanation.fixes.map(({ changes, ...fix }) => ({ ...fix, workspace: withDelta(files, changes) })),
    }));
  }

  /** The snapshot that one of the last few results was built from. */
  workspaceOf(resultId: number): Workspace | undefined {
    return this.#workspaces.get(resultId);
  }

  /** Runs one of the `QuickQueries` on one of the last few results. */
  async ask<Name extends keyof QuickQueries>(name: Name, resultId: number, ...args: ArgumentsOf<QuickQueries[Name]>) {
    if (this.#pause.next && !ASKED_AT_ONCE.has(name)) {
      await this.#pause.next;
      if (resultId !== this.#newestId) return undefined;
    }
    const workspace = this.#workspaces.get(resultId);
    return workspace && this.#quick.request<AnswerOf<QuickQueries[Name]>>({ name, resultId, args }, workspace);
  }

  /** Runs one of `SLOW_QUERIES` on the newest result, at a pause in typing. The next build cancels it. */
  async askSlow<Name extends keyof SlowQueries>(name: Name, resultId: number, ...args: ArgumentsOf<SlowQueries[Name]>) {
    if (this.#pause.next) await this.#pause.next;
    const workspace = resultId === this.#newestId ? this.#workspaces.get(resultId) : undefined;
    return workspace && this.#slow.request<AnswerOf<SlowQueries[Name]>>({ name, resultId, args }, workspace);
  }

  /** Like `askSlow`, but about the current files. If an edit cancels the query, it is asked again. */
  async askNewest<Name extends keyof SlowQueries>(name: Name, ...args: ArgumentsOf<SlowQueries[Name]>) {
    for (;;) {
      const id = this.#newestId;
      await this.#lastBuild;
      const answer = await this.askSlow(name, id, ...args);
      if (id === this.#newestId) return answer;
    }
  }

  /** Like `askNewest`, for an answer that typing does not change. It starts at once, and goes on through edits. */
  async askWhileTyping<Name extends keyof SlowQueries>(name: Name, ...args: ArgumentsOf<SlowQueries[Name]>) {
    for (;;) {
      const resultId = this.#newestId;
      await this.#lastBuild;
      const workspace = this.#workspaces.get(resultId);
      const answer =
        workspace &&
        (await this.#slow.request<AnswerOf<SlowQueries[Name]>>({ name, resultId, args }, workspace, {
          outlivesEdits: true,
        }));
      // An edit still stops the Worker if it has other work too.
      if (answer !== undefined || resultId === this.#newestId) return answer;
    }
  }

  /** Runs one of `SHARING_QUERIES` on a workspace, with no need for a `build` first. */
  async askSharing<Name extends keyof SharingQueries>(
    workspace: Workspace,
    name: Name,
    ...args: ArgumentsOf<SharingQueries[Name]>
  ) {
    return this.#slow.request<AnswerOf<SharingQueries[Name]>>({ name, resultId: ++this.#newestId, args }, workspace);
  }

  /** Charts make other random values from the next build on. Until then, both Workers make the same ones. */
  renewSeed(): void {
    this.#seed = newChartSeed();
  }

  /** Ends both Workers. The next build starts afresh. */
  dispose(): void {
    this.#newestId++;
    this.#workspaces.clear();
    this.#pause.startNow();
    this.#quick.close();
    this.#slow.close();
  }

  async #buildUnlessOvertaken(id: number, workspace: Workspace): Promise<BuildReport | undefined> {
    if (isSlowToSend(workspace)) await new Promise((resolve) => setTimeout(resolve));
    if (id !== this.#newestId) return undefined;
    try {
      const view = await this.#quick.request<BuildView>({ name: 'view', resultId: id, args: [] }, workspace);
      if (view?.ok) this.#output = new OutputText(view.output, this.#output);
      if (!view || id !== this.#newestId) return undefined;
      this.#workspaces.set(id, workspace);
      const output = this.#output;
      return view.ok ? { ...view, id, output, resources: output.resources } : { ...view, id, resources: [] };
    } catch (thrown) {
      if (id !== this.#newestId) return undefined;
      return { id, ok: false, stopped: true, error: { message: messageOf(thrown) }, warnings: [], resources: [] };
    }
  }
}

export interface BuildTrigger {
  isTyped: boolean;
}

export type BuildReport = ({ ok: true; output: OutputText; warnings: string[] } | FailedView) & {
  id: number;
  resources: ResourceSummary[];
  /** The Worker hung or died: `error.message` is ours, not kustomize's, and there is nothing to ask about. */
  stopped?: true;
};

interface ClientOptions {
  timeLimitMs?: number;
  startQuick?: () => WorkerPort;
  startSlow?: () => WorkerPort;
}

/**
 * A large workspace is sent in a separate task, so that it does not delay the key press. A small one is sent at once.
 */
function isSlowToSend({ files, openFile = '' }: Workspace): boolean {
  return (files[openFile]?.length ?? 0) > 1_000_000 || Object.keys(files).length > 2000;
}

function startQuickWorker(): WorkerPort {
  return new Worker(new URL('./build.worker.ts', import.meta.url), { type: 'module', name: 'build' });
}

function startSlowWorker(): WorkerPort {
  return new Worker(new URL('./slow.worker.ts', import.meta.url), { type: 'module', name: 'slow' });
}
