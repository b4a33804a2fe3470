import type { Engine } from '../../engine/build.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { linesOf } from './blocks.ts';
import { shrink, type Shrinking } from './shrink.ts';
import { testFor, type Symptom } from './symptom.ts';

export interface ShrinkProgress {
  files: number;
  lines: number;
  builds: number;
  /** Only once nothing more can go. */
  result?: Workspace;
}

/** A shrink that runs in slices, so that whoever asks for them can show progress and stop at any time. */
export class ShrinkSession {
  readonly #steps: Shrinking;
  #best: Workspace;
  #builds = 0;

  constructor(workspace: Workspace, symptom: Symptom, engine: Engine) {
    this.#best = workspace;
    this.#steps = shrink(workspace, testFor(symptom, workspace, engine.aside()));
  }

  /** Builds at least once, and on for as long as `hasTime` says so. */
  advance(hasTime: () => boolean): ShrinkProgress {
    do {
      const { done, value } = this.#steps.next();
      if (done) return { ...sizeOf(this.#best), builds: this.#builds, result: this.#best };
      this.#best = value;
      this.#builds++;
    } while (hasTime());
    return { ...sizeOf(this.#best), builds: this.#builds };
  }
}

function sizeOf({ files }: Workspace): { files: number; lines: number } {
  const contents = Object.values(files);
  const lines = contents.reduce((sum, content) => sum + (typeof content === 'string' ? linesOf(content).length : 0), 0);
  return { files: contents.length, lines };
}
