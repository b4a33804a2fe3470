// What the causes in a chart say about one of its values.
import { chartsIn, chartTraceOf, fileAndLine, spanOfSupply, type ChartStep } from '../../../analysis/index.ts';
import { startsWith } from '../../../base/index.ts';
import { outsideArchive } from '../../../engine/index.ts';
import type { ChartValue, ValuePath } from '../../../helm/index.ts';
import type { Span, YamlValue } from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { isUsersOwn, proposeValue, valuePathName } from '../../fixes/chart-values.ts';
import { meaningsOf, moveStray, straysFor, type StrayValue } from '../../fixes/stray-values.ts';
import { EVIDENCE, type Cause } from '../cause.ts';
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

/** The user has given the value, but in a place that no template reads. */
export function misplacedValue(use: InChart, { path, supply }: ChartValue): Cause[] {
  const strays = isUsersOwn(use, supply) ? [] : straysFor(use.outline.trace.workspace, use, path);
  const isUnread = ({ from }: StrayValue): boolean => unreadIn(use).some((unread) => startsWith(from, unread));
  return strays.filter(isUnread).slice(0, 2).map(causeOfStray);
}

/** Each value that no template reads, with each key of the chart that it may be meant for. */
export function unreadValues(outline: BuildOutline): Cause[] {
  const { trace } = outline;
  return chartsIn(trace)
    .flatMap((use) => unreadIn(use).flatMap((path) => meaningsOf(trace.workspace, use, path)))
    .map(causeOfStray);
}

function unreadIn(use: ChartStep): ValuePath[] {
  const unread = chartTraceOf(use.chart)?.unread() ?? [];
  return unread.filter(({ supply }) => isUsersOwn(use, supply)).map(({ path }) => path);
}

function causeOfStray(stray: StrayValue): Cause {
  const [{ span }, from, to] = [stray.entry.key, valuePathName(stray.from), valuePathName(stray.to)];
  return {
    code: 'value-misplaced',
    evidence: EVIDENCE.idleRequest,
    reason: `${fileAndLine(span)} sets ${from}, and the chart reads ${to}`,
    story: [told(span, `${fileAndLine(span)} sets ${from}, which no template reads`)],
    marks: [mark({ span }, 'is never read')],
    propose: () => [moveStray(stray)],
  };
}
