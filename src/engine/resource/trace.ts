import type { Place } from '../../base/index.ts';
import type { Layer, ReleaseFlags, Resource, Step, TransformerConfig, Workspace } from '../../model/index.ts';
import type { PrintedResource, Span } from '../../yaml/index.ts';
import type { CauseInContext } from '../errors/error-cause.ts';
import type { Inputs } from '../files/read-context.ts';
import type { HelmRunner } from './charts/render-cache.ts';
import type { FluxRunner } from './flux-runner.ts';
import { Schemas } from './schema/schemas.ts';

/** How a result came about. */
export interface Trace {
  readonly workspace: Workspace;
  readonly flags: ReleaseFlags;
  /** As the build left them. With `flags`, they let the tests of the engine be run again. */
  readonly schemas: Schemas;
  /** The top kustomization, if it could be read. A failed build keeps the steps up to the failure. */
  readonly layer: Layer | undefined;
  /** The field specs at the end of a build that succeeded. */
  readonly config: TransformerConfig | undefined;
  /** In order; empty for a failure. */
  readonly output: readonly OutputResource[];
  readonly failure: BuildError | undefined;
  /** What was read. After a failure, only what the base that failed had read. */
  readonly inputs: Inputs;
  /** For an engine that builds other folders of the workspace. */
  readonly runHelm: HelmRunner | undefined;
  readonly runFlux: FluxRunner | undefined;
}

export interface Printed {
  readonly resource: Resource;
  readonly printed: PrintedResource;
}

export interface OutputResource extends Printed {
  /** Its first and last line in the output, counted from 1. */
  readonly firstLine: number;
  readonly lastLine: number;
}

export interface BuildError extends CauseInContext {
  /** The cause's own place, or else that of the nearest entry, step or kustomization. */
  readonly span: Span | undefined;
  readonly step: Step | undefined;
  readonly layer: Layer | undefined;
  /** Those of that layer, as they stood. */
  readonly resources: readonly Resource[];
}

/** The part of a trace that a rebuild has at once: the output, and the writes behind it. */
export interface OutputTrace extends Pick<Trace, 'workspace' | 'layer' | 'output'> {
  /** Use this for each span in it. After a rebuild, a span may point into an older text of its file. */
  placeOf(span: Span): Place;
}

interface Traces {
  readonly output: OutputTrace;
  readonly whole: () => Trace;
}

/** Kept beside the results, so that these stay plain data. */
const traces = new WeakMap<object, Traces>();

export function withTraces<Result extends object>(result: Result, output: OutputTrace, whole: () => Trace): Result {
  traces.set(result, { output, whole });
  return result;
}

/** For a result of a rebuild, the first call builds once more, to record what each step decided. */
export function traceOf(result: object): Trace {
  return tracesOf(result).whole();
}

export function outputTraceOf(result: object): OutputTrace {
  return tracesOf(result).output;
}

function tracesOf(result: object): Traces {
  const found = traces.get(result);
  if (!found) throw new TypeError('This is not a result that `build` gave. A copy of one has no origins.');
  return found;
}
