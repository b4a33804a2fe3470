// What the hints of a lesson can say of a build: its problems and its answers, never their fixes.
import type { AskedQuestion } from '../analysis/index.ts';
import type { Place } from '../base/index.ts';
import { traceOf, type BuildResult, type Engine } from '../engine/index.ts';
import { inFile, lineWithin, placeOf } from '../yaml/index.ts';
import { explainResult } from './explain.ts';
import type { Finding } from './finding.ts';
import { diagnose } from './rules/errors/diagnose.ts';
import { warningsIn } from './rules/lints/run-lints.ts';

export interface BuildProblem {
  code: string;
  title: string;
  /** The text of the line with the mistake. */
  excerpt: string;
  place: Place | undefined;
}

/** The error, or else the warnings. */
export function problemsOf(result: BuildResult): BuildProblem[] {
  const trace = traceOf(result);
  return (trace.failure ? [diagnose(trace, trace.failure)] : warningsIn(trace)).map(toProblem);
}

/** Why a build that passes does not meet a question. */
export function answerWithoutFix(result: BuildResult, question: AskedQuestion, engine: Engine): string | undefined {
  const asked = { ...traceOf(result).workspace, expectedOutput: undefined, expectedAbsent: [], questions: [question] };
  const answer = explainResult(asked, result, engine, { fixes: false }).find(({ answers }) => answers?.length);
  if (!answer) return undefined;
  // The headline may have a step of the story in it.
  const steps = (answer.story ?? []).filter(({ text }) => !answer.title.includes(text.slice(1, -1)));
  return [`${answer.title}.`, ...steps.map(({ text }) => text)].join(' ');
}

function toProblem({ code, title, marks }: Finding): BuildProblem {
  const span = marks[0]?.span && inFile(marks[0].span);
  return {
    code,
    title,
    excerpt: span?.source.text.split(/\r\n?|\n/)[lineWithin(span) - 1] ?? '',
    place: span && placeOf(span),
  };
}
