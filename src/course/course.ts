// A course as plain data, which can be sent to a Worker. docs/course-format.md describes the files that it is read from.
import type { Question, Workspace } from '../model/index.ts';

export type Files = Workspace['files'];

export interface Course {
  /** Saved progress is kept under it, so it stays the same when the course is corrected. */
  id: string;
  title: string;
  lessons: Lesson[];
  /** What it was read from. */
  files: Files;
}

export interface Lesson {
  /** Its folder's name without the number. Addresses and saved progress hold it. */
  id: string;
  folder: string;
  number: number;
  title: string;
  /** Markdown. */
  text: string;
  start: Workspace;
  solution: Workspace;
  /** By name, the files that each wrong turn lays over the start. */
  wrongTurns: Map<string, Files>;
  goal: Goal;
  /** For each file of the solution, its path in the course. */
  sources: Map<string, string>;
}

export interface Goal {
  /** Every folder that the goal names. The first is the one that the page builds. */
  builds: string[];
  /** The files of the start that must stay as they are. */
  locked: string[];
  /** The kind of resource that the output opens at, if not the first. */
  shows: string | undefined;
  /** The keys of the lists whose order does not matter. */
  anyOrder: string[];
  checks: GoalRule[];
  /** The first that applies is shown. */
  hints: Hint[];
}

export interface GoalRule {
  /** Backticks mark names from the files. */
  text: string;
  condition: Condition;
  /** In `goal.yaml`. */
  line: number;
}

export interface Hint extends GoalRule {
  /** The wrong turns that must get this hint. */
  wrongTurns: string[];
}

export type Condition = { all: Condition[] } | { any: Condition[] } | { not: Condition } | { dir: string; test: Test };

/** What can be asked of the build of one folder. None reads the learner's text, so any way of writing the YAML passes. */
export type Test =
  | { kind: 'expected'; yaml: string; isWhole: boolean }
  | { kind: 'present' | 'absent'; fields: FieldSelector }
  | { kind: 'count'; fields: FieldSelector; count: number }
  | { kind: 'origin'; fields: FieldSelector; from: string | undefined; by: string | undefined }
  | { kind: 'effect'; question: Extract<Question, { input: unknown }> }
  /** `version` is `start`, `solution` or `wrong/NAME`. */
  | { kind: 'sameAs'; version: string }
  | { kind: 'builds'; passes: boolean }
  | { kind: 'problem'; codes: string[]; lineHas: string[] }
  | { kind: 'setting'; path: string; value: string | undefined };

/** `kind` and `name` may be `*`. Without a path, it selects whole resources. */
export interface FieldSelector {
  kind: string;
  name: string;
  namespace?: string;
  path?: string;
}

/** A mistake in the files of a course. */
export interface CourseProblem {
  path: string;
  line: number;
  message: string;
}

export function formatProblem({ path, line, message }: CourseProblem): string {
  return `${path}:${line}: ${message}`;
}

/** The start, the solution or a wrong turn, by the name that `sameAs` gives it. */
export function versionOf({ start, solution, wrongTurns }: Lesson, version: string): Workspace {
  if (version === 'solution') return solution;
  return version === 'start'
    ? start
    : { ...start, files: { ...start.files, ...wrongTurns.get(version.slice('wrong/'.length)) } };
}

export function testsIn(condition: Condition): { dir: string; test: Test }[] {
  if ('test' in condition) return [condition];
  return 'not' in condition
    ? testsIn(condition.not)
    : ('all' in condition ? condition.all : condition.any).flatMap(testsIn);
}
