// Builds with each proposal, measures what else it changes in every build that shares its files, and ranks the fixes.
import { applyEdits, fluxKustomizationOf } from '../../analysis/index.ts';
import { compareRanks, counted, folderName, getOrCreate, listed } from '../../base/index.ts';
import { traceOf, type Builder, type Trace } from '../../engine/index.ts';
import type { Workspace } from '../../model/index.ts';
import type { Finding, Harm, IsAsked, OutputChange, Proposal, ProvedFix } from '../finding.ts';
import { editsChart } from './chart-values.ts';
import { OtherBuilds } from './other-builds.ts';
import { outputChanges } from './output-changes.ts';
import { describeChanges, lossIn } from './side-effects.ts';
import { widens } from './widening.ts';

export interface Proof {
  /** The build that has the problem. Proofs with the same object share the builds of other folders, and their budget. */
  readonly before: Trace;
  readonly builder: Builder;
  /** Whether a build with the fix made no longer has the problem. */
  isGone(after: Trace): boolean;
  /** The changes that are the purpose of the fix. All others are listed, and count against it. */
  readonly isAsked: IsAsked;
  /** Whether the same changes are wanted in other builds too. They are then listed, but are no harm. */
  readonly isAskedEverywhere?: boolean;
  /** The fix promises to change no output, so a change in another build is a harm. */
  readonly keepsOutput?: boolean | undefined;
  /** How far a build is from what the user wants. It ranks fixes before their cost does. */
  distance?(after: Trace): number;
  /** For a build that fails, and so has no output: what to compare the fixed output with. */
  baseline?(after: Trace): Trace | undefined;
  /** The headline of the error in a build that fails for another reason. Without this, such a fix is dropped. */
  nextError?(after: Trace): string;
}

/** The most fixes that one finding gets, and the most sentences that one fix has about its other changes. */
const MOST = { fixes: 6, sentences: 8 };

const HARMS: readonly (Harm['kind'] | undefined)[] = [
  undefined,
  'changes-build',
  'loses-value',
  'loses-resource',
  'breaks-build',
];

/** The proposals that work, the best first. One that widens what a policy, a binding or a selector allows is dropped. */
export function proveFixes({ proposals = [] }: Pick<Finding, 'proposals'>, proof: Proof): ProvedFix[] {
  const tried = proposals.flatMap((proposal) => (proposal && tryInOwnBuild(proposal, proof)) || []);
  const proved: ProvedFix[] = [];
  for (const trial of tried.toSorted(compareFixes)) {
    // If one fix makes the build pass, then the errors after the other fixes were caused by those fixes.
    const isOutdone = trial.after.failure && proved.some(({ after, harm }) => !after.failure && !harm);
    const isRepeat = proved.some(({ after }) => isSameWorkspace(after, trial.after));
    const measured = proved.length < MOST.fixes && !isOutdone && !isRepeat && tryInOtherBuilds(trial, proof);
    if (measured) proved.push(toProvedFix(measured, proof));
  }
  return proved.toSorted(compareFixes);
}

type Measure = Omit<ProvedFix, 'fix'>;

/** Negative if `left` is the better fix. */
export function compareFixes(left: Measure, right: Measure): number {
  return compareRanks(ranksOf(left), ranksOf(right));
}

function ranksOf({ harm, after, distance, proposal, cost }: Measure): number[] {
  const { isWorkaround = false, dropsInput = false } = proposal;
  return [HARMS.indexOf(harm?.kind), after.failure ? 1 : 0, distance, Number(isWorkaround), Number(dropsInput), cost];
}

interface Trial extends Measure {
  readonly sentences: readonly string[];
}

function tryInOwnBuild(proposal: Proposal, proof: Proof): Trial | undefined {
  if (editsChart(proof.before.workspace, proposal.edits)) return undefined;
  const workspace = applyEdits(proof.before.workspace, proposal.edits);
  // Such a fix can pass only because Flux then leaves out what the user asked for.
  if (workspace && ignoredByFlux(workspace) > ignoredByFlux(proof.before.workspace)) return undefined;
  const after = workspace && traceOf(proof.builder.build(workspace));
  if (!after || !proof.isGone(after) || (after.failure && !proof.nextError)) return undefined;
  const before = after.failure ? undefined : proof.baseline ? proof.baseline(after) : proof.before;
  const changes = before ? outputChanges(before, after) : [];
  const unasked = changes.filter((change) => !(proposal.isAsked ?? proof.isAsked)(change, after));
  if (before && unasked.some((change) => widens(change, { before, after }))) return undefined;
  return {
    proposal,
    after,
    harm: lossIn(mayLose(proposal, unasked), changes),
    cost: unasked.length,
    distance: after.failure ? 0 : (proof.distance?.(after) ?? 0),
    sentences: describeChanges(unasked),
  };
}

