// What the causes in a chart say about one of its values.
import { fileAndLine, spanOfSupply, type ChartStep } from '../../../analysis/index.ts';
import { outsideArchive } from '../../../engine/index.ts';
import type { ChartValue } from '../../../helm/index.ts';
import type { Span, YamlValue } from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { isUsersOwn, proposeValue, valuePathName } from '../../fixes/chart-values.ts';
import type { BuildOutline } from '../outline.ts';

export interface InChart extends ChartStep {
  readonly outline: BuildOutline;
}

function placeOfValue({ step }: InChart, { supply }: ChartValue): Span {
  const span = supply && spanOfSupply(supply);
  return span ? outsideArchive(span) : step.span;
}

/** A default of the chart is no mistake of the user's, so the entry that does not override it comes second. */
export function blameValue(use: InChart, value: ChartValue, label: string) {
  const entry = mark(
    use.chart.config.given.get('valuesInline')?.key ?? use.step,
    `does not set ${valuePathName(value.path)}`,
  );
  return [mark({ span: placeOfValue(use, value) }, label), ...(isUsersOwn(use, value.supply) ? [] : [entry])];
}

export function tellValue(use: InChart, value: ChartValue) {
  const [span, name] = [placeOfValue(use, value), valuePathName(value.path)];
  const shown = typeof value.scalar === 'boolean' ? ` to \`${value.scalar}\`` : '';
  if (value.type === 'missing') return told(span, `nothing sets the chart's value ${name}`);
  return told(
    span,
    `${fileAndLine(span)} sets ${name}${shown}${isUsersOwn(use, value.supply) ? '' : ', as the chart’s default'}`,
  );
}

export function setValue(use: InChart, target: Pick<ChartValue, 'path' | 'supply'>, value: YamlValue): Proposal {
  return proposeValue(use.outline.trace.workspace, use, target, value);
}
