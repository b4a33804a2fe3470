// The answer to "Why did this do nothing?". The editor tells the same story for that line.
import { followLine, lineOfQuestion, type InputQuestion } from '../../analysis/index.ts';
import type { Builder, Trace } from '../../engine/index.ts';
import type { Explanation } from '../explanation.ts';
import { toExplanation } from '../finding.ts';
import { askedAtMarks } from '../fixes/asked.ts';
import { proveFixes } from '../fixes/prove.ts';
import { diagnosticIdentity } from '../identity.ts';
import { findingForLine, type LineFinding } from '../rules/lints/line-finding.ts';

/** Without `builder`, it has no fixes. */
export function answerAboutLine(trace: Trace, question: InputQuestion, builder: Builder | undefined): Explanation[] {
  const findingIn = (build: Trace, { input }: InputQuestion): LineFinding | undefined => {
    const line = lineOfQuestion(build.workspace, { input });
    return line === undefined ? undefined : findingForLine(build, input.file, line);
  };
  const finding = findingIn(trace, question);
  if (!finding) return [];
  const isGone = (after: Trace): boolean => {
    const followed = followLine(question, trace.workspace, after.workspace);
    const now = followed && findingIn(after, followed);
    return !after.failure && !now?.doesNothing && (now?.code !== finding.code || finding.doesNothing);
  };
  const isAsked = askedAtMarks(finding.marks, trace);
  const fixes = builder
    ? proveFixes(finding, { before: trace, builder, isGone, isAsked, isAskedEverywhere: true })
    : [];
  const identity = diagnosticIdentity(finding.code, finding.facts ?? [question.input.file, question.input.text]);
  return [toExplanation(finding, identity, finding.doesNothing ? 'warning' : 'note', fixes)];
}
