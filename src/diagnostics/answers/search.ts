// Tries the edits of the likeliest causes, and lets the builds decide between them.
import { distanceOf, editsBetween, type Fact } from '../../analysis/index.ts';
import { sortedBy } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { ProvedFix } from '../finding.ts';
import { isAboutResource, suspectsOf, type Suspect } from './causes/causes.ts';
import { coverWithPatch } from './edits/patches.ts';
import { BuildOutline } from './outline.ts';
import type { Trial, Trials } from './trials.ts';

/** A suspect, after its edits were tried. */
export interface Verdict extends Suspect {
  /** Whether its edit leads to all that is wanted, maybe with more edits. They may do too much harm to be offered. */
  readonly explainsAll: boolean;
  /** The facts that its own edit meets. */
  readonly mended: readonly Fact[];
  /** Those that bring the build closer to what is wanted, the best first. */
  readonly fixes: readonly ProvedFix[];
}

/** How many edits one fix may be made of, and how many suspects are tried for each after the first. */
const MOST = { rounds: 5, suspectsOfRound: 6, carriedOn: 3 };

/** What a fix that works adds to the evidence for its cause. A whole expected output leaves a wrong fix no room. */
const PROOF = { partial: 1.4, whole: 8 };

/** The suspects in a new order, in which one whose edit works comes before one that only looks likely. */
export function judge(trials: Trials, trace: Trace, facts: readonly Fact[], suspects: readonly Suspect[]): Verdict[] {
  const weight = trials.isWhole ? PROOF.whole : PROOF.partial;
  const verdictOn = (suspect: Suspect, closest: readonly Trial[], own = closest[0], share = 1): Verdict => {
    const fixes = trials.prove(
      trace,
      facts,
      closest.map(({ proposal }) => proposal),
    );
    const [{ distance, proposal } = { distance: distanceOf(facts), proposal: undefined }] = closest;
    const gain = distance === 0 ? share : (1 - distance / distanceOf(facts)) / 3;
    const [best] = fixes;
    const doubts = [proposal?.dropsInput && 0.3, best?.harm && 0.2, Math.min(0.5, (best?.cost ?? 0) / 10)];
    const score = doubts.reduce((rest: number, doubt) => rest - (doubt || 0), suspect.score + gain * weight);
    const left = new Set((own ? trials.factsIn(own.after) : facts).map(keyOfFact));
    const mended = facts.filter((fact) => !left.has(keyOfFact(fact)));
    return { ...suspect, fixes, score, mended, explainsAll: distance === 0 };
  };
  const verdicts = new Map<Suspect, Verdict>();
  const canWin = (suspect: Suspect, share = 1): boolean =>
    ![...verdicts.values()].some(
      ({ fixes: [best], score }) => best?.distance === 0 && !best.harm && score >= suspect.score + weight * share,
    );

  const unfinished = new Map<Suspect, Trial>();
  for (const suspect of suspects) {
    if (!canWin(suspect)) break;
    const results = trials.run(trace, proposalsOf(suspect));
    const [best] = results;
    if (best && best.distance > 0) unfinished.set(suspect, best);
    verdicts.set(
      suspect,
      verdictOn(
        suspect,
        results.filter(({ distance }) => distance === best?.distance),
      ),
    );
  }
  // One mistake is likelier than several, so a fix of several edits counts for less.
  const share = trials.isWhole ? 0.4 : 0.8;
  for (const [suspect, trial] of sortedBy([...unfinished], ([each]) => -verdicts.get(each)!.score).slice(
    0,
    MOST.carriedOn,
  )) {
    const finished = canWin(suspect, share) && carryOn(trials, trace, trial);
    if (finished) verdicts.set(suspect, verdictOn(suspect, [finished], trial, share));
  }
  return sortedBy([...verdicts.values()], ({ score }) => -score);
}

/** The same in two builds, since both compare with the same expectation. */
function keyOfFact({ kind, wanted, actual, resource }: Fact): string {
  const { span } = wanted ?? actual ?? {};
  return [kind, resource?.id.kind, span?.source.file, span?.start].join();
}

/** The causes at one line for a few facts. Each may have an edit that the others lack. */
function proposalsOf({ causes }: Suspect) {
  return causes.slice(0, 3).flatMap(({ cause }) => cause.propose());
}

type NextEdit = (outline: BuildOutline, facts: readonly Fact[]) => Trial | undefined;

/** Adds edits to a first one until all is met, and gives them as one. Undefined if that does not come about. */
export function carryOn(trials: Trials, before: Trace, first: Trial, nextEdit = mendNext(trials)): Trial | undefined {
  const steps = [first];
  for (let { after, distance } = first; distance > 0; { after, distance } = steps.at(-1)!) {
    const next = steps.length < MOST.rounds && nextEdit(new BuildOutline(after, after.layer!), trials.factsIn(after));
    if (!next) return undefined;
    steps.push(next);
  }
  const { after } = steps.at(-1)!;
  const proposals = steps.map(({ proposal }) => proposal);
  const proposal = {
    title: [...new Set(proposals.map(({ title }) => title))].join('. '),
    edits: editsBetween(before.workspace, after.workspace),
    isWorkaround: proposals.some(({ isWorkaround }) => isWorkaround),
    dropsInput: proposals.some(({ dropsInput }) => dropsInput),
  };
  return { proposal, after, distance: 0 };
}

function mendNext(trials: Trials): NextEdit {
  return (outline, facts) => {
    let best: Trial | undefined;
    for (const suspect of suspectsOf(outline, facts).slice(0, MOST.suspectsOfRound)) {
      const [trial] = trials.run(outline.trace, proposalsOf(suspect));
      if (trial && trial.distance < (best?.distance ?? Infinity)) best = trial;
      if (best?.distance === 0) break;
    }
    return best;
  };
}

/** A patch over each symptom, for when no cause can be mended. */
export function workaround(trials: Trials, outline: BuildOutline, facts: readonly Fact[]): Trial | undefined {
  const coverNext: NextEdit = (now, unmet) => {
    const fact = unmet.filter(isAboutResource).find(({ kind }) => kind !== 'order');
    return fact && trials.run(now.trace, coverWithPatch(now, fact))[0];
  };
  trials.reserve(2 * MOST.rounds);
  const first = facts.length <= MOST.rounds && coverNext(outline, facts);
  return first ? carryOn(trials, outline.trace, first, coverNext) : undefined;
}
