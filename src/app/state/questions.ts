// Which questions the newest build meets, and which of them the user is looking at.
import { create } from 'zustand';
import type { QuestionStatus } from '../../analysis/index.ts';
import { hasQuestions, type Question } from '../../model/index.ts';
import type { BuildReport } from '../../worker/index.ts';
import { buildClient, useBuild } from './build.ts';
import { runOrNotify } from './file-actions.ts';
import { goToView } from './result-view.ts';
import { currentProject, useWorkspace } from './workspace.ts';

/** A question that needs some typing. `line` is a line of the output. */
export type QuestionForm =
  | { kind: 'value'; line: number }
  | { kind: 'missing'; line: number | undefined }
  | { kind: 'change'; status: QuestionStatus };

interface QuestionsState {
  statuses: QuestionStatus[];
  /** Each new object is a request to show the answer to the question with this key. */
  shown?: { key: string };
  form?: QuestionForm;
}

export const useQuestions = create<QuestionsState>(() => ({ statuses: [] }));

export function ask(question: Question): void {
  runOrNotify(() => showQuestion(currentProject().ask(question)));
}

export function showQuestion(key: string): void {
  goToView('Output');
  useQuestions.setState({ shown: { key } });
}

export function openForm(form: QuestionForm | undefined): void {
  useQuestions.setState({ form });
}

useWorkspace.subscribe(({ project }, previous) => {
  if (project !== previous.project) useQuestions.setState({ statuses: [] }, true);
});

useBuild.subscribe(({ report }, previous) => {
  if (report && report !== previous.report && !report.stopped) void judge(report);
});

async function judge(report: BuildReport): Promise<void> {
  const isAsked = hasQuestions(useWorkspace.getState().workspace);
  if (!isAsked && useQuestions.getState().statuses.length === 0) return;
  // If the Worker fails, the next build reports it.
  const statuses = isAsked ? await buildClient.askSlow('questions', report.id).catch(() => undefined) : [];
  if (statuses && report === useBuild.getState().report) useQuestions.setState({ statuses });
}
