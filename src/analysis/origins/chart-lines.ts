// What the output's gutter says of the lines that come from charts, or from Flux's variables.
import { outputTraceOf, type BuildResult, type OutputTrace } from '../../engine/index.ts';
import type { OutputStretch } from '../../helm/index.ts';
import { variationOf } from './charts.ts';
import { lastStepOf } from './last-write.ts';
import { outputLineAt, type OutputLine } from './output-lines.ts';
import { unknownVariablesAt } from './variables.ts';
import { originsOf } from './writes.ts';

export interface ChartLine {
  /** The chart that printed it, if no later step wrote it. */
  chart: string | undefined;
  /** `unknown`: it has a variable that only the cluster can supply. */
  varies: OutputStretch['varies'] | 'unknown';
}

/** For each of `count` lines, from `first` on. */
export function chartLines(result: BuildResult, first: number, count: number): (ChartLine | undefined)[] {
  const trace = outputTraceOf(result);
  return Array.from({ length: count }, (_, offset) => {
    const line = outputLineAt(trace, first + offset);
    if (!line) return undefined;
    const { kind, subject } = lastStepOf(line);
    return { chart: kind === 'helmCharts' ? subject : undefined, varies: variationOfLine(trace, line) };
  });
}

/** Also for a line that only follows from such a value, as a copy does. */
export function variationOfLine(trace: Omit<OutputTrace, 'placeOf'>, line: OutputLine): ChartLine['varies'] {
  if (unknownVariablesAt(trace, line).length > 0) return 'unknown';
  return originsOf(trace, line)
    .filter(({ node, overwrittenBy }) => node.kind === 'scalar' && !overwrittenBy)
    .map(({ span }) => variationOf(trace, span))
    .find(Boolean);
}
