// Builds with proposed edits, and measures how close each comes to what is wanted.
import {
  applyEdits,
  definitionOf,
  distanceOf,
  fileAndLine,
  unmetFacts,
  type AskedQuestion,
  type Fact,
} from '../../analysis/index.ts';
import { getOrCreate, groupBy, sortedByRanks } from '../../base/index.ts';
import { outputTraceOf, traceOf, type Engine, type Trace } from '../../engine/index.ts';
import type { Resource } from '../../model/index.ts';
import { nodesIn } from '../../yaml/index.ts';
import type { IsAsked, OutputChange, Proposal, ProvedFix } from '../finding.ts';
import { proveFixes } from '../fixes/prove.ts';

export interface Trial {
  readonly proposal: Proposal;
  readonly after: Trace;
  /** 0 if it gives all that is wanted. */
  readonly distance: number;
}

/** Each trial is a build, so a larger build gets fewer. */
const TRIALS = { most: 500, least: 12, fieldBudget: 1_500_000, atOnce: 45 };

export class Trials {
  /** Whether the whole output is expected. */
  readonly isWhole: boolean;
  readonly #builder: Engine;
  readonly #asked: readonly AskedQuestion[];
  readonly #kept: readonly AskedQuestion[];
  readonly #distances = new WeakMap<object, number>();
  #left: number;

  /** `asked` are the questions to meet. `kept` are others, which are met and must stay so. */
  constructor({ output }: Trace, builder: Engine, asked: readonly AskedQuestion[], kept: readonly AskedQuestion[]) {
    this.#builder = builder;
    this.#asked = asked;
    this.#kept = kept;
    this.isWhole = asked.some((question) => 'isWhole' in question);
    const fields = output.reduce((sum, { resource }) => sum + nodesIn(resource.node).length, 1);
    this.#left = Math.max(TRIALS.least, Math.min(TRIALS.most, TRIALS.fieldBudget / fields));
  }

  factsIn(trace: Pick<Trace, 'output' | 'layer'>): Fact[] {
    return this.#asked.flatMap((question) => unmetFacts(trace, question));
  }

  /** Makes sure that a last resort can still be tried. */
  reserve(count: number): void {
    this.#left = Math.max(this.#left, count);
  }

  /** The proposals that bring the build closer, the closest first. Of equals, a change in one place comes first. */
  run(before: Trace, proposals: readonly (Proposal | false | undefined)[]): Trial[] {
    const withEdits = proposals.filter((proposal): proposal is Proposal => !!proposal && proposal.edits.length > 0);
    const closer = groupBy(withEdits, keyOf)
      .slice(0, TRIALS.atOnce)
      .flatMap(([proposal]) => {
        const edited = this.#left >= 1 && applyEdits(before.workspace, proposal.edits);
        if (!edited) return [];
        this.#left--;
        // Most trials come no closer, and those need only their output.
        const result = this.#builder.rebuild(edited);
        const distance = result.ok ? this.#distanceOf(outputTraceOf(result)) : Infinity;
        return distance < this.#distanceOf(before) ? { proposal, after: traceOf(result), distance } : [];
      });
    return sortedByRanks(closer, ({ distance, proposal }) => [
      distance,
      Number(!!proposal.dropsInput),
      Number(proposal.edits.length > 1),
    ]);
  }

  /** Also builds the other folders that share the edited files, and lists what else changes. */
  prove(before: Trace, facts: readonly Fact[], proposals: readonly Proposal[]): ProvedFix[] {
    const distance = (after: Trace): number => this.#distanceOf(after);
    const isAsked: IsAsked = (change, after) =>
      facts.some((fact) => isAbout(fact, change, after.workspace.dir === before.workspace.dir)) ||
      (this.isWhole && distance(after) === 0);
    const effect = (after: Trace): string =>
      `The build then gives ${distance(after) === 0 ? '' : 'a part of '}what is expected.`;
    const isGone = (after: Trace): boolean => distance(after) < distance(before);
    return proveFixes(
      { proposals: proposals.map((proposal) => ({ ...proposal, effect })) },
      { before, builder: this.#builder, isGone, isAsked, distance },
    );
  }

  #distanceOf(trace: Pick<Trace, 'output' | 'layer'> & Partial<Trace>): number {
    return getOrCreate(this.#distances, trace, () => {
      const isBroken = trace.failure || this.#kept.some((question) => unmetFacts(trace, question).length > 0);
      return isBroken ? Infinity : distanceOf(this.factsIn(trace));
    });
  }
}

function keyOf({ edits }: Proposal): string {
  const parts = edits.map((edit) =>
    edit.kind === 'text' ? [edit.span.source.file, edit.span.start, edit.span.end, edit.text] : edit,
  );
  return JSON.stringify(parts);
}

/** Whether a change is at the field of a fact or inside it, or adds or takes away just what holds that field. */
function isAbout({ resource, path, kind }: Fact, change: OutputChange, isOwnBuild: boolean): boolean {
  if (!resource) return kind === 'missing' && !change.earlier;
  const isSameKey = (key: string | number, at: number): boolean => typeof key === 'number' || key === change.path[at];
  const isAround = change.path.length < path.length;
  // An index meets any item, but to ask for a new item is not to ask that another changes or goes.
  if (kind === 'missing' && !isAround && change.before) return false;
  const losesMore =
    change.before !== undefined && nodesIn(change.before).filter((node) => node.kind === 'scalar').length > 1;
  const isOnPath = path.slice(0, change.path.length).every(isSameKey);
  // A build that has this one as its base has changed the resource further.
  const { earlier } = change;
  const isSameResource = isOwnBuild
    ? earlier === resource
    : !!earlier && placeOfDefinition(earlier) === placeOfDefinition(resource);
  return isSameResource && isOnPath && !(isAround && losesMore && !change.after);
}

function placeOfDefinition(resource: Resource): string {
  return fileAndLine(definitionOf(resource).span);
}
