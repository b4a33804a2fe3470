// Whether each question of a workspace is met. It needs no other build, so it can follow every key press.
import { outputTraceOf, type BuildResult } from '../../engine/index.ts';
import type { Workspace } from '../../model/index.ts';
import { lineOfQuestion } from '../input-questions.ts';
import { inputEffectOf } from '../effects/input-effect.ts';
import { describeQuestion } from './describe.ts';
import { problemWithQuestion, questionsOf, unmetFacts, type AskedQuestion, type KeyedQuestion } from './facts.ts';

export interface QuestionStatus extends KeyedQuestion {
  /** What is wanted, in a sentence. */
  title: string;
  /** Undefined if it cannot be judged. `problem` then says why. */
  isMet: boolean | undefined;
  problem?: string;
}

export function questionStatuses(workspace: Workspace, result: BuildResult): QuestionStatus[] {
  return questionsOf(workspace).map((keyed) => {
    const verdict = judge(workspace, result, keyed.question);
    const status = typeof verdict === 'string' ? { isMet: undefined, problem: verdict } : { isMet: verdict };
    return { ...keyed, title: describeQuestion(keyed.question), ...status };
  });
}

/** Text says why it cannot be judged. */
function judge(workspace: Workspace, result: BuildResult, question: AskedQuestion): boolean | string {
  const problem = problemWithQuestion(question);
  if (problem) return `Its YAML cannot be read. ${problem}`;
  if (!result.ok) return 'The build fails.';
  if (!('input' in question)) return unmetFacts(outputTraceOf(result), question).length === 0;
  const line = lineOfQuestion(workspace, question);
  const effect = line === undefined ? undefined : inputEffectOf(result, question.input.file, line);
  if (!effect) return line === undefined ? 'That line is no longer there.' : 'That line is only a comment.';
  return !effect.doesNothing;
}
