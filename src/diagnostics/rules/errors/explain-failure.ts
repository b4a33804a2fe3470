// The explanation of a build that fails, with its proved fixes.
import { traceOf, type Builder, type BuildError, type Trace } from '../../../engine/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { placeOf } from '../../../yaml/index.ts';
import type { Explanation } from '../../explanation.ts';
import { toExplanation, type Finding, type IsAsked, type ProvedFix } from '../../finding.ts';
import { askedByFailingEntries } from '../../fixes/asked.ts';
import { withoutFailingEntries } from '../../fixes/baseline.ts';
import { isErrorGone } from '../../fixes/error-gone.ts';
import { compareFixes, proveFixes, type Proof } from '../../fixes/prove.ts';
import { errorIdentity } from '../../identity.ts';
import { diagnose } from './diagnose.ts';
import { goalOf } from './guesses/goal.ts';
import type { Guess } from './guesses/guess.ts';
import { FixSearch } from './guesses/search.ts';
import { stopsAt } from './history.ts';

export function explainFailure(
  trace: Trace,
  failure: BuildError,
  builder: Builder,
  options: { fixes: boolean },
): Explanation {
  const { finding, fixes } = options.fixes
    ? repair(trace, failure, builder)
    : { finding: diagnose(trace, failure), fixes: [] };
  return toExplanation(finding, errorIdentity(failure.cause), 'error', fixes);
}

/** The fixes of an error, the best first. If that is a guess, the finding then tells its cause. */
function repair(trace: Trace, failure: BuildError, builder: Builder): { finding: Finding; fixes: ProvedFix[] } {
  const build = (workspace: Workspace): Trace => traceOf(builder.build(workspace));
  const finding = diagnose(trace, failure, build);
  const without = withoutFailingEntries(trace, build);
  const goal = goalOf(trace.workspace, without?.trace);
  const orByQuestion =
    (isAsked: IsAsked | undefined): IsAsked =>
    (change, after) =>
      isAsked?.(change, after) === true || goal.isAsked(change, after);
  const proof: Proof = {
    before: trace,
    builder,
    isGone: (after) => isErrorGone(trace, after),
    isAsked: orByQuestion(without && askedByFailingEntries(without.entries, without.trace)),
    distance: (after) => goal.distance(after),
    baseline: ({ workspace }) => (workspace.dir === trace.workspace.dir ? without?.trace : undefined),
    nextError: (after) => (after.failure ? diagnose(after, after.failure).title : ''),
  };
  const proposals = (finding.proposals ?? []).flatMap((each) =>
    each ? { ...each, ...(each.isAsked && { isAsked: orByQuestion(each.isAsked) }) } : [],
  );
  const own = proveFixes({ proposals }, proof);
  const known = own
    .filter(({ harm }) => !harm)
    .map(({ proposal, after }) => ({ guess: proposal, after, hasEvidence: true }));
  // Values have no known shape, so a build that passes is no sign that a guess about them is right.
  const guess =
    failure.step?.kind === 'helmCharts' ? undefined : new FixSearch(goal, build).improveOn(trace, finding, known);
  const [guessed] = proveFixes({ proposals: [guess] }, proof);
  if (guess && guessed && !guessed.harm) {
    const others = own.filter(({ after }) => !after.failure || guessed.after.failure);
    return { finding: withCause(finding, guess), fixes: [guessed, ...others] };
  }
  // Other errors can keep a proposal from being proved. Its title still tells the user what to try.
  const [untried] = own.length > 0 ? [] : proposals;
  const help = finding.help ?? (untried && `${untried.title}.`);
  return { finding: { ...finding, help }, fixes: [...own, ...(guessed ? [guessed] : [])].toSorted(compareFixes) };
}

function withCause(finding: Finding, { cause }: Guess): Finding {
  if (!cause?.span) return finding;
  const { span: stop } = finding.marks[0] ?? {};
  const [own, other] = [cause.span, stop].map((span) => span && `${placeOf(span).file}:${placeOf(span).line}`);
  if (own === other) return { ...finding, story: [cause] };
  return {
    ...finding,
    story: [cause, stopsAt(stop)],
    marks: [{ span: cause.span, label: 'the mistake is here' }, ...finding.marks],
  };
}