function mayLose({ rereadsFile }: Proposal, changes: readonly OutputChange[]): readonly OutputChange[] {
  return rereadsFile ? changes.filter(({ path }) => path[0] !== 'data') : changes;
}

function ignoredByFlux(workspace: Workspace): number {
  return fluxKustomizationOf(workspace)?.ignoredKeys.length ?? 0;
}

const otherBuilds = new WeakMap<Trace, OtherBuilds>();

function tryInOtherBuilds(trial: Trial, proof: Proof): Trial | undefined {
  const others = getOrCreate(otherBuilds, proof.before, ({ workspace }) => new OtherBuilds(workspace, proof.builder));
  const { builds, unchecked } = others.with(trial.after.workspace);
  const [sentences, harms] = [[...trial.sentences], [trial.harm]];
  let { cost } = trial;
  for (const { dir, before, after, includesOwn } of builds.filter((build) => !build.before.failure)) {
    if (after.failure) continue;
    const changes = outputChanges(before, after);
    const isAsked = trial.proposal.isAsked ?? proof.isAsked;
    const unasked = changes.filter((change) => !((includesOwn || proof.isAskedEverywhere) && isAsked(change, after)));
    if (unasked.some((change) => widens(change, { before, after }))) return undefined;
    const shown = includesOwn ? unasked : changes;
    sentences.push(...describeChanges(shown, dir));
    cost += shown.length;
    harms.push(lossIn(mayLose(trial.proposal, unasked), changes, dir));
    if (proof.keepsOutput && changes.length > 0)
      harms.push({ kind: 'changes-build', text: `changes the output of ${folderName(dir)}` });
  }
  const foldersThat = (failed: boolean, fails: boolean): string[] =>
    builds
      .filter(({ before, after }) => !!before.failure === failed && !!after.failure === fails)
      .map(({ dir }) => dir);
  const [broken, mended] = [foldersThat(false, true), foldersThat(true, false)];
  if (broken.length > 0) harms.push({ kind: 'breaks-build', text: `breaks the build of ${folders(broken)}` });
  return {
    ...trial,
    cost,
    harm: harms.reduce((worst, harm) => (HARMS.indexOf(harm?.kind) > HARMS.indexOf(worst?.kind) ? harm : worst)),
    sentences: [
      ...(broken.length > 0 ? [`Makes the build of ${folders(broken)} fail.`] : []),
      ...shortened(sentences),
      ...(mended.length > 0 ? [`Makes the build of ${folders(mended)} pass too.`] : []),
      ...(unchecked.length > 0
        ? [`May change ${folders(unchecked)}. Too many builds share these files to check them all.`]
        : []),
    ],
  };
}

function toProvedFix({ sentences, ...measure }: Trial, proof: Proof): ProvedFix {
  const { proposal, after, harm } = measure;
  const { title, effect = countResources, isWorkaround } = proposal;
  const fix = {
    title: `${isWorkaround ? 'Workaround: ' : ''}${title}${harm ? ` (${harm.text})` : ''}`,
    effect: after.failure ? `Another error comes next. ${proof.nextError?.(after)}.` : effect(after),
    alsoChanges: [...sentences],
    workspace: after.workspace,
  };
  return { ...measure, fix };
}

function shortened(sentences: readonly string[]): readonly string[] {
  if (sentences.length <= MOST.sentences) return sentences;
  const shown = sentences.slice(0, MOST.sentences - 1);
  return [...shown, `Makes ${counted(sentences.length - shown.length, 'more change')}.`];
}

function folders(dirs: readonly string[]): string {
  return listed(dirs.map(folderName), 4);
}

function isSameWorkspace({ workspace: left }: Trace, { workspace: right }: Trace): boolean {
  const paths = Object.keys({ ...left.files, ...right.files });
  const isSameSetup = left.dir === right.dir && left.release === right.release && left.helm === right.helm;
  return isSameSetup && paths.every((path) => left.files[path] === right.files[path]);
}

function countResources({ output }: Trace): string {
  return `The build passes and gives ${counted(output.length, 'resource')}.`;
}
