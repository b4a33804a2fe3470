// What passes between the page and a Worker.
import type { ChartSeed, WorkspaceDelta } from '../model/index.ts';

/** Every request says what the result was built from, so a new Worker can answer for the one it replaced. */
export interface WorkerRequest extends WorkerQuestion {
  changes: WorkspaceDelta;
  /** Without it, the Worker has one of its own. */
  seed?: ChartSeed | undefined;
}

export interface WorkerQuestion {
  name: string;
  resultId: number;
  args: unknown[];
}

export type WorkerReply = { ok: true; answer: unknown } | { ok: false; errorMessage: string };
