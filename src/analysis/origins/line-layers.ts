// For the output's gutter. It is apart from `describe.ts`, which the first screen does not download.
import { outputTraceOf, type BuildResult } from '../../engine/index.ts';
import { lastStepOf } from './last-write.ts';
import { outputLineAt } from './output-lines.ts';

/** The layer of the last write to each of `count` lines, from `first` on. */
export function layersOfLines(result: BuildResult, first: number, count: number): (string | undefined)[] {
  const trace = outputTraceOf(result);
  return Array.from({ length: count }, (_, offset) => {
    const line = outputLineAt(trace, first + offset);
    return line && lastStepOf(line).layer;
  });
}
