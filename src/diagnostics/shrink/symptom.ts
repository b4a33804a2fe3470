// What a shrunk workspace must still show.
import { mixFlags, ReleaseBuilder, resultsAgree } from '../../analysis/index.ts';
import { traceOf, type BuildResult, type Engine, type Trace } from '../../engine/index.ts';
import { flagsOf, RELEASES, type Release, type Workspace } from '../../model/index.ts';
import { placeOf } from '../../yaml/index.ts';
import { refusalsIn } from '../cluster/refusals.ts';
import { errorIdentity } from '../identity.ts';
import { lintsIn } from '../rules/lints/run-lints.ts';

export type Symptom =
  | { kind: 'error' }
  /** An explanation of a build that passes. */
  | { kind: 'warning'; code: string; file: string | undefined }
  /** What a cluster would refuse, by the identity of its explanation. */
  | { kind: 'refusal'; identity: string; file: string | undefined }
  /** The difference between this release's group and the next older one. */
  | { kind: 'releases'; release: Release };

export type SymptomTest = (candidate: Workspace) => boolean;

export function symptomTest(symptom: Symptom, workspace: Workspace, engine: Engine): SymptomTest {
  if (symptom.kind === 'releases') return sameDifference(symptom.release, workspace, engine);
  if (symptom.kind === 'warning') return (candidate) => hasWarning(traceOf(engine.build(candidate)), symptom);
  if (symptom.kind === 'refusal') return sameRefusal(symptom, workspace, engine);
  const wanted = signatureOf(engine.build(workspace));
  return (candidate) => wanted !== undefined && signatureOf(engine.build(candidate)) === wanted;
}

/** The identity of the error and its file, whatever layers are around it. Undefined for a build that passes. */
function signatureOf(result: BuildResult): string | undefined {
  const { failure } = traceOf(result);
  return failure && errorIdentity(failure.cause) + (failure.span ? placeOf(failure.span).file : '');
}

function hasWarning(trace: Trace, { code, file }: Symptom & { kind: 'warning' }): boolean {
  return lintsIn(trace).some(
    (found) =>
      found.code === code && (file === undefined || found.marks.some(({ span }) => span?.source.file === file)),
  );
}

/** A cut that takes away a required field would add a refusal, and the example would then show two. */
function sameRefusal(
  { identity, file }: Symptom & { kind: 'refusal' },
  workspace: Workspace,
  engine: Engine,
): SymptomTest {
  const refusalsOf = (each: Workspace) => refusalsIn(traceOf(engine.build(each))).refusals;
  const known = new Set(refusalsOf(workspace).map((refusal) => refusal.identity));
  return (candidate) => {
    const refusals = refusalsOf(candidate);
    return (
      refusals.every((refusal) => known.has(refusal.identity)) &&
      refusals.some((refusal) => refusal.identity === identity && (!file || refusal.places[0]?.file === file))
    );
  };
}

/**
 * The two releases fail or pass as before, and changing the same release flags still turns one result into the other.
 */
function sameDifference(release: Release, workspace: Workspace, engine: Engine): SymptomTest {
  const runs = new ReleaseBuilder(workspace, engine).runs(RELEASES);
  const index = runs.findIndex(({ releases }) => releases.includes(release));
  const [newer, older] = [runs[index]?.releases.at(-1), runs[index + 1]?.releases[0]];
  if (!newer || !older) return () => false;
  const [on, off] = [flagsOf(newer), flagsOf(older)];
  const flipped = mixFlags(on, off, runs[index]?.causes().map(({ name }) => name) ?? []);
  const releaseBuilder = new ReleaseBuilder(workspace, engine);
  const wanted = [on, off].map((flags) => signatureOf(releaseBuilder.build(flags)));
  return (candidate) => {
    const build = (flags: typeof on): BuildResult => engine.build({ ...candidate, release: newer }, flags);
    const [after, before] = [build(on), build(off)];
    const isSame = signatureOf(after) === wanted[0] && signatureOf(before) === wanted[1];
    return isSame && !resultsAgree(after, before) && resultsAgree(build(flipped), before);
  };
}
