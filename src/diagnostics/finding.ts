// What an error explainer or a lint rule returns, before places are resolved and fixes are proved.
import type { Edit } from '../analysis/index.ts';
import type { Trace } from '../engine/index.ts';
import { rangeOf, type Span } from '../yaml/index.ts';
import type { Explanation, Fix, LabelledPlace, Severity } from './explanation.ts';

/** In all its text, backticks mark the user's own names: see `quoted` in words.ts. */
export interface Finding<Code extends string = string> {
  readonly code: Code;
  /** A headline that makes sense alone. It is only shown: code compares findings by their identity. */
  readonly title: string;
  /** How it came about, in order. Each label is a whole sentence that names its file and line. */
  readonly story?: readonly (Mark | false | undefined)[];
  readonly details?: readonly (string | false | undefined)[];
  readonly help?: string | undefined;
  /** The place of the mistake comes first. Those without a span are left out. */
  readonly marks: readonly Mark[];
  readonly proposals?: readonly (Proposal | false | undefined)[];
}

export interface Mark {
  readonly span: Span | undefined;
  readonly label: string;
}

/** A fix that is yet to be proved. One without edits is dropped. */
export interface Proposal {
  readonly title: string;
  readonly edits: readonly Edit[];
  /** Describes the build after the fix. The default says how many resources it gives. */
  readonly effect?: (after: Trace) => string;
}

export function mark(at: { readonly span: Span | undefined } | undefined, label: string): Mark {
  return { span: at?.span, label };
}

export function toExplanation(finding: Finding, identity: string, severity: Severity, fixes: Fix[]): Explanation {
  const { code, title, help, marks, details = [] } = finding;
  const places = new Map<string, LabelledPlace>();
  for (const { span, label } of marks) {
    if (!span?.source.file) continue;
    const range = rangeOf(span);
    const key = JSON.stringify(range);
    if (!places.has(key)) places.set(key, { ...range, label });
  }
  const paragraphs = details.filter((paragraph): paragraph is string => Boolean(paragraph));
  const story = (finding.story ?? []).flatMap((step) =>
    step ? { text: step.label, ...(step.span?.source.file && { place: rangeOf(step.span) }) } : [],
  );
  return {
    code,
    identity,
    severity,
    title,
    ...(story.length > 0 && { story }),
    details: paragraphs,
    ...(help && { help }),
    places: [...places.values()],
    fixes,
  };
}
