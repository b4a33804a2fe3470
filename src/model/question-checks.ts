// Checks of questions that come from outside: a link, a draft, saved progress or a pasted report.
import type { AbsentField, Question } from './questions.ts';
import type { Workspace } from './workspace.ts';

/** The fields of a workspace that say what is wanted of its output. */
export type Wanted = Pick<Workspace, 'expectedOutput' | 'expectedPartial' | 'expectedAbsent' | 'questions'>;

/** Each is judged again after every key press. */
export const MOST_QUESTIONS = 200;

const isText = (value: unknown) => typeof value === 'string';
const fieldsOf = (value: unknown) => Object(value) as Record<string, unknown>;

export function isAbsentField(value: unknown): value is AbsentField {
  const { kind, name, namespace = '', path = '' } = fieldsOf(value);
  return [kind, name, namespace, path].every(isText);
}

export function isQuestion(value: unknown): value is Question {
  const fields = fieldsOf(value);
  if (['expected', 'absent', 'input'].filter((kind) => kind in fields).length !== 1) return false;
  const { file, line, text } = fieldsOf(fields.input);
  const isInput = isText(file) && isText(text) && Number.isInteger(line) && Number(line) > 0;
  return isText(fields.expected) || isAbsentField(fields.absent) || isInput;
}

export function hasQuestions({ expectedOutput, expectedAbsent, questions }: Wanted): boolean {
  return Boolean(expectedOutput?.trim() || expectedAbsent?.length || questions?.length);
}

export function hasTooManyQuestions({ expectedAbsent = [], questions = [] }: Wanted): boolean {
  return expectedAbsent.length + questions.length > MOST_QUESTIONS;
}

/** For what the browser has stored. A damaged question is left out, so that the files still open. */
export function withValidQuestions<Stored extends Wanted>(stored: Stored): Stored {
  const valid = <Item>(list: Item[], isValid: (item: unknown) => boolean) =>
    Array.isArray(list) ? list.filter(isValid) : [];
  const { expectedAbsent, questions } = stored;
  return {
    ...stored,
    ...(expectedAbsent !== undefined && { expectedAbsent: valid(expectedAbsent, isAbsentField) }),
    ...(questions !== undefined && { questions: valid(questions, isQuestion) }),
  };
}
