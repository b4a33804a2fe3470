// What a rebuild takes over from earlier builds. Documents are immutable, so a step that meets the same resource with
// the same settings gives the same result. docs/architecture.md explains this under "Rebuilds".
import { getOrCreate, isSameList } from '../../base/index.ts';
import type { Step } from '../../model/index.ts';
import type { ReadContext } from '../files/read-context.ts';
import { isSameSchemaState, type Schemas, type SchemaState } from './schema/schemas.ts';

/** What a step's result for one resource takes from the others. The values are compared by identity. */
export type OtherInputs = (name: string) => readonly unknown[];

/** One piece of a step's work, such as the edit of one resource. */
export interface Work<Result> {
  /** Asked for the name "", and for each name that `run` adds to its set. */
  readonly others?: OtherInputs | undefined;
  /** A step may edit one resource several times. */
  readonly turn?: number;
  readonly run: (namesRead: Set<string>) => Result;
}

export interface DoneWork<Result> {
  readonly result: Result;
  readonly namesRead: ReadonlySet<string>;
}

interface KeptWork extends DoneWork<unknown> {
  readonly turn: number;
  readonly others: readonly unknown[];
  readonly copiedNodes: number;
  readonly schemaBefore: SchemaState;
  readonly schemaAfter: SchemaState;
}

interface KeptStep {
  readonly step: Step;
  readonly settings: readonly unknown[];
}

/** The parts of a build that a step's work can change. */
export type WorkContext = Pick<ReadContext, 'budget' | 'warnings'> & {
  readonly schemas: Schemas;
  readonly earlier: EarlierWork | undefined;
};

export class EarlierWork {
  /** The steps of each visit to a kustomization, by key: as of the last build that passed, and of this build. */
  readonly #steps = new Map<string, Map<string, KeptStep>>();
  readonly #newSteps = new Map<string, Map<string, KeptStep>>();
  readonly #results = new WeakMap<Step, WeakMap<object, KeptWork>>();

  /** The step of an earlier build, if that had the key and the settings of `fresh`. */
  stepLike(visit: string, fresh: Step, settings: readonly unknown[]): Step {
    const old = this.#steps.get(visit)?.get(fresh.key);
    const kept = old && isSameList(old.settings, settings) ? old : { step: fresh, settings };
    getOrCreate(this.#newSteps, visit, () => new Map<string, KeptStep>()).set(fresh.key, kept);
    return kept.step;
  }

  /** While the user types, many builds fail halfway. The steps that they did not reach are still of use. */
  endBuild(hasPassed: boolean): void {
    if (hasPassed) for (const [visit, steps] of this.#newSteps) this.#steps.set(visit, steps);
    this.#newSteps.clear();
  }

  resultsOf(step: Step): WeakMap<object, KeptWork> {
    return getOrCreate(this.#results, step, () => new WeakMap<object, KeptWork>());
  }
}

/** Does the work, unless a rebuild finds that `step` has done it for the same `input` before. */
export function once<Result>(build: WorkContext, step: Step, input: object, work: Work<Result>): DoneWork<Result> {
  const { schemas, budget, warnings } = build;
  const { others, turn = 0 } = work;
  const results = build.earlier?.resultsOf(step);
  const kept = results?.get(input);
  if (
    kept?.turn === turn &&
    kept.copiedNodes <= budget.remaining &&
    isSameSchemaState(kept.schemaBefore, schemas.state) &&
    (!others || isSameList(kept.others, valuesOf(others, kept.namesRead)))
  ) {
    budget.remaining -= kept.copiedNodes;
    schemas.state = kept.schemaAfter;
    return kept as DoneWork<Result>;
  }
  const [schemaBefore, remaining, warningCount] = [schemas.state, budget.remaining, warnings.length];
  const namesRead = others ? new Set(['']) : NO_NAMES;
  const result = work.run(namesRead);
  // Work that prints a warning is rare, so it is simply done again.
  if (warnings.length === warningCount) {
    results?.set(input, {
      result,
      namesRead,
      turn,
      others: others ? valuesOf(others, namesRead) : NO_VALUES,
      copiedNodes: remaining - budget.remaining,
      schemaBefore,
      schemaAfter: schemas.state,
    });
  }
  return { result, namesRead };
}

const NO_NAMES = new Set<string>();
const NO_VALUES: readonly unknown[] = [];

function valuesOf(others: OtherInputs, names: ReadonlySet<string>): unknown[] {
  const values: unknown[] = [];
  for (const name of names) {
    for (const value of others(name)) values.push(value);
    values.push(name);
  }
  return values;
}
