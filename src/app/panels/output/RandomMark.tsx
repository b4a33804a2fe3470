import type { ChartLine } from '../../../analysis/index.ts';

export const VARIATIONS = {
  random: 'This line is different on each run: the chart makes it from random values. Here it stays until you reload.',
  clock: 'This line is different on each run: the chart makes it from the time. Here it stays until you reload.',
  unknown: 'Only the cluster can supply a variable on this line. This is what Flux prints without it.',
};

/** In the gutter. */
export function RandomMark({ varies }: Pick<ChartLine, 'varies'>) {
  return (
    varies && (
      <span className="output-varies" title={VARIATIONS[varies]} data-name={varies === 'clock' ? 'time' : varies} />
    )
  );
}
