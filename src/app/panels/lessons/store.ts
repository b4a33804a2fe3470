// What the lesson panel shows: the verdict on the newest build.
import { create } from 'zustand';
import type { ResourceSummary } from '../../../analysis/index.ts';
import { messageOf } from '../../../base/index.ts';
import type { Lesson, LessonVerdict } from '../../../course/index.ts';
import { lessonAddress } from '../../../project/files/index.ts';
import type { BuildReport } from '../../../worker/index.ts';
import { buildClient, useBuild } from '../../state/build.ts';
import { progressOf, storedCourses, type OpenCourse } from '../../state/courses.ts';
import { showView } from '../../state/result-view.ts';
import { navigate, useSession } from '../../state/session.ts';
import { currentProject, useWorkspace } from '../../state/workspace.ts';
import { choose, useOutput } from '../output/store.ts';

interface LessonState {
  /** Missing until the first build is judged. */
  verdict?: LessonVerdict;
  isStored: boolean;
}

export const useLesson = create<LessonState>(currentProgress);

export function goToLesson({ key }: OpenCourse, { id }: Lesson): void {
  void navigate(lessonAddress(id, key));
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
  const { course, lesson } = useSession.getState();
  if (!course || !lesson) return;
  const progress = progressOf(course);
  if (key === progress.keyOf(lesson) && progress.hasOtherFiles(lesson, currentProject())) goToLesson(course, lesson);
});

function onBuild(report: BuildReport | undefined, isFirst: boolean): void {
  const { course, lesson } = useSession.getState();
  if (!course || !lesson || !report) return;
  if (isFirst) showSubject(lesson, report.resources);
  void showVerdict(course, lesson, report.id);
}

/** Scrolls the output to the resource that the lesson is about. */
function showSubject({ goal }: Lesson, resources: ResourceSummary[]): void {
  showView('Output');
  const index = resources.findIndex(({ kind }) => kind === goal.shows);
  if (index < 0) return;
  choose(resources, index);
  useOutput.setState({ scrollTo: { line: resources[index]!.firstLine } });
}

async function showVerdict(course: OpenCourse, lesson: Lesson, resultId: number): Promise<void> {
  const project = currentProject();
  const { edits } = project.state;
  const verdict = await buildClient.askSlow('judge', resultId, lesson).catch((error: unknown) => ({
    isMet: false,
    passed: [],
    hint: `The goal could not be checked: ${messageOf(error)}`,
  }));
  if (!verdict || project !== currentProject() || project.state.edits !== edits) return;
  if (verdict.isMet) progressOf(course).markDone(lesson);
  useLesson.setState({ verdict, ...currentProgress() });
}

function showProgress(): void {
  useLesson.setState(currentProgress());
}

function currentProgress(): Pick<LessonState, 'isStored'> {
  const { course, lesson } = useSession.getState();
  if (!course || !lesson) return { isStored: true };
  return { isStored: progressOf(course).isStored(lesson) && storedCourses.isStored(course.key ?? '') };
}
