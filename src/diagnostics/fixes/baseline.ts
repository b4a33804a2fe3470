// A build that fails has no output to compare a fixed one with. This finds the nearest thing to it.
import { applyEdits } from '../../analysis/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { Step, Workspace } from '../../model/index.ts';
import { removeNodes } from '../../yaml/index.ts';

const MOST_LEFT_OUT = 4;

/** The build without the entries that fail, if that passes. Without a base or a file, too much would be missing. */
export function withoutFailingEntries(
  failed: Trace,
  build: (workspace: Workspace) => Trace,
): { trace: Trace; entries: Step[] } | undefined {
  const entries: Step[] = [];
  let trace = failed;
  while (trace.failure) {
    const { step, layer } = trace.failure;
    if (!step || step.kind === 'file' || step.node === layer?.node || entries.length === MOST_LEFT_OUT)
      return undefined;
    const workspace = applyEdits(trace.workspace, removeNodes(step.node));
    if (!workspace) return undefined;
    entries.push(step);
    trace = build(workspace);
  }
  return { trace, entries };
}
