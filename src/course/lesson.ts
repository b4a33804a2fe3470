import type { Question, Release, Workspace } from '../model/index.ts';
import type { Output } from './output.ts';

export interface Lesson {
  /** Its folder's name without the number. Addresses and saved progress hold it, so it never changes. */
  id: string;
  number: number;
  title: string;
  /** Markdown. */
  text: string;
  start: Workspace;
  solution: Workspace;
  goal: Goal;
}

/** What a lesson's `goal.ts` exports. */
export interface Goal<Folder extends string = string> {
  /** The folders that the checks read. The first is the folder that the page builds. */
  builds: [Folder, ...Folder[]];
  /** The files of the start that are not locked. The first is the one that is open. */
  editable: [string, ...string[]];
  /** The files of the start that the solution deletes. */
  deletes?: string[];
  /** The kind of resource that the output opens at, if not the first. */
  shows?: string;
  /** For a lesson that works only on some releases. */
  release?: Release;
  /** The code of the error that the start has. The lesson's text explains it, so it is not shown as a hint. */
  startsWith?: string;
  checks: GoalCheck<Folder>[];
  /**
   * The first hint that applies is shown. If none does, the build's error is, or else the answer to the first unmet
   * question. The lesson's `wrong` folder must get the first hint in this list.
   */
  hints: GoalRule<Folder>[];
}

export interface GoalRule<Folder extends string = string> {
  /** Backticks mark names from the files. */
  text: string;
  /**
   * It sees only the results of the builds, and not the learner's text. So it works for any way of writing the YAML.
   */
  when: (outputs: Record<Folder, Output>) => unknown;
}

export interface GoalCheck<Folder extends string = string> extends GoalRule<Folder> {
  /** What to ask of the output while this check fails. It may want less than the check does, but never more. */
  question?: Question;
  /** The folder that the question is about, if not the first of `builds`. */
  of?: NoInfer<Folder>;
}

/** Lets the rules name the folders in `builds`, and no others. */
export function defineGoal<const Folder extends string>(goal: Goal<Folder>): Goal<Folder> {
  return goal;
}
