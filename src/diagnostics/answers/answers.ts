// Answers "why didn't I get this?". docs/answers.md describes the method.
import { problemWithQuestion, questionsOf, unmetFacts, type KeyedQuestion } from '../../analysis/index.ts';
import { groupBy } from '../../base/index.ts';
import type { Engine, Trace } from '../../engine/index.ts';
import type { Explanation } from '../explanation.ts';
import { toExplanation } from '../finding.ts';
import { diagnosticIdentity } from '../identity.ts';
import { answerExpectation } from './expectation.ts';
import { answerAboutLine } from './input-line.ts';
import { BuildOutline } from './outline.ts';
import { Trials } from './trials.ts';

/** An explanation for each cause of what a passing build does not give, the likeliest first. */
export function answerQuestions(trace: Trace, engine: Engine, { fixes }: { fixes: boolean }): Explanation[] {
  const judged = questionsOf(trace.workspace).map((keyed) => ({ ...keyed, facts: unmetFacts(trace, keyed.question) }));
  if (!trace.layer || judged.length === 0) return [];
  const outline = new BuildOutline(trace, trace.layer);
  // The expected output and what must be absent are one expectation. Each question of the page is another.
  return groupBy(judged, ({ key }) => key.startsWith('expected') || key).flatMap((group) => {
    const [{ key, question }] = group;
    if ('input' in question)
      return answerAboutLine(trace, question, fixes ? engine : undefined).map((each) => ({ ...each, answers: [key] }));
    const facts = group.flatMap((each) => each.facts);
    const met = judged.filter((each) => !group.includes(each) && each.facts.length === 0);
    const questionsIn = (list: readonly KeyedQuestion[]) => list.map((each) => each.question);
    const trials =
      fixes && facts.length > 0 ? new Trials(trace, engine, questionsIn(group), questionsIn(met)) : undefined;
    const answers = facts.length > 0 ? answerExpectation(outline, facts, engine, trials) : [];
    return [
      ...group.flatMap(explainUnreadable),
      ...answers.map(({ explanation, facts: own }) => ({
        ...explanation,
        answers: group.filter((each) => each.facts.some((fact) => own.includes(fact))).map((each) => each.key),
      })),
    ];
  });
}

function explainUnreadable({ key, question }: KeyedQuestion): Explanation[] {
  const problem = problemWithQuestion(question);
  if (problem === undefined) return [];
  const code = 'expectation-unreadable';
  const finding = { code, title: 'The expected output cannot be read', details: [problem], marks: [] };
  return [{ ...toExplanation(finding, diagnosticIdentity(code, [key]), 'warning', []), answers: [key] }];
}
