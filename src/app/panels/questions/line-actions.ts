import type { LineQuestions } from '../../../analysis/index.ts';
import { ask, openForm } from '../../state/questions.ts';
import { useAnswer } from '../../state/use-answer.ts';

interface LineAction {
  label: string;
  run: () => void;
}

/** What can be asked about a line of the output. It is empty until that is known. */
export function useLineActions(resultId: number, line: number): LineAction[] {
  const { answer, asked } = useAnswer('questionsAtLine', resultId, [line]);
  // The answer about the line before stays until the next one comes, and its actions are about that line.
  return answer && asked ? actionsOf(answer, asked[0]) : [];
}

function actionsOf({ value, absent, absentItem }: LineQuestions, line: number): LineAction[] {
  return [
    value !== undefined && { label: 'I expected another value', run: () => openForm({ kind: 'value', line }) },
    { label: 'This should not be here', run: () => ask(absent) },
    absentItem && { label: 'This list item should not be here', run: () => ask(absentItem) },
    { label: 'Something is missing', run: () => openForm({ kind: 'missing', line }) },
  ].filter((action) => typeof action === 'object');
}
