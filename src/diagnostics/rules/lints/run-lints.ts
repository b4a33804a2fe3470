import { sortedBy } from '../../../base/index.ts';
import type { Builder, Trace } from '../../../engine/index.ts';
import type { Explanation } from '../../explanation.ts';
import { toExplanation } from '../../finding.ts';
import { askedAtMarks } from '../../fixes/asked.ts';
import { proveFixes } from '../../fixes/prove.ts';
import { lintIdentity, type Lint, type LintRule } from './lint.ts';
import { LINT_RULES } from './lint-rules.ts';
import { OtherUses } from './other-uses.ts';
import { TraceIndex } from './trace-index.ts';
import { unusedFile } from './unused-files.ts';

/** Each proof needs a build, so only the first lints of a code get fixes. A larger build gets fewer. */
const PROVED = { most: 40, least: 2, fieldBudget: 200_000 };

export interface LintOptions {
  fixes: boolean;
  /** For a workspace that has only the files of its own build: the rest of the repository. */
  otherUses?: OtherUses | undefined;
}

/** The warnings and notes for a build that passes, with their fixes. */
export function explainLints(trace: Trace, builder: Builder, options: LintOptions): Explanation[] {
  if (!trace.layer) return [];
  const traceIndex = new TraceIndex(trace, trace.layer, options.otherUses ?? new OtherUses(trace.workspace, builder));
  const proved = Math.max(PROVED.least, Math.min(PROVED.most, PROVED.fieldBudget / traceIndex.fields.length));
  const explanations = (['warning', 'note'] as const).flatMap((severity) =>
    LINT_RULES[severity].flatMap((rule) => {
      const found = options.otherUses && rule === unusedFile ? [] : rule(traceIndex);
      return found.map((detected, index) => {
        const getsFixes = options.fixes && index < proved;
        const lint = getsFixes ? { ...detected, ...detected.examine?.(builder) } : detected;
        const proposals = getsFixes ? (lint.propose?.() ?? []) : [];
        const isGone = (after: Trace): boolean =>
          (!lint.keepsOutput || isSameOutput(trace, after)) &&
          isRidOf(lint, found, detectIn(after, rule, traceIndex.otherUses.after(after.workspace)));
        const { keepsOutput, marks } = lint;
        const proof = { before: trace, builder, isGone, keepsOutput, isAskedEverywhere: !keepsOutput };
        const fixes =
          proposals.length > 0 ? proveFixes({ proposals }, { ...proof, isAsked: askedAtMarks(marks, trace) }) : [];
        return toExplanation(lint, lintIdentity(lint), lint.isNote ? 'note' : severity, fixes);
      });
    }),
  );
  return sortedBy(explanations, ({ severity }) => Number(severity === 'note'));
}

/** The findings alone, without the cost of proving fixes. */
export function lintsIn(trace: Trace): Lint[] {
  return (
    detectIn(trace, (traceIndex) => [...LINT_RULES.warning, ...LINT_RULES.note].flatMap((rule) => rule(traceIndex))) ??
    []
  );
}

/** The same, without the notes. */
export function warningsIn(trace: Trace): Lint[] {
  const found = detectIn(trace, (traceIndex) => LINT_RULES.warning.flatMap((rule) => rule(traceIndex))) ?? [];
  return found.filter(({ isNote }) => !isNote);
}

function detectIn(trace: Trace, rule: LintRule, otherUses?: OtherUses): Lint[] | undefined {
  return trace.layer && !trace.failure ? rule(new TraceIndex(trace, trace.layer, otherUses)) : undefined;
}

/**
 * The total must go down, so that a lint which only got other facts is not taken as fixed. Lints can share an identity.
 */
function isRidOf(lint: Lint, before: readonly Lint[], after: readonly Lint[] | undefined): boolean {
  const identity = lintIdentity(lint);
  const count = (lints: readonly Lint[]): number => lints.filter((each) => lintIdentity(each) === identity).length;
  return after !== undefined && after.length < before.length && count(after) < count(before);
}

function isSameOutput({ output }: Trace, other: Trace): boolean {
  return (
    output.length === other.output.length &&
    output.every(({ printed }, index) => printed.text === other.output[index]?.printed.text)
  );
}
