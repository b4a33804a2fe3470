import type { BuildResult } from '../engine/build.ts';
import { apiVersionOf } from '../engine/resource/id.ts';
import { traceOf } from '../engine/trace/trace.ts';
import { placeOf } from '../engine/yaml/source.ts';
import { titleOf } from './steps.ts';
import type { HistoryEntry, ResourceSummary } from './views.ts';

/** The resources of a build, in output order. */
export function summarize(result: BuildResult): ResourceSummary[] {
  return traceOf(result).output.map(({ resource: { id }, firstLine, lastLine }) => {
    return { apiVersion: apiVersionOf(id), kind: id.kind, name: id.name, namespace: id.namespace, firstLine, lastLine };
  });
}

/** What made the resource at this position of the output, then each step that changed it. */
export function historyOf(result: BuildResult, index: number): HistoryEntry[] {
  const history: HistoryEntry[] = [];
  for (let state = traceOf(result).output[index]?.resource; state; state = state.earlier) {
    const { step, node } = state;
    const span = step.kind === 'file' && node.span ? node.span : step.span;
    history.push({ layer: step.layer, title: titleOf(step), place: placeOf(span) });
  }
  return history.reverse();
}
