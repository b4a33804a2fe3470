// The build as a tree of layers and steps.
import { memoize, quoted } from '../../base/index.ts';
import { BUILD_ANNOTATION_KEYS, INTERNAL, traceOf, type BuildResult, type Trace } from '../../engine/index.ts';
import type { Change, Layer, Resource, Step } from '../../model/index.ts';
import { field, isEmpty, printResource, textOf, withoutKey, withValue, type Mapping } from '../../yaml/index.ts';
import { stepTitle } from './steps.ts';

/** A step, after the base or component that holds it. */
export interface StepRow {
  /** Its position among all rows, whatever the filter. */
  id: number;
  /** Finds the same row in a later build. It is made of the keys of its step and of the steps around that. */
  key: string;
  depth: number;
  kind: 'layer' | 'step' | 'failure';
  title: string;
  layer: string;
  /** How many resources it made, changed or removed. */
  changes: number;
  isIdle: boolean;
}

/** `only` is a position in `lastResources`. */
export function stepRows(result: BuildResult, only: number | undefined): StepRow[] {
  const trace = traceOf(result);
  const history = historyOf(trace, only);
  const entries = entriesOf(trace);
  const rows = entries.map(({ step, depth, key }, id): StepRow => {
    if (!step)
      return { id, key, depth, kind: 'failure', title: failureTitle(trace), layer: '', changes: 0, isIdle: false };
    const changes = history
      ? Number(history.has(step))
      : step.kind === 'cleanUp'
        ? shownChanges(step).length
        : step.changes.length;
    const { inner } = step;
    const title = inner ? `${step.kind} ${quoted(inner.dir)}` : stepTitle(step);
    const isIdle = changes === 0 && step !== trace.failure?.step && (history !== undefined || !inner);
    return { id, key, depth, kind: inner ? 'layer' : 'step', title, layer: inner?.dir ?? step.layer, changes, isIdle };
  });
  // Backwards, so that each row is settled before the layer that holds it.
  for (const row of rows.toReversed()) {
    const parent = rows[entries[row.id]!.parent];
    if (parent && !row.isIdle) parent.isIdle = false;
  }
  return rows;
}

/** The resources of the output, or of the layer that failed. */
export function lastResources({ failure, output }: Trace): readonly Resource[] {
  return failure ? failure.resources : output.map(({ resource }) => resource);
}

interface Entry {
  /** Undefined where the build stops. */
  step: Step | undefined;
  key: string;
  depth: number;
  parent: number;
}

/** A base that is reached again is the same steps, and lists them only the first time. */
export const entriesOf = memoize(({ layer, failure }: Trace): Entry[] => {
  const entries: Entry[] = [];
  const seen = new Set<Layer>();
  const pending = (layer?.steps ?? []).map((step) => ({ step, key: step.key, depth: 0, parent: -1 })).reverse();
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const parent = entries.push(entry) - 1;
    const { inner } = entry.step;
    if (!inner || seen.has(inner)) continue;
    seen.add(inner);
    for (const step of inner.steps.toReversed())
      pending.push({ step, key: `${entry.key}\0${step.key}`, depth: entry.depth + 1, parent });
  }
  if (failure) {
    // A base or component whose kustomization cannot be read has no layer yet.
    const last = entries.at(-1)?.step;
    const isUnread = !failure.step && (last?.kind === 'base' || last?.kind === 'component') && !last.inner;
    const parent = isUnread
      ? entries.length - 1
      : entries.findLastIndex(({ step }) => step?.inner !== undefined && step.inner === failure.layer);
    entries.push({ step: undefined, key: 'failure', depth: (entries[parent]?.depth ?? -1) + 1, parent });
  }
  return entries;
});

export function failureTitle({ failure }: Trace): string {
  return failure?.step ? `The build fails in ${stepTitle(failure.step)}` : 'The build fails here';
}

export function historyOf(trace: Trace, only: number | undefined): Map<Step, Change> | undefined {
  if (only === undefined) return undefined;
  const history = new Map<Step, Change>();
  for (let state = lastResources(trace)[only]; state; state = state.earlier) {
    history.set(state.step, { before: state.earlier, after: state });
  }
  return history;
}

/** Cleaning up touches many resources, and mostly takes out only what the diffs hide. */
export function shownChanges({ kind, changes }: Step): Change[] {
  return kind === 'cleanUp' ? changes.filter(({ before, after }) => shownText(before) !== shownText(after)) : changes;
}

export function shownText(resource: Resource | undefined): string {
  if (!resource) return '';
  try {
    return printResource(withoutBuildAnnotations(resource.node)).text;
  } catch {
    return '# kustomize cannot print this resource as it is at this step.\n';
  }
}

/** kustomize leaves its own annotations, and empty maps for them, on a resource until the end. */
function withoutBuildAnnotations(document: Mapping): Mapping {
  const [metadata, annotations] = [field(document, 'metadata'), field(document, 'metadata', 'annotations')];
  if (metadata?.kind !== 'mapping' || !annotations) return document;
  const isOwn = (key: string) => key.startsWith(INTERNAL) || BUILD_ANNOTATION_KEYS.has(key);
  const kept =
    annotations.kind === 'mapping'
      ? { ...annotations, entries: annotations.entries.filter(({ key }) => !isOwn(textOf(key))) }
      : annotations;
  return withValue(
    document,
    'metadata',
    isEmpty(kept) ? withoutKey(metadata, 'annotations') : withValue(metadata, 'annotations', kept),
  );
}
