import type { Place } from '../../base/index.ts';
import { outputTraceOf, type BuildResult } from '../../engine/index.ts';
import { apiVersionOf, type Resource } from '../../model/index.ts';
import { formatPath } from '../short-text.ts';
import { originOf, resourceRefs, type ResourceRef } from './resource-ref.ts';
import { stepTitleBesidePlace } from './steps.ts';

export function identityOf(resource: Resource): ResourceIdentity {
  const { kind, name, namespace } = resource.id;
  return { apiVersion: apiVersionOf(resource.id), kind, name, namespace, origin: originOf(resource) };
}

/** What made the resource at this position of the output, then each step that changed it. */
export function resourceHistory(result: BuildResult, index: number): HistoryEntry[] {
  const history: HistoryEntry[] = [];
  const trace = outputTraceOf(result);
  for (let state = trace.output[index]?.resource; state; state = state.earlier) {
    const { step, node, removals } = state;
    const span = step.kind === 'file' && node.span ? node.span : step.span;
    const removed = removals.map(({ path, how, span: at }) => ({
      path: formatPath(path),
      how,
      place: trace.placeOf(at),
    }));
    history.push({ layer: step.layer, title: stepTitleBesidePlace(step), place: trace.placeOf(span), removed });
  }
  return history.reverse();
}

/** The first few resources, of the output or of the layer that failed, that have every word of the filter. */
export function findResources(result: BuildResult, filter: string, limit: number): ResourceRef[] {
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  return resourceRefs(result)
    .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)))
    .slice(0, limit);
}

export interface ResourceIdentity {
  apiVersion: string;
  kind: string;
  name: string;
  /** Empty when it has none. */
  namespace: string;
  /** As in `ResourceRef`. */
  origin: string;
}

export interface ResourceSummary extends ResourceIdentity {
  /** Its lines in the output, both inclusive and starting at 1. */
  firstLine: number;
  lastLine: number;
}

/** One step in the life of a resource. The first is the file or generator that made it. */
export interface HistoryEntry {
  /** The folder of the kustomization that ran the step; "." is the root. */
  layer: string;
  /** Such as "resource file" or "namePrefix `prod-`". Backticks mark the user's own names. */
  title: string;
  place: Place;
  /** The fields and list items that the step took out. */
  removed: { path: string; how: 'asked' | 'replaced' | 'incidental'; place: Place }[];
}
