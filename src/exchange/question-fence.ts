// Questions in our own Markdown. As for files, the info string of a fence says what it holds.
import { isAbsentField, isQuestion, MOST_QUESTIONS, type Question, type Wanted } from '../model/index.ts';

export const PARTIAL_OUTPUT_INFO = 'yaml question=partial-output';

/** `key` is where the workspace keeps the question, such as `expectedAbsent.0`. */
export function writeQuestionFence(key: string, question: Question): { info: string; text: string } {
  if ('expected' in question) return { info: 'yaml question=expected', text: question.expected.trimEnd() };
  if ('input' in question) return { info: 'json question=input', text: JSON.stringify(question.input) };
  const role = key.startsWith('expectedAbsent') ? 'expected-absent' : 'absent';
  return { info: `json question=${role}`, text: JSON.stringify(question.absent) };
}

/** Undefined for any other fence. A question that was damaged by hand is left out. */
export function readQuestionFence(info: string, text: string): Wanted | undefined {
  const role = /^(?:yaml|json) question=([\w-]+)$/.exec(info)?.[1];
  if (role === undefined) return undefined;
  if (role === 'partial-output') return { expectedOutput: `${text}\n`, expectedPartial: true };
  if (role === 'expected') return { questions: [{ expected: `${text}\n` }] };
  const value = unlessInvalidJson(text);
  if (role === 'expected-absent') return isAbsentField(value) ? { expectedAbsent: [value] } : {};
  const question = { [role]: value };
  return isQuestion(question) ? { questions: [question] } : {};
}

/** What all the fences of a report ask for. */
export function joinWanted(parts: readonly Wanted[]): Wanted {
  const expectedAbsent = parts.flatMap((part) => part.expectedAbsent ?? []).slice(0, MOST_QUESTIONS);
  const questions = parts.flatMap((part) => part.questions ?? []).slice(0, MOST_QUESTIONS - expectedAbsent.length);
  return {
    ...parts.find(({ expectedOutput }) => expectedOutput),
    ...(expectedAbsent.length > 0 && { expectedAbsent }),
    ...(questions.length > 0 && { questions }),
  };
}

function unlessInvalidJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
