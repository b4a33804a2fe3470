// What the lesson panel shows: the verdict on the newest build, and which lessons are done.
import { create } from 'zustand';
import type { ResourceSummary } from '../../../analysis/index.ts';
import { LESSONS, type Lesson, type LessonVerdict } from '../../../course/index.ts';
import { judgeLesson, lessonAddress } from '../../../project/files/index.ts';
import type { BuildReport } from '../../../worker/index.ts';
import { buildClient, useBuild } from '../../state/build.ts';
import { progress } from '../../state/lesson-progress.ts';
import { showView } from '../../state/result-view.ts';
import { navigate, useSession } from '../../state/session.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { progressKey } from '../../storage/progress.ts';
import { choose, useOutput } from '../output/store.ts';

interface LessonState {
  /** Missing until the first build is judged. */
  verdict?: LessonVerdict;
  /** The ids of the lessons whose goal was ever met. */
  done: ReadonlySet<string>;
  isStored: boolean;
}

export const useLesson = create<LessonState>(currentProgress);

export function goToLesson({ id }: Lesson): void {
  void navigate(lessonAddress(id));
}

useWorkspace.subscribe(({ project, edits }, previous) => {
  if (project !== previous.project) useLesson.setState({ verdict: undefined });
  else if (useSession.getState().lesson && edits !== previous.edits) showProgress();
});

useSession.subscribe(({ lesson }, previous) => lesson !== previous.lesson && showProgress());

useBuild.subscribe(({ report }, previous) => report !== previous.report && onBuild(report, !previous.report));
// This module is loaded on demand, so the lesson may be built already.
onBuild(useBuild.getState().report, true);

// Two tabs with the same lesson show the same files, so that neither overwrites what was typed in the other.
addEventListener('storage', ({ key }) => {
  const { lesson } = useSession.getState();
  showProgress();
  if (lesson && key === progressKey(lesson) && progress.hasOtherFiles(lesson, currentProject())) goToLesson(lesson);
});

function onBuild(report: BuildReport | undefined, isFirst: boolean): void {
  const { lesson } = useSession.getState();
  if (!lesson || !report) return;
  if (isFirst) showSubject(lesson, report.resources);
  void showVerdict(lesson, report.id);
}

/** Scrolls the output to the resource that the lesson is about. */
function showSubject({ goal }: Lesson, resources: ResourceSummary[]): void {
  showView('Output');
  const index = resources.findIndex(({ kind }) => kind === goal.shows);
  if (index < 0) return;
  choose(resources, index);
  useOutput.setState({ scrollTo: { line: resources[index]!.firstLine } });
}

async function showVerdict(lesson: Lesson, resultId: number): Promise<void> {
  const project = currentProject();
  const verdict = await judgeLesson(lesson, project, (...args) => buildClient.askSlow('outputs', resultId, ...args));
  if (!verdict || project !== currentProject()) return;
  if (verdict.isMet) progress.markDone(lesson);
  useLesson.setState({ verdict, ...currentProgress() });
}

function showProgress(): void {
  useLesson.setState(currentProgress());
}

function currentProgress(): Pick<LessonState, 'done' | 'isStored'> {
  const { lesson } = useSession.getState();
  const done = new Set(LESSONS.filter((each) => progress.isDone(each)).map(({ id }) => id));
  return { done, isStored: !lesson || progress.isStored(lesson) };
}
