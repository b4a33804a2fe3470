import type { FileContent } from '../base/index.ts';
import { Builds, type Query } from '../project/builds/index.ts';
import type { WorkerReply, WorkerRequest } from './protocol.ts';

type Queries = Record<string, Query>;

const NOT_DOWNLOADED: WorkerReply = {
  ok: false,
  errorMessage: 'A part of the page could not be downloaded. Reload to try again.',
};

/** Makes this Worker answer the given queries. `loadOthers` is called when it is asked one that is not among them. */
export function serve(builds: Builds, first: Queries, loadOthers?: () => Promise<Queries>): void {
  const queries = { ...first };
  const respond = createResponder(queries, builds);

  async function answer(request: WorkerRequest): Promise<void> {
    // If the download fails, this one query fails, and builds go on.
    if (!queries[request.name]) Object.assign(queries, await loadOthers?.().catch(() => undefined));
    let reply = respond(request);
    // Only a build that reaches a chart downloads Helm, and only a Flux build downloads Flux.
    for (let load; (load = builds.takeMissingPart());)
      reply = await load().then(
        () => respond(request),
        () => NOT_DOWNLOADED,
      );
    self.postMessage(reply);
  }

  // The page matches replies to requests by their order.
  let lastAnswer = Promise.resolve();
  self.addEventListener('message', (event: MessageEvent<WorkerRequest>) => {
    lastAnswer = lastAnswer.then(() => answer(event.data)).catch(reportError);
  });
}

/** Holds the state of a Worker: the files that it was sent, and its builds. */
export function createResponder(queries: Queries, builds = new Builds()): (request: WorkerRequest) => WorkerReply {
  const files = new Map<string, FileContent>();
  return ({ name, resultId, args, changes, seed }) => {
    if (seed) builds.useSeed(seed);
    for (const path of changes.removed) files.delete(path);
    for (const [path, content] of changes.written) files.set(path, content);
    const workspace = () => ({ ...changes.settings, files: Object.fromEntries(files) });
    const query = queries[name];
    if (!query) return NOT_DOWNLOADED;
    try {
      return { ok: true, answer: builds.ask(resultId, workspace, (built) => query(built, ...(args as never[]))) };
    } catch (thrown) {
      return { ok: false, errorMessage: `This is a bug in the playground, not in your files: ${String(thrown)}` };
    }
  };
}
