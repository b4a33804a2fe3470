// From a node that a chart printed, to the template lines and the values behind it.
import { memoize } from '../../base/index.ts';
import { chartOf, type ChartRecord, type OutputTrace } from '../../engine/index.ts';
import type {
  BuiltInRead,
  ChartTrace,
  ChartValue,
  OutputStretch,
  TemplateCall,
  ValuePath,
  ValueSupply,
} from '../../helm/index.ts';
import type { Step } from '../../model/index.ts';
import { childrenOf, inRendered, textOf, writtenAt, type Node, type Span } from '../../yaml/index.ts';
import { allSteps } from '../steps/steps.ts';
import type { OutputLine } from './output-lines.ts';

export interface ChartStep {
  readonly step: Step;
  readonly chart: ChartRecord;
}

/** A span may lie in a packed chart. `outsideArchive` gives a place in the workspace for it. */
export type ChartOrigin = { readonly span: Span } & (
  | { readonly kind: 'template'; readonly stretch: OutputStretch }
  | { readonly kind: 'call'; readonly call: TemplateCall }
  | { readonly kind: 'built-in'; readonly read: BuiltInRead }
  | { readonly kind: 'value' | 'overridden-value'; readonly value: ChartValue; readonly supply: ValueSupply }
);

type BuiltLayers = Pick<OutputTrace, 'layer'>;

const stepsOfCharts = memoize(({ layer }: BuiltLayers) => allSteps(layer).filter(({ kind }) => kind === 'helmCharts'));

/** Each chart for which the build ran Helm, in order. */
export function chartsIn(trace: BuiltLayers): ChartStep[] {
  return stepsOfCharts(trace).flatMap((step) => {
    const chart = chartOf(step);
    return chart ? { step, chart } : [];
  });
}

/** Undefined for text that no chart printed. */
export function chartBehind(trace: BuiltLayers, span: Span | undefined): ChartStep | undefined {
  const output = span && inRendered(span)?.source;
  for (const step of output ? stepsOfCharts(trace) : []) {
    const chart = chartOf(step, output);
    if (chart) return { step, chart };
  }
  return undefined;
}

/** Undefined if Helm failed. */
export function chartTraceOf(chart: ChartRecord): ChartTrace | undefined {
  const result = chart.result();
  return result.ok ? result.trace() : undefined;
}

/** Whether a chart made this text from random bytes or from the time. */
export function variationOf(trace: BuiltLayers, span: Span | undefined): OutputStretch['varies'] {
  const chart = chartBehind(trace, span)?.chart;
  if (!span || !chart?.usesHost) return undefined;
  return stretchesAt(chartTraceOf(chart)!, span).find(({ varies }) => varies)?.varies;
}

/**
 * The template lines that printed `span`, which is all or a part of `node`. Then come the calls that led there, and then
 * the values, each before those that it overrode.
 */
export function chartOriginsOf(
  chart: ChartRecord,
  { node, span }: { readonly node: Node; readonly span: Span },
  { field }: OutputLine,
): ChartOrigin[] {
  const trace = chartTraceOf(chart)!;
  const isScalar = node.kind === 'scalar' || childrenOf(node).length === 0;
  // The lines inside a collection have origins of their own.
  const own = stretchesAt(trace, isScalar || span !== node.span ? span : { ...span, end: span.start });
  const keySpan = node === field.node && field.key?.span?.source === node.span?.source ? field.key?.span : undefined;
  const ofKey = keySpan && keySpan !== span ? stretchesAt(trace, keySpan).filter(({ kind }) => kind === 'action') : [];
  const stretches = [...new Set([...own, ...ofKey])];
  const start = inRendered(span)!.start;
  const values = new Set(stretches.flatMap((stretch) => stretch.values).map((value) => narrowed(trace, value, node)));
  return [
    ...stretches.map((stretch) => ({ kind: 'template' as const, stretch, span: spanInTemplate(stretch, start) })),
    ...stretches.flatMap(({ calls }) => calls.map((call) => ({ kind: 'call' as const, call, span: call.span }))),
    ...[...values].flatMap(originsOfValue),
    ...stretches.flatMap(({ builtIns }) => builtIns.flatMap((read) => originOfBuiltIn(chart, read))),
  ];
}

