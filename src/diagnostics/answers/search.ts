// Tries the edits of the likeliest causes, and lets the builds decide between them.
import {
  applyEdits,
  distanceOf,
  editsBetween,
  unmetFacts,
  type AskedQuestion,
  type Fact,
} from '../../analysis/index.ts';
import { getOrCreate } from '../../base/index.ts';
import { traceOf, type Builder, type Trace } from '../../engine/index.ts';
import { nodesIn } from '../../yaml/index.ts';
import type { IsAsked, OutputChange, Proposal, ProvedFix } from '../finding.ts';
import { proveFixes } from '../fixes/prove.ts';
import { isAboutResource, suspectsOf, type Suspect } from './causes/causes.ts';
import { knownMistakes } from './causes/known-mistakes.ts';
import { coverWithPatch } from './edits/patches.ts';
import { BuildOutline } from './outline.ts';

/** A suspect, after its edits were tried. */
export interface Verdict extends Suspect {
  /** Those that bring the build closer to what is wanted, the best first. */
  readonly fixes: readonly ProvedFix[];
}

interface Trial {
  readonly proposal: Proposal;
  readonly after: Trace;
  readonly distance: number;
}

/** Each trial is a build. A larger build gets fewer. */
const TRIALS = { most: 500, least: 12, fieldBudget: 1_500_000, ofOneSuspect: 45 };
/** How many edits one fix may be made of. */
const MOST_ROUNDS = 5;
/** What a fix that works adds to the evidence for its cause. A whole expected output leaves a wrong fix no room. */
const PROOF = { partial: 1.4, whole: 8 };

export class FixSearch {
  readonly #builder: Builder;
  readonly #asked: readonly AskedQuestion[];
  readonly #kept: readonly AskedQuestion[];
  readonly #isWhole: boolean;
  #trialsLeft: number;

  /** `asked` are the questions to meet. `kept` are others, which are met and must stay so. */
  constructor(size: Trace, builder: Builder, asked: readonly AskedQuestion[], kept: readonly AskedQuestion[]) {
    this.#builder = builder;
    this.#asked = asked;
    this.#kept = kept;
    this.#isWhole = asked.some((question) => 'isWhole' in question);
    const fields = size.output.reduce((sum, { resource }) => sum + nodesIn(resource.node).length, 1);
    this.#trialsLeft = Math.max(TRIALS.least, Math.min(TRIALS.most, TRIALS.fieldBudget / fields));
  }

  factsIn(trace: Trace): Fact[] {
    return this.#asked.flatMap((question) => unmetFacts(trace, question));
  }

