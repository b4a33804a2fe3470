import type { Place } from '../base/index.ts';
import { traceOf, type BuildResult, type Engine, type Trace } from '../engine/index.ts';
import type { Workspace } from '../model/index.ts';
import { answerQuestions } from './answers/answers.ts';
import { withCompleteFix } from './answers/complete-fix.ts';
import type { Explanation } from './explanation.ts';
import { withReleaseAdvice, withWayOutOfRegression } from './release-advice.ts';
import { explainFailure } from './rules/errors/explain-failure.ts';
import { explainLints, type LintOptions } from './rules/lints/run-lints.ts';
import { withUpstream } from './upstream/cite.ts';

export interface ExplainOptions {
  /** With `false`, there are no fixes and no advice on other releases. Both need more builds, so this is much quicker. */
  fixes?: boolean;
}

/**
 * Why the build fails, or what may be wrong in one that passes. `engine` has given `result` for `workspace`. A reply
 * makes its own `releaseAdvice`.
 */
export function explainResult(
  workspace: Workspace,
  result: BuildResult,
  engine: Engine,
  { fixes = true, releaseAdvice = fixes, otherUses }: Partial<LintOptions> & { releaseAdvice?: boolean } = {},
): Explanation[] {
  const trace = { ...traceOf(result), workspace };
  const error =
    trace.failure && withCompleteFix(explainFailure(trace, trace.failure, engine, { fixes }), workspace, engine);
  const explanations = error
    ? [fixes ? withWayOutOfRegression(error, workspace, engine) : error]
    : explainOutput(trace, engine, { fixes, otherUses });
  const advised = releaseAdvice ? withReleaseAdvice(explanations, result, engine) : explanations;
  return advised.map((explanation) => withUpstream(explanation, workspace));
}

/** What the user asked about comes first. A warning that is also an answer is given once. */
function explainOutput(trace: Trace, engine: Engine, options: LintOptions): Explanation[] {
  const lints = explainLints(trace, engine, options);
  const answers = answerQuestions(trace, engine, options);
  return [...answers, ...lints.filter((lint) => !answers.some((answer) => covers(answer, lint)))];
}

function covers(answer: Explanation, lint: Explanation): boolean {
  const isInAnswer = ({ file, line }: Place): boolean =>
    answer.places.some((each) => each.file === file && each.line === line);
  return answer.identity === lint.identity || (lint.places.length > 1 && lint.places.slice(0, 2).every(isInAnswer));
}
