import { definitionOf, kindAndName, type Story } from '../../../analysis/index.ts';
import { listed } from '../../../base/index.ts';
import { firstState, type Builder } from '../../../engine/index.ts';
import type { Resource } from '../../../model/index.ts';
import { mark, type Finding, type Mark } from '../../finding.ts';
import { diagnosticIdentity, type Facts } from '../../identity.ts';
import type { LINT_PAGES } from './pages.ts';
import type { TraceIndex } from './trace-index.ts';

/** A finding in a build that passes. A code without a page does not compile. */
export interface Lint extends Omit<Finding<keyof typeof LINT_PAGES>, 'proposals'> {
  /** What it is about. A fix is proved when fewer lints have this code and these facts, and fewer are found in all. */
  readonly facts: Facts;
  /** For a rule under `warning` that also finds what may be intended. */
  readonly isNote?: boolean;
  /** Called only for those whose fixes will be proved. */
  readonly propose?: () => NonNullable<Finding['proposals']>;
  /** Whether a fix counts only if the output stays identical. */
  readonly keepsOutput?: boolean;
  /** For a rule that needs more builds to say what can be done. Like `propose`, it is called only for fixes. */
  readonly examine?: ((builder: Builder) => Partial<Pick<Lint, 'details' | 'marks' | 'propose'>>) | undefined;
}

/** What a rule adds to the story of a piece of input. */
export interface Judgement extends Pick<Lint, 'code' | 'details' | 'help' | 'propose'>, Partial<Pick<Lint, 'facts'>> {
  /** Undefined for what is normal, and so is told only to someone who asks. */
  readonly severity: 'warning' | 'note' | undefined;
  /** Given by a rule that has worked it out already. */
  readonly story?: Story;
}

export type LintRule = (traceIndex: TraceIndex) => Lint[];

/** Marks the name with which a resource was first written. */
export function markResource(resource: Resource, label: string): Mark {
  return mark(definitionOf(resource), label);
}

/** Such as "Deployment `web`", by the name it was written with. */
export function originalName(resource: Resource): string {
  return kindAndName(firstState(resource).id);
}

export function originalNames(resources: readonly Resource[]): string {
  return listed([...new Set(resources.map(originalName))], 4);
}

export function lintIdentity({ code, facts }: Lint): string {
  return diagnosticIdentity(code, facts);
}
