import { resultsAgree } from '../../analysis/index.ts';
import type { Engine } from '../../engine/index.ts';
import type { Workspace } from '../../model/index.ts';
import { withLocalBases } from './local-remotes.ts';
import { shrink, type Shrinking } from './shrink.ts';
import { symptomTest, type Symptom, type SymptomTest } from './symptom.ts';

export interface ShrinkProgress {
  files: number;
  lines: number;
  builds: number;
  /** Set only when nothing more can be removed. */
  result?: Workspace;
}

/** A shrink that runs in slices, so that whoever asks for them can show progress and stop at any time. */
export class ShrinkSession {
  readonly #steps: Shrinking;
  #best: Workspace;
  #builds = 0;

  constructor(workspace: Workspace, symptom: Symptom, engine: Engine) {
    const start = startingPoint(workspace, symptom, engine.aside());
    this.#best = start.workspace;
    this.#steps = shrink(start.workspace, start.holds);
  }

  /** Builds at least once, and goes on while `hasTime` returns true. */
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

/** Remote bases are read-only, so they become local folders first, if the symptom is still there afterwards. */
function startingPoint(
  workspace: Workspace,
  symptom: Symptom,
  engine: Engine,
): { workspace: Workspace; holds: SymptomTest } {
  const { local, moved } = withLocalBases(workspace) ?? {};
  if (local && moved) {
    const movedSymptom = 'file' in symptom ? { ...symptom, file: symptom.file && moved(symptom.file) } : symptom;
    const holds = symptomTest(movedSymptom, local, engine);
    if (resultsAgree(engine.build(workspace), engine.build(local)) && holds(local)) return { workspace: local, holds };
  }
  return { workspace, holds: symptomTest(symptom, workspace, engine) };
}

function sizeOf({ files }: Workspace): { files: number; lines: number } {
  const contents = Object.values(files);
  const lines = contents.reduce((sum, content) => sum + (typeof content === 'string' ? countLines(content) : 0), 0);
  return { files: contents.length, lines };
}

function countLines(text: string): number {
  return text.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0;
}
