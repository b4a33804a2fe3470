// The findings of the check, each with its resource and its identity.
import {
  checkTrace,
  UNREADABLE,
  type ClusterReport,
  type FindDefinitions,
  type TracedFinding,
} from '../../cluster/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { Resource } from '../../model/index.ts';
import { diagnosticIdentity, resourceFact } from '../identity.ts';

export interface Refusal extends TracedFinding {
  readonly resource: Resource;
  /** A fix or Shrink may move a list item, so indexes are no part of it. Refusals can share one. */
  readonly identity: string;
}

export function refusalsIn(
  trace: Trace,
  before?: Trace,
  definitions?: FindDefinitions,
): Omit<ClusterReport, 'findings'> & { refusals: Refusal[] } {
  const { findings, ...report } = checkTrace(trace, before, definitions);
  const refusals = findings
    .filter(({ facts }) => !facts.isConsequence)
    .map((finding) => {
      const { resource } = trace.output[finding.index]!;
      const keys = finding.path.filter((key) => typeof key === 'string');
      return {
        ...finding,
        resource,
        identity: diagnosticIdentity(`cluster-${finding.code}`, [resourceFact(resource), ...keys]),
      };
    });
  return { ...report, refusals };
}

/** A refusal of this kind hides the others of its resource. */
export function stopsReading({ code }: Refusal): boolean {
  return UNREADABLE.has(code);
}
