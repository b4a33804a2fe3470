// Answers "why didn't I get this?". docs/answers.md describes the method.
import { problemWithQuestion, questionsOf, unmetFacts, type Fact, type KeyedQuestion } from '../../analysis/index.ts';
import { counted, groupBy } from '../../base/index.ts';
import type { Engine, Trace } from '../../engine/index.ts';
import type { Explanation } from '../explanation.ts';
import { toExplanation, type ProvedFix } from '../finding.ts';
import { diagnosticIdentity, resourceFact } from '../identity.ts';
import { suspectsOf, type Suspect } from './causes/causes.ts';
import { BuildOutline } from './outline.ts';
import { otherReleases } from './releases.ts';
import { FixSearch, type Verdict } from './search.ts';
import { symptomOf } from './words.ts';

/** The most answers to one expectation, and the most fixes of one answer. */
const MOST = { answers: 5, fixes: 4 };

/** An explanation for each cause of what a passing build does not give, the likeliest first. */
export function answerQuestions(trace: Trace, engine: Engine, options: { fixes: boolean }): Explanation[] {
  const judged = questionsOf(trace.workspace).map((keyed) => ({ ...keyed, facts: unmetFacts(trace, keyed.question) }));
  const unreadable = judged.flatMap(explainUnreadable);
  if (!trace.layer || judged.every(({ facts }) => facts.length === 0)) return unreadable;
  const outline = new BuildOutline(trace, trace.layer);
  // The expected output and what must be absent are one wish. Each question of the page is another.
  const wishes = groupBy(judged, ({ key }) => key.startsWith('expected') || key);
  return [
    ...unreadable,
    ...wishes.flatMap((wish) => {
      const facts = wish.flatMap((each) => each.facts);
      if (facts.length === 0) return [];
      const kept = judged.filter((each) => !wish.includes(each) && each.facts.length === 0);
      const [asked, met] = [wish, kept].map((list) => list.map(({ question }) => question));
      const search = options.fixes ? new FixSearch(trace, engine, asked!, met!) : undefined;
      const keysOf = (own: readonly Fact[]): string[] =>
        wish.filter((each) => each.facts.some((fact) => own.includes(fact))).map(({ key }) => key);
      return answer(outline, engine, facts, search).map(({ explanation, explained }) => ({
        ...explanation,
        answers: keysOf(explained),
      }));
    }),
  ];
}

function explainUnreadable({ key, question }: KeyedQuestion): Explanation[] {
  const problem = problemWithQuestion(question);
  if (problem === undefined) return [];
  const finding = {
    code: 'expectation-unreadable',
    title: 'The expected output is not valid YAML',
    details: [problem],
    marks: [],
  };
  return [{ ...toExplanation(finding, diagnosticIdentity(finding.code, [key]), 'warning', []), answers: [key] }];
}

function answer(outline: BuildOutline, engine: Engine, facts: readonly Fact[], search: FixSearch | undefined) {
  const suspects = suspectsOf(outline, facts);
  const judged = search?.judge(outline, facts, suspects) ?? suspects.map((suspect) => ({ ...suspect, fixes: [] }));
  const verdicts = judged.filter(({ known, fixes }) => !known || fixes[0]?.distance === 0);
  const answers: { explanation: Explanation; explained: readonly Fact[] }[] = [];
  let open = facts;
  for (const verdict of verdicts) {
    if (answers.length === MOST.answers || !verdict.facts.some((fact) => open.includes(fact))) continue;
    const isFirst = answers.length === 0;
    const extra = isFirst && search ? fixesOfWish(outline, engine, facts, search, verdicts) : undefined;
    const fixes = extra?.fixes ?? verdict.fixes;
    // A fix that meets everything shows that one cause is behind it all.
    const explained = verdict.fixes[0]?.distance === 0 ? open : verdict.facts.filter((fact) => open.includes(fact));
    const runnerUp = verdicts.find(
      (other) =>
        other !== verdict &&
        other.facts.includes(verdict.facts[0]) &&
        (other.fixes[0] === fixes[0] || verdict.cause.marks.length === 1),
    );
    answers.push({
      explanation: explanationOf(verdict, explained.length, runnerUp, fixes, extra?.details ?? []),
      explained,
    });
    open = open.filter((fact) => !explained.includes(fact));
  }
  return answers;
}

/** The first answer also gets the fixes of the other causes that meet everything, and if there is none, a workaround. */
function fixesOfWish(
  outline: BuildOutline,
  engine: Engine,
  facts: readonly Fact[],
  search: FixSearch,
  verdicts: readonly Verdict[],
) {
  const releases = otherReleases(outline.trace, engine, (trace) => search.factsIn(trace));
  const prove = (proposal: Parameters<FixSearch['carryOn']>[1] | undefined) =>
    search.prove(outline.trace, facts, proposal ? [proposal] : []);
  const isComplete = ({ distance }: ProvedFix): boolean => distance === 0;
  const mending = [
    ...verdicts.flatMap(({ fixes }, at) => fixes.filter(isComplete).slice(0, at === 0 ? MOST.fixes - 1 : 1)),
    ...prove(releases?.upgrade),
  ];
  const isSafe = ({ harm }: ProvedFix): boolean => !harm;
  const covering = mending.some(isSafe) ? [] : prove(search.workaround(outline, facts));
  const partial = mending.length > 0 ? [] : (verdicts[0]?.fixes ?? []).slice(0, 1);
  const all = groupBy([...mending, ...partial, ...covering], ({ after }) =>
    JSON.stringify([
      after.workspace.release,
      Object.entries(after.workspace.files).filter(
        ([path, content]) => content !== outline.trace.workspace.files[path],
      ),
    ]),
  ).map(([first]) => first);
  const rank = (fix: ProvedFix): number => Number(!isSafe(fix)) * 2 + Number(!!fix.proposal.isWorkaround);
  const fixes = all.toSorted((left, right) => rank(left) - rank(right)).slice(0, MOST.fixes);
  const unmendable =
    mending.length === 0 &&
    (covering.length > 0
      ? 'No small edit of that line gives this, so the only complete fix is a workaround.'
      : 'No edit that we tried gives this. kustomize may have no way to do it.');
  return { fixes, details: [releases?.text, unmendable].filter((text) => typeof text === 'string') };
}

function explanationOf(
  suspect: Suspect,
  count: number,
  runnerUp: Suspect | undefined,
  fixes: readonly ProvedFix[],
  details: readonly string[],
): Explanation {
  const {
    cause,
    facts: [fact],
    known,
  } = suspect;
  const [blamed, ...involved] = cause.marks.filter(({ span }) => span?.source.file);
  const finding = {
    ...cause,
    title: known?.title ?? `${symptomOf(fact)}, because ${cause.reason}`,
    details: [
      ...(cause.details ?? []),
      count > 1 && `This also explains ${counted(count - 1, 'other difference')}.`,
      ...details,
    ],
    marks: [blamed, ...(runnerUp?.cause.marks.slice(0, 1) ?? []), ...involved].filter((each) => each !== undefined),
  };
  const identity =
    known?.identity ??
    diagnosticIdentity(cause.code, [fact.resource ? resourceFact(fact.resource) : '', fact.kind, ...fact.path]);
  return toExplanation(finding, identity, 'warning', fixes);
}
