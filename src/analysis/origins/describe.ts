// The origins of output lines, as the page shows them.
import type { Place } from '../../base/index.ts';
import { traceOf, type BuildResult, type Trace } from '../../engine/index.ts';
import { pathOfField, placeOf } from '../../yaml/index.ts';
import { decisionsOf, hasNoEffect } from '../decisions/decisions.ts';
import { tellDecision } from '../decisions/tell.ts';
import { formatPath, shortValue } from '../short-text.ts';
import { stepTitleBesidePlace } from '../steps/steps.ts';
import { variationOfLine, type ChartLine } from './chart-lines.ts';
import { chartBehind, chartOriginsOf } from './charts.ts';
import { describeChartOrigins } from './describe-chart.ts';
import { BLOCK_HEADER, outputLineAt, type OutputLine } from './output-lines.ts';
import { unknownVariablesAt } from './variables.ts';
import { originsOf, type Origin } from './writes.ts';

export function describeLine(result: BuildResult, line: number, limit: number): LineOrigins | undefined {
  const trace = traceOf(result);
  const outputLine = outputLineAt(trace, line);
  if (!outputLine) return undefined;
  // What a source held before does not explain this line.
  const origins = originsOf(trace, outputLine).filter(({ depth, overwrittenBy }) => depth === 0 || !overwrittenBy);
  const writes = origins.slice(0, limit).flatMap((origin) => describeOrigin(trace, origin, outputLine));
  return {
    varies: variationOfLine(trace, outputLine),
    unknownVariables: unknownVariablesAt(trace, outputLine),
    path: formatPath(pathOfField(outputLine.field)),
    writes: writes.slice(0, limit),
    more: Math.max(0, origins.length - limit) + Math.max(0, writes.length - limit),
  };
}

/** What a chart printed is followed by its template lines and its values. */
function describeOrigin(trace: Trace, origin: Origin, line: OutputLine): WriteSummary[] {
  const write = describeWrite(trace, origin);
  const chart = chartBehind(trace, origin.span);
  if (!chart) return [write];
  const inChart = describeChartOrigins(chartOriginsOf(chart.chart, origin, line));
  return [
    { ...write, place: placeOf(chart.step.span) },
    ...inChart.map((each) => ({ ...each, layer: write.layer, depth: write.depth + 1, isInChart: true })),
  ];
}

function describeWrite(trace: Trace, origin: Origin): WriteSummary {
  const { node, part, step, span, depth, overwrittenBy } = origin;
  const shown =
    part && part !== BLOCK_HEADER && node.kind === 'scalar'
      ? { ...node, value: node.value.slice(part.start, part.end) }
      : node;
  return {
    value: shortValue(shown),
    title: stepTitleBesidePlace(step),
    layer: step.layer,
    place: placeOf(span),
    depth,
    isOverwritten: overwrittenBy !== undefined,
    note: noteOn(trace, origin),
  };
}

function noteOn(trace: Trace, { node: { write }, depth }: Origin): string | undefined {
  if (!write) return undefined;
  const surprise = decisionsOf(write.step).find((decision) => !hasNoEffect(decision) && decision.input === write.span);
  if (surprise && depth === 0) return `${tellDecision(trace, surprise).title}.`;
  if (write.incidental && write.link) {
    return 'This step does not name this field. kustomize keeps one shared value for all the fields that got this label or annotation, so a change to one of them changes them all.';
  }
  if (write.incidental) return 'A side effect: this step changed how the value is typed or printed.';
  if (!write.because?.length || depth > 1) return undefined;
  if (write.step.kind === 'nameReferences') return 'It follows the resource that it names:';
  if (write.step.kind === 'hash') return 'The suffix is a hash of this data:';
  return write.step.kind === 'replacements' || write.step.kind === 'vars' ? 'Copied from:' : undefined;
}

export interface LineOrigins {
  varies: ChartLine['varies'];
  /** The names of the Flux variables in it that only the cluster can supply. */
  unknownVariables: string[];
  /** Such as `spec.ports[0].port`. */
  path: string;
  /** Newest first. Each is followed by the writes that its value was derived from. */
  writes: WriteSummary[];
  /** How many are left out. */
  more: number;
}

export interface WriteSummary {
  value: string;
  title: string;
  layer: string;
  place: Place;
  depth: number;
  isOverwritten: boolean;
  note: string | undefined;
  /** A template line or a value. It belongs to the layer of the chart above it. */
  isInChart?: boolean;
}
