import { deltaBetween, type ChartSeed, type Workspace } from '../model/index.ts';
import type { WorkerQuestion, WorkerReply, WorkerRequest } from './protocol.ts';

/** The page's end of one Worker. It starts the Worker when needed, and drops it when it hangs or dies. */
export class Connection {
  readonly #start: () => WorkerPort;
  readonly #timeLimitMs: number;
  readonly #seedOf: (() => ChartSeed) | undefined;
  #port: WorkerPort | undefined;
  #sentFiles: Workspace['files'] = {};
  /** A Worker answers in the order it was asked. */
  #waiting: Waiter[] = [];
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(start: () => WorkerPort, timeLimitMs: number, seedOf?: () => ChartSeed) {
    this.#seedOf = seedOf;
    this.#start = start;
    this.#timeLimitMs = timeLimitMs;
  }

  /** Resolves to `undefined` if the connection is closed first. `cancel` spares a request that `outlivesEdits`. */
  request<Answer>(
    question: WorkerQuestion,
    workspace: Workspace,
    { outlivesEdits = false } = {},
  ): Promise<Answer | undefined> {
    return new Promise((resolve, reject) => {
      this.#port ??= this.#open();
      const request: WorkerRequest = {
        ...question,
        seed: this.#seedOf?.(),
        changes: deltaBetween(this.#sentFiles, workspace),
      };
      this.#port.postMessage(request);
      this.#sentFiles = workspace.files;
      this.#waiting.push({ resolve: (answer) => resolve(answer as Answer | undefined), reject, outlivesEdits });
      if (this.#waiting.length === 1) this.#resetWatchdog();
    });
  }

  /** Stops the Worker if it has work that an edit makes useless. Otherwise it is kept, with its cache. */
  cancel(): void {
    if (this.#waiting.some(({ outlivesEdits }) => !outlivesEdits)) this.close();
  }

  close(): void {
    for (const waiter of this.#drop()) waiter.resolve(undefined);
  }

  #open(): WorkerPort {
    const port = this.#start();
    port.addEventListener('message', (event) => {
      if (port === this.#port) this.#receive(event.data as WorkerReply);
    });
    port.addEventListener('error', (event) => {
      if (port !== this.#port) return;
      // A script that fails to load gives an event with no message.
      const cause = event.message || 'its script could not be loaded';
      this.#fail(`The Worker stopped unexpectedly (${cause}). Your files are safe, and the Worker is restarted.`);
    });
    return port;
  }

  #receive(reply: WorkerReply): void {
    const waiter = this.#waiting.shift();
    this.#resetWatchdog();
    if (reply.ok) waiter?.resolve(reply.answer);
    else waiter?.reject(new Error(reply.errorMessage));
  }

  #resetWatchdog(): void {
    clearTimeout(this.#watchdog);
    if (this.#waiting.length === 0) return;
    const message = `The Worker ran past the limit of ${this.#timeLimitMs / 1000} s. Your files are safe, and the Worker is restarted.`;
    this.#watchdog = setTimeout(() => this.#fail(message), this.#timeLimitMs);
  }

  #fail(message: string): void {
    for (const waiter of this.#drop()) waiter.reject(new Error(message));
  }

  /** Ends the Worker, and returns the requests that were waiting for it. */
  #drop(): Waiter[] {
    clearTimeout(this.#watchdog);
    this.#port?.terminate();
    this.#port = undefined;
    this.#sentFiles = {};
    return this.#waiting.splice(0);
  }
}

/** What is used of a `Worker`. */
export type WorkerPort = Pick<Worker, 'postMessage' | 'addEventListener' | 'terminate'>;

interface Waiter {
  resolve(answer: unknown): void;
  reject(error: Error): void;
  outlivesEdits: boolean;
}