/** The values that printed a span. With `node`, a map or a list is narrowed to the part that gave that node. */
export function valuesBehind(chart: ChartRecord, span: Span, node?: Node): ChartValue[] {
  const trace = chartTraceOf(chart)!;
  const values = stretchesAt(trace, span).flatMap((stretch) => stretch.values);
  return [...new Set(node ? values.map((value) => narrowed(trace, value, node)) : values)];
}

export function stretchesAt(trace: ChartTrace, span: Span): readonly OutputStretch[] {
  const { start, end, source } = inRendered(span)!;
  // A block scalar ends with a line break, and a blank value has no text.
  const visibleEnd = start + source.text.slice(start, end).trimEnd().length;
  return visibleEnd > start || end > start
    ? trace.stretchesIn(start, Math.max(visibleEnd, start + 1))
    : trace.stretchesIn(/\S/.test(source.text[start] ?? '') ? start : start - 1, start + 1).slice(0, 1);
}

function spanInTemplate({ kind, span, start, end }: OutputStretch, wanted: number): Span {
  if (kind === 'action' || span.end - span.start !== end - start) return span;
  const at = span.start + Math.max(0, wanted - start);
  const blanks = /^\s*/.exec(span.source.text.slice(at, span.end))![0].length;
  const first = at + blanks < span.end ? at + blanks : at;
  return { source: span.source, start: first, end: first + 1 };
}

/** `toYaml` prints a whole map. Of that, a line has the part whose path ends as its own path does. */
function narrowed(trace: ChartTrace, value: ChartValue, node: Node): ChartValue {
  if (value.type !== 'map' && value.type !== 'list') return value;
  const path = pathInDocument(node);
  const candidates = path.map((_, from) => trace.valueAt([...value.path, ...path.slice(from)]));
  const fits = ({ type }: ChartValue): boolean =>
    node.kind === 'scalar' ? !['map', 'list', 'missing'].includes(type) : type === 'map' || type === 'list';
  return candidates.find(fits) ?? value;
}

function pathInDocument(node: Node): ValuePath {
  const path: (string | number)[] = [];
  for (let at = writtenAt(node); at?.parent; at = at.parent) {
    path.unshift(at.entry ? textOf(at.entry.key) : childrenOf(at.parent.node).indexOf(at.node));
  }
  return path;
}

function originsOfValue(value: ChartValue): ChartOrigin[] {
  return [value.supply, ...value.overrode].flatMap((supply, rank) => {
    if (!supply) return [];
    const kind = rank === 0 ? 'value' : 'overridden-value';
    return [spanOfSupply(supply), anchorOf(supply)].flatMap((span) => (span ? { kind, value, supply, span } : []));
  });
}

/** A value that is written before its key is an alias, and has the span of its anchor. */
function anchorOf({ keySpan, span }: ValueSupply): Span | undefined {
  return keySpan && span?.source === keySpan.source && span.start < keySpan.start ? span : undefined;
}

/** A collection starts below its key, and the key's line is the one that names it. */
export function spanOfSupply({ keySpan, span }: ValueSupply): Span | undefined {
  return keySpan ?? span;
}

function originOfBuiltIn({ config }: ChartRecord, read: BuiltInRead): ChartOrigin[] {
  const settings: Record<string, Node | undefined> = {
    'Release.Name': config.releaseName.value ? config.releaseName : config.nameTemplate,
    'Release.Namespace': config.namespace,
    'Capabilities.KubeVersion': config.kubeVersion,
    'Capabilities.APIVersions': config.apiVersions.find(({ value }) => value === read.argument),
  };
  const span = read.span ?? settings[read.name.split('.', 2).join('.')]?.span;
  return span ? [{ kind: 'built-in', read, span }] : [];
}
