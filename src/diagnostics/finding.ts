// What an error explainer or a lint rule returns, before places are resolved and fixes are proved.
import type { Edit } from '../analysis/index.ts';
import { sentence } from '../base/index.ts';
import type { Trace } from '../engine/index.ts';
import type { FieldPath, Resource } from '../model/index.ts';
import { rangeOf, type Node, type Span } from '../yaml/index.ts';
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
  /** It covers the symptom and leaves the cause, so it ranks last and its title says so. */
  readonly isWorkaround?: boolean;
  /** It gives up what the user wrote. That changes little, but ranks after the fixes that make it work. */
  readonly dropsInput?: boolean;
  /** It has a generator read the same file in another way. So the keys that go are no loss. */
  readonly rereadsFile?: boolean;
  /** The changes that are its purpose, where these are not the same as for the other proposals. */
  readonly isAsked?: IsAsked;
}

/** One difference that a fix makes in the output. With an empty path, a whole resource comes or goes. */
export interface OutputChange {
  /** As it is after the fix, or as it was if the fix takes it away. */
  readonly resource: Resource;
  /** As it was before the fix. Undefined for a new one. */
  readonly earlier: Resource | undefined;
  /** An item of a list is its index, or `[name=web]` if all the items have names. */
  readonly path: FieldPath;
  readonly before: Node | undefined;
  readonly after: Node | undefined;
  /** The items of this list come in another order. */
  readonly isOrder?: true;
}

/** Whether the user asked for a change. `after` is the build that has it. */
export type IsAsked = (change: OutputChange, after: Trace) => boolean;

/** A proposal that works, with its measure. `compareFixes` ranks these. */
export interface ProvedFix {
  readonly fix: Fix;
  readonly proposal: Proposal;
  /** The user's own build, with the fix made. */
  readonly after: Trace;
  /** The worst that it does unasked, in any build. */
  readonly harm: Harm | undefined;
  /** How far `after` is from what the user wants. */
  readonly distance: number;
  /** How many other fields and resources it changes, in all builds. */
  readonly cost: number;
}

export interface Harm {
  readonly kind: 'changes-build' | 'loses-value' | 'loses-resource' | 'breaks-build';
  /** Such as "breaks the build of `dev`". */
  readonly text: string;
}

export function mark(at: { readonly span: Span | undefined } | undefined, label: string): Mark {
  return { span: at?.span, label };
}

/** A sentence of a story, which links to `span`. */
export function told(span: Span | undefined, text: string): Mark {
  return { span, label: `${sentence(text)}.` };
}

/** A harmful fix is never the first. So if every fix does harm, none is offered, and a paragraph says why. */
export function toExplanation(
  finding: Finding,
  identity: string,
  severity: Severity,
  proved: readonly ProvedFix[],
): Explanation {
  const { code, title, help, marks, details = [] } = finding;
  const places = new Map<string, LabelledPlace>();
  for (const { span, label } of marks) {
    if (!span?.source.file) continue;
    const range = rangeOf(span);
    const key = JSON.stringify(range);
    if (!places.has(key)) places.set(key, { ...range, label });
  }
  const [best] = proved;
  const withheld = best?.harm && `"${best.proposal.title}" is not offered as a fix, because it ${best.harm.text}.`;
  const paragraphs = [...details, withheld].filter((paragraph): paragraph is string => Boolean(paragraph));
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
    fixes: withheld ? [] : proved.map(({ fix }) => fix),
  };
}
