// The answers to one expectation: a cause for each group of unmet facts, with fixes.
import { editsBetween, type Fact } from '../../analysis/index.ts';
import { counted, groupBy, sortedBy } from '../../base/index.ts';
import type { Engine } from '../../engine/index.ts';
import type { Explanation } from '../explanation.ts';
import { toExplanation, type Proposal, type ProvedFix } from '../finding.ts';
import { diagnosticIdentity, resourceFact } from '../identity.ts';
import { suspectsOf, type Suspect } from './causes/causes.ts';
import { knownMistakes } from './causes/known-mistakes.ts';
import type { BuildOutline } from './outline.ts';
import { otherReleases } from './releases.ts';
import { judge, workaround, type Verdict } from './search.ts';
import type { Trials } from './trials.ts';
import { symptomOf } from './words.ts';

export interface Answer {
  readonly explanation: Explanation;
  readonly facts: readonly Fact[];
}

/** The most answers to one expectation, and the most fixes of one answer. */
const MOST = { answers: 5, fixes: 4 };

/** Without `trials`, the answers are read from the trace alone, and have no fixes. */
export function answerExpectation(
  outline: BuildOutline,
  facts: readonly Fact[],
  engine: Engine,
  trials: Trials | undefined,
): Answer[] {
  const verdicts = verdictsOn(outline, facts, trials);
  const answers: Answer[] = [];
  let open = facts;
  for (const verdict of verdicts) {
    const own = verdict.causes.filter(({ fact }) => open.includes(fact));
    const [first] = own;
    if (!first || answers.length === MOST.answers) continue;
    const explained = open.filter((fact) => verdict.mended.includes(fact) || own.some((each) => each.fact === fact));
    const { fixes, advice, upstream } =
      trials && answers.length === 0
        ? allFixes(outline, facts, engine, trials, verdicts)
        : { ...verdict, advice: [], upstream: undefined };
    const { cause, fact } = first;
    const [blamed, ...involved] = cause.marks.filter(({ span }) => span?.source.file);
    // Another cause of the same fact gives the second place, if the first fix is its own or there is no other place.
    const rival = verdicts.find(
      (other) =>
        other !== verdict &&
        (other.fixes[0] === fixes[0] || involved.length === 0) &&
        other.causes.some((each) => each.fact === fact),
    );
    const finding = {
      ...cause,
      title: verdict.known?.title ?? `${symptomOf(fact)}, because ${cause.reason}`,
      details: [
        ...(cause.details ?? []),
        explained.length > 1 && `This also explains ${counted(explained.length - 1, 'other difference')}.`,
        ...advice,
      ],
      marks: [blamed, rival?.causes[0].cause.marks.find(({ span }) => span), ...involved].filter(
        (each) => each !== undefined,
      ),
    };
    const identity =
      verdict.known?.identity ??
      diagnosticIdentity(cause.code, [fact.resource ? resourceFact(fact.resource) : '', fact.kind, ...fact.path]);
    answers.push({
      explanation: { ...toExplanation(finding, identity, 'warning', fixes), upstream },
      facts: explained,
    });
    open = open.filter((each) => !explained.includes(each));
  }
  return answers;
}

export function verdictsOn(outline: BuildOutline, facts: readonly Fact[], trials: Trials | undefined): Verdict[] {
  const suspects = suspectsOf(outline, facts);
  if (!trials) return suspects.map((suspect) => ({ ...suspect, explainsAll: false, mended: [], fixes: [] }));
  const all: Suspect[] = sortedBy([...suspects, ...knownMistakes(outline, facts)], ({ score }) => -score);
  return judge(trials, outline.trace, facts, all).filter(({ known, explainsAll }) => !known || explainsAll);
}

/** The first answer also gets the complete fixes of the other causes, and if none is safe, a workaround. */
function allFixes(
  outline: BuildOutline,
  facts: readonly Fact[],
  engine: Engine,
  trials: Trials,
  verdicts: readonly Verdict[],
) {
  const { trace } = outline;
  const prove = (proposal: Proposal | undefined): ProvedFix[] =>
    proposal ? trials.prove(trace, facts, [proposal]) : [];
  const releases = otherReleases(trace, engine, (other) => trials.factsIn(other));
  const complete = [
    ...verdicts.flatMap(({ fixes }, at) =>
      fixes.filter(({ distance }) => distance === 0).slice(0, at === 0 ? MOST.fixes - 1 : 1),
    ),
    ...prove(releases?.upgrade),
  ];
  const covering = complete.some(({ harm }) => !harm) ? [] : prove(workaround(trials, outline, facts)?.proposal);
  const partial = complete.length + covering.length > 0 ? [] : (verdicts[0]?.fixes ?? []).slice(0, 1);
  const distinct = groupBy([...complete, ...covering, ...partial], ({ after }) =>
    JSON.stringify(editsBetween(trace.workspace, after.workspace)),
  );
  const ranked = sortedBy(
    distinct.map(([fix]) => fix),
    ({ harm, proposal }) => (harm ? 2 : Number(!!proposal.isWorkaround)),
  );
  const fixes = groupBy(ranked, ({ proposal }) => proposal.title).map(([fix]) => fix);
  return {
    fixes: fixes.slice(0, MOST.fixes),
    advice: [releases?.text, complete.length === 0 && whyNoRepair(verdicts, covering.length > 0)],
    upstream: releases?.upstream,
  };
}

function whyNoRepair(verdicts: readonly Verdict[], hasWorkaround: boolean): string {
  if (verdicts.some(({ explainsAll }) => explainsAll))
    return 'An edit of the cause gives what you expect. It is not offered, because it would also change what a policy, a role or a selector allows in a place that you did not ask about.';
  return hasWorkaround
    ? 'We found no small edit that mends the cause, so the fix is a workaround.'
    : 'No edit that we tried gives all of this. kustomize may have no way to do it.';
}
