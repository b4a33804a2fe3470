// What a step keeps of the chart that it rendered.
import { getOrCreate } from '../../../base/index.ts';
import type { ChartResult } from '../../../helm/index.ts';
import type { Decoded, PLUGIN_SHAPES, Step } from '../../../model/index.ts';
import type { Node, Source } from '../../../yaml/index.ts';

/** An entry of `helmCharts`, with the globals and the namespace that it gets from its kustomization. */
export type ChartConfig = Decoded<typeof PLUGIN_SHAPES.HelmChartInflationGenerator>;

export interface ChartRecord {
  readonly config: ChartConfig;
  /** As in a `Workspace`. */
  readonly folder: string;
  /** Those that kustomize read for Helm, weakest first. The first is `valuesFile`, or else the chart's own. */
  readonly valuesFiles: readonly Source[];
  readonly inline: Node | undefined;
  /** Helm's text. The source of each document in it has a `renderedAt` that points here. */
  readonly output: Source;
  /** Whether it has random values or the time in it. */
  readonly usesHost: boolean;
  /** It may run the templates again, so a build does not call it. */
  readonly result: () => ChartResult;
}

interface KeptRecords {
  latest?: ChartRecord;
  readonly byOutput: WeakMap<Source, ChartRecord>;
}

/** A rebuild runs the same step object again, and an earlier result must still find its own chart. */
const records = new WeakMap<Step, KeptRecords>();

export function keepChart(step: Step, record: ChartRecord): void {
  const kept = getOrCreate(records, step, (): KeptRecords => ({ byOutput: new WeakMap() }));
  kept.latest = record;
  kept.byOutput.set(record.output, record);
}

/** Undefined for a step that did not get as far as running Helm, or that did not print this `output`. */
export function chartOf(step: Step, output?: Source): ChartRecord | undefined {
  const kept = records.get(step);
  return output ? kept?.byOutput.get(output) : kept?.latest;
}
