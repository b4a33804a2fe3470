// Changes to the questions of a workspace. A key is where the workspace keeps one, such as `questions.0`.
import { followLine } from '../../analysis/index.ts';
import { afterMove } from '../../go/index.ts';
import type { PathMove } from '../../language/index.ts';
import {
  fileAt,
  hasTooManyQuestions,
  MOST_QUESTIONS,
  type Question,
  type Wanted,
  type Workspace,
} from '../../model/index.ts';
import { FileError } from './file-error.ts';

/** Adds a question, unless it was asked before. */
export function withQuestion(wanted: Wanted, question: Question): { changes: Wanted; key: string } {
  const { questions = [] } = wanted;
  const known = questions.findIndex((other) => JSON.stringify(other) === JSON.stringify(question));
  if (known >= 0) return { changes: {}, key: `questions.${known}` };
  const changes = { questions: [...questions, question] };
  if (hasTooManyQuestions({ ...wanted, ...changes }))
    throw new FileError(`A workspace can have at most ${MOST_QUESTIONS} questions. Remove one first.`);
  return { changes, key: `questions.${questions.length}` };
}

/** Puts a question of the same kind in place of the one with this key. Without a question, that one is removed. */
export function withChangedQuestion(wanted: Wanted, key: string, question?: Question): Wanted {
  const [list, index] = key.split('.');
  const replaced = <Item>(items: Item[] = [], item: Item | undefined) => {
    const changed = items.flatMap((each, at) => (at === Number(index) ? (item ?? []) : [each]));
    return changed.length > 0 ? changed : undefined;
  };
  if (list === 'questions') return { questions: replaced(wanted.questions, question) };
  if (list === 'expectedAbsent') {
    const absent = question && 'absent' in question ? question.absent : undefined;
    return { expectedAbsent: replaced(wanted.expectedAbsent, absent) };
  }
  return question && 'expected' in question
    ? { expectedOutput: question.expected }
    : { expectedOutput: undefined, expectedPartial: undefined };
}

/** The questions of `before`, with those about an input line moved to where that line is in `after`. */
export function questionsAfterEdit(before: Workspace, after: Pick<Workspace, 'files'>, move?: PathMove) {
  return before.questions?.map((question) => {
    if (!('input' in question)) return question;
    const { file } = question.input;
    const newFile = move ? afterMove(file, move.from, move.to) : file;
    if (newFile === file && fileAt(before, file) === fileAt(after, file)) return question;
    // A question whose line is gone stays as it is, so that it finds the line again after an undo.
    return followLine(question, before, after, newFile) ?? question;
  });
}