  /** The suspects in a new order, in which one whose edit works comes before one that only looks likely. */
  judge(outline: BuildOutline, facts: readonly Fact[], suspects: readonly Suspect[]): Verdict[] {
    const start = distanceOf(facts);
    const verdicts: Verdict[] = [];
    const unfinished: { at: number; trial: Trial }[] = [];
    const weight = this.#isWhole ? PROOF.whole : PROOF.partial;
    const verdictOn = (suspect: Suspect, proposals: readonly Proposal[], penalty = 0): Verdict => {
      const fixes = this.prove(outline.trace, facts, proposals);
      const [best] = fixes;
      if (!best) return { ...suspect, fixes };
      const gain = best.distance === 0 ? 1 : (1 - best.distance / start) / 3;
      const doubt = Number(!!best.proposal.dropsInput) * 0.3 + (this.#isWhole ? 0 : Math.min(0.6, best.cost / 10));
      return { ...suspect, fixes, score: suspect.score + gain * weight * (best.harm ? 0.9 : 1) - doubt - penalty };
    };
    const isSettled = (next?: Suspect): boolean =>
      verdicts.some(
        ({ fixes: [best], score }) => best?.distance === 0 && !best.harm && (!next || score >= next.score + weight),
      );

    for (const suspect of [...suspects, ...knownMistakes(outline, facts)].toSorted(
      (left, right) => right.score - left.score,
    )) {
      if (isSettled(suspect)) break;
      const trials = this.#try(outline.trace, suspect, start);
      const [best] = trials;
      if (best && best.distance > 0) unfinished.push({ at: verdicts.length, trial: best });
      const proposals = trials.filter(({ distance }) => distance === best?.distance).map(({ proposal }) => proposal);
      verdicts.push(verdictOn(suspect, proposals));
    }
    const leading = unfinished.toSorted((left, right) => verdicts[right.at]!.score - verdicts[left.at]!.score);
    for (const { at, trial } of leading.slice(0, 3)) {
      const verdict = verdicts[at]!;
      const own = suspects.find(({ cause }) => cause === verdict.cause);
      if (!own || isSettled(own)) continue;
      const finished = this.carryOn(outline.trace, trial.proposal, trial.after);
      if (finished) verdicts[at] = verdictOn(own, [finished, trial.proposal], this.#isWhole ? 2 : 0.3);
    }
    return verdicts.toSorted((left, right) => right.score - left.score);
  }

  /** Adds edits to a first one until all is met. Undefined if that does not come about. `after` has the first edit. */
  carryOn(before: Trace, first: Proposal, after: Trace, canCover = false): Proposal | undefined {
    const proposals = [first];
    let trace = after;
    for (let facts = this.factsIn(trace); facts.length > 0; facts = this.factsIn(trace)) {
      const next = proposals.length < MOST_ROUNDS && this.#nextStep(trace, facts, canCover);
      if (!next) return undefined;
      proposals.push(next.proposal);
      trace = next.after;
    }
    const titles = [...new Set(proposals.map(({ title }) => title))];
    return {
      title: titles.join('. '),
      edits: editsBetween(before.workspace, trace.workspace),
      isWorkaround: proposals.some(({ isWorkaround }) => isWorkaround),
      dropsInput: proposals.some(({ dropsInput }) => dropsInput),
    };
  }

  /** A patch over each symptom, for when no cause can be mended. */
  workaround(outline: BuildOutline, facts: readonly Fact[]): Proposal | undefined {
    this.#trialsLeft = Math.max(this.#trialsLeft, 2 * MOST_ROUNDS);
    const first = facts.length <= MOST_ROUNDS && this.#nextStep(outline.trace, facts, true);
    return first ? this.carryOn(outline.trace, first.proposal, first.after, true) : undefined;
  }

  prove(before: Trace, facts: readonly Fact[], proposals: readonly Proposal[]): ProvedFix[] {
    const start = distanceOf(facts);
    const distance = (after: Trace): number => this.#distanceOf(after);
    const isAsked: IsAsked = (change, after) =>
      facts.some((fact) => isAbout(fact, change)) || (this.#isWhole && distance(after) === 0);
    const effect = (after: Trace): string =>
      distance(after) === 0
        ? 'The build then gives what is expected.'
        : 'The build then gives a part of what is expected.';
    return proveFixes(
      { proposals: proposals.map((proposal) => ({ ...proposal, effect })) },
      { before, builder: this.#builder, isGone: (after) => distance(after) < start, isAsked, distance },
    );
  }

  #nextStep(trace: Trace, facts: readonly Fact[], onlyCover: boolean): Trial | undefined {
    const outline = new BuildOutline(trace, trace.layer!);
    const start = distanceOf(facts);
    if (onlyCover) {
      const fact = facts.filter(isAboutResource).find(({ kind }) => kind !== 'order');
      return this.#tryEach(trace, fact ? coverWithPatch(outline, fact) : [], start)[0];
    }
    const MOST_SUSPECTS = 6;
    let best: Trial | undefined;
    for (const suspect of suspectsOf(outline, facts).slice(0, MOST_SUSPECTS)) {
      const [trial] = this.#try(trace, suspect, start);
      if (trial && trial.distance < (best?.distance ?? Infinity)) best = trial;
      if (best?.distance === 0) break;
    }
    return best;
  }

  #try(trace: Trace, { cause, others }: Suspect, start: number): Trial[] {
    const proposals = [cause, ...others.slice(0, 2)].flatMap(({ propose }) => propose()).filter((each) => !!each);
    const distinct = new Map(proposals.filter(({ edits }) => edits.length > 0).map((each) => [keyOf(each), each]));
    return this.#tryEach(trace, [...distinct.values()].slice(0, TRIALS.ofOneSuspect), start);
  }

  /** The proposals that bring the build closer, the closest first. */
  #tryEach({ workspace }: Trace, proposals: readonly Proposal[], start: number): Trial[] {
    const trials = proposals.flatMap((proposal) => {
      const edited = this.#trialsLeft >= 1 && applyEdits(workspace, proposal.edits);
      if (!edited) return [];
      this.#trialsLeft--;
      const after = traceOf(this.#builder.build(edited));
      return [{ proposal, after, distance: this.#distanceOf(after) }];
    });
    const rank = ({ distance, proposal }: Trial): number => distance + Number(!!proposal.dropsInput) / 2;
    return trials.filter(({ distance }) => distance < start).toSorted((left, right) => rank(left) - rank(right));
  }

  readonly #distances = new WeakMap<Trace, number>();

  #distanceOf(trace: Trace): number {
    return getOrCreate(this.#distances, trace, () =>
      trace.failure || this.#kept.some((question) => unmetFacts(trace, question).length > 0)
        ? Infinity
        : distanceOf(this.factsIn(trace)),
    );
  }
}

function keyOf({ edits }: Proposal): string {
  return JSON.stringify(
    edits.map((edit) =>
      edit.kind === 'text' ? [edit.span.source.file, edit.span.start, edit.span.end, edit.text] : edit,
    ),
  );
}

/** Whether a change is at the field of a fact, inside it or around it. */
function isAbout({ resource, path, kind }: Fact, change: OutputChange): boolean {
  if (!resource) return kind === 'missing' && !change.earlier;
  const shared = Math.min(path.length, change.path.length);
  const isSameKey = (key: string | number, at: number): boolean => typeof key === 'number' || key === change.path[at];
  const isWholeResource = change.path.length === 0 && path.length > 0;
  return change.earlier === resource && !isWholeResource && path.slice(0, shared).every(isSameKey);
}
