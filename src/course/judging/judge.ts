import { isSameContent, quoted } from '../../base/index.ts';
import type { Engine } from '../../engine/index.ts';
import { changedPaths, fileAt, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';
import type { Lesson } from '../course.ts';
import { brokenFolder, describeBroken } from './broken-folder.ts';
import { Conditions } from './conditions.ts';

export interface LessonVerdict {
  isMet: boolean;
  /** For each of the goal's checks, whether it holds. */
  passed: boolean[];
  hint: string | undefined;
}

/** Checks a learner's workspace against the goal of a lesson. */
export function judge(lesson: Lesson, workspace: Workspace, engine: Engine): LessonVerdict {
  const { goal, start } = lesson;
  const conditions = new Conditions(lesson, workspace, engine);
  const builds = (dir: string) => conditions.build(dir).result.ok;
  const buildsIn = (version: string, dir: string) => conditions.buildOf(version, dir).result.ok;
  const passed = goal.checks.map(({ condition }) => conditions.holds(condition) === true);
  // A goal may be about an error, so a folder that fails in the solution need not build.
  const failing =
    goal.builds.find((dir) => !builds(dir) && (buildsIn('solution', dir) || !passed.every(Boolean))) ??
    brokenFolder(start, workspace, builds, (dir) => buildsIn('start', dir) && buildsIn('solution', dir));
  const brokenRule = brokenRuleHint(lesson, workspace);
  if (brokenRule) return { isMet: false, passed, hint: brokenRule };
  if (failing === undefined && passed.every(Boolean)) return { isMet: true, passed, hint: undefined };
  // Before the first edit there is no wrong turn to explain.
  if (changedPaths(start, workspace).length === 0) return { isMet: false, passed, hint: undefined };

  const ownWords = goal.hints.find(({ condition }) => conditions.holds(condition))?.text;
  if (ownWords) return { isMet: false, passed, hint: ownWords };
  if (failing === undefined) {
    const answer = conditions.whyNot({ all: goal.checks.map(({ condition }) => condition) });
    return { isMet: false, passed, hint: answer ?? newProblemHint(conditions, start.dir) };
  }
  // The result panel explains a failure only in the folder that is being built.
  const hint = builds(workspace.dir) ? describeBroken(failing) : newProblemHint(conditions, failing);
  return { isMet: false, passed, hint };
}

/** The lesson's text explains a problem that the start has too. */
function newProblemHint(conditions: Conditions, dir: string): string | undefined {
  const known = conditions.buildOf('start', dir).problems.map(({ code }) => code);
  const problem = conditions.build(dir).problems.find(({ code }) => !known.includes(code));
  return problem && `${problem.title}.`;
}

/** The hint for a setting or a locked file that would avoid the problem that the lesson is about. */
function brokenRuleHint({ start, goal }: Lesson, workspace: Workspace): string | undefined {
  const { release = NEWEST_RELEASE, loadRestrictor } = workspace;
  if (start.release && release !== start.release)
    return `This lesson is about release ${start.release}. Pick that one again to finish it.`;
  if (loadRestrictor === 'none' && start.loadRestrictor !== 'none')
    return 'Tick “Load restrictor” again: the goal must be met with kustomize’s default settings.';
  const changed = goal.locked.find((path) => !isSameContent(fileAt(start, path), fileAt(workspace, path)));
  return changed && `${quoted(changed)} is locked in this lesson, and must be as it is in the start.`;
}
