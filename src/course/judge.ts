import type { FolderOutputs, FolderQuestions } from '../diagnostics/index.ts';
import { NEWEST_RELEASE, type Workspace } from '../model/index.ts';
import type { Goal, GoalRule } from './lesson.ts';
import { Output } from './output.ts';

export interface LessonVerdict {
  isMet: boolean;
  /** For each of the goal's checks, whether it holds. */
  passed: boolean[];
  hint: string | undefined;
}

/** The questions of a goal, at the positions of their checks. */
export function questionsByFolder({ builds, checks }: Goal): FolderQuestions {
  const about = (folder: string) =>
    checks.map(({ question, of = builds[0] }) => (of === folder ? question : undefined));
  return Object.fromEntries(builds.map((folder) => [folder, about(folder)]));
}

/** Checks a learner's workspace against a goal. `built` has the outputs of the goal's `builds`. */
export function judge(goal: Goal, workspace: Workspace, built: FolderOutputs): LessonVerdict {
  const outputs = Object.fromEntries(goal.builds.map((folder) => [folder, new Output(built[folder])]));
  const applies = ({ when }: GoalRule) => Boolean(when(outputs));
  const passed = goal.checks.map(applies);
  const failing = goal.builds.find((folder) => outputs[folder]?.fails);
  const wrongSetting = settingsHint(goal, workspace);
  if (!wrongSetting && failing === undefined && passed.every(Boolean)) return { isMet: true, passed, hint: undefined };

  // The result panel explains a failure only in the folder that is being built.
  const unseen =
    failing !== undefined && failing !== workspace.dir && outputs[workspace.dir]?.fails === false
      ? `\`${failing}\` does not build. Pick it at the top of the page to see why.`
      : undefined;
  const problem = Object.values(outputs)
    .flatMap(({ problems }) => problems)
    .find(({ code }) => code !== goal.startsWith);
  const answer = goal.checks
    .map(({ of = goal.builds[0] }, index) => (passed[index] ? undefined : built[of]?.answers[index]))
    .find(Boolean);
  const general = (failing === undefined ? answer : undefined) ?? (problem && `${problem.title}.`);
  const hint = wrongSetting ?? goal.hints.find(applies)?.text ?? unseen ?? general;
  return { isMet: false, passed, hint };
}

/** The hint for a setting that would avoid the problem that the lesson is about. */
function settingsHint(goal: Goal, { release = NEWEST_RELEASE, loadRestrictor }: Workspace): string | undefined {
  if (goal.release && release !== goal.release) {
    return `This lesson is about release ${goal.release}. Pick that one again to finish it.`;
  }
  return loadRestrictor === 'none'
    ? 'Tick “Load restrictor” again: the goal must be met with kustomize’s default settings.'
    : undefined;
}
