import type { BothSides } from '../analysis/index.ts';
import type { Verdict } from '../exchange/index.ts';
import type { PastedText } from '../exchange/report/index.ts';
import type { Workspace } from '../model/index.ts';
import type { DiffedFiles, RepositoryDiff } from '../project/builds/index.ts';
import { Connection } from './connection.ts';

const TIME_LIMIT_MS = 30_000;

/** Does an import's slow work in a Worker. A new question cancels the last, which gives `undefined`. */
export class ImportClient {
  readonly #connection = new Connection(startWorker, TIME_LIMIT_MS);
  #questions = 0;

  read(text: string): Promise<PastedText | undefined> {
    return this.#ask('read', [text]);
  }

  verdict(workspace: Workspace): Promise<Verdict | undefined> {
    return this.#ask('verdict', [], workspace);
  }

  pathsNeeded(sides: BothSides<DiffedFiles>): Promise<string[] | undefined> {
    return this.#ask('pathsNeeded', [sides]);
  }

  diff(sides: BothSides<DiffedFiles>): Promise<RepositoryDiff | undefined> {
    return this.#ask('diff', [sides]);
  }

  close(): void {
    this.#connection.close();
  }

  #ask<Answer>(
    name: string,
    args: unknown[],
    workspace: Workspace = { files: {}, dir: '.' },
  ): Promise<Answer | undefined> {
    this.#connection.cancel();
    return this.#connection.request({ name, args, resultId: ++this.#questions }, workspace);
  }
}

function startWorker(): Worker {
  return new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module', name: 'import' });
}
