// What the page is told about a build: plain data that can cross from the Worker.
import type { UpstreamThread } from '../analysis/index.ts';
import type { Range } from '../base/index.ts';
import type { Workspace } from '../model/index.ts';

export type Severity = 'error' | 'warning' | 'note';

/** An error, a warning or a note, in plain words. In all its text, backticks mark the user's own names. */
export interface Explanation {
  code: string;
  /** Equal for the same problem in two builds, even if its lines have moved. It is only for comparing. */
  identity: string;
  severity: Severity;
  /** A headline that makes sense alone. */
  title: string;
  /** How it came about, a sentence for each step, in the order that they happened. */
  story?: StoryStep[];
  /** For an answer: the keys of the questions that it answers. */
  answers?: string[];
  /** Paragraphs on the cause. */
  details: string[];
  /** What to do about it, if the fixes do not already say so. */
  help?: string;
  /** The place of the mistake, then the other places involved. */
  places: LabelledPlace[];
  fixes: Fix[];
  /** The main threads on this cause in upstream's tracker, the verdict first. Missing if we know of no decision. */
  upstream?: UpstreamThread[];
  /** Only for what a cluster would refuse: each field of the output that this input makes invalid. */
  refused?: RefusedField[];
}

export interface RefusedField {
  /** The resource's position in the output, from 0. */
  index: number;
  /** Its line in the output, from 1. */
  line: number;
  /** As the server names it. */
  field: string;
  /** Made of the code, the resource as it was first written, and the path without list indexes. */
  identity: string;
}

export interface StoryStep {
  /** It names its own file and line, so it also reads well as plain text. */
  text: string;
  place?: Range;
}

export interface LabelledPlace extends Range {
  label: string;
}

export interface Fix {
  title: string;
  /** What the build gives afterwards, or the next error that comes up. */
  effect: string;
  /** All else that it changes, a sentence each: in this build, and in the others that share the edited files. */
  alsoChanges: string[];
  /** The workspace with the fix made. */
  workspace: Workspace;
}
