// Values that the user gives a chart, and that have no effect.
import {
  chartsIn,
  chartTraceOf,
  fileAndLine,
  formatPath,
  spanOfSupply,
  type ChartStep,
} from '../../../analysis/index.ts';
import { nearest, quoted, startsWith } from '../../../base/index.ts';
import { outsideArchive } from '../../../engine/index.ts';
import type { ChartTrace, ChartValue, ValuePath, ValueSupply } from '../../../helm/index.ts';
import { entriesByKey, isNull, textAt, textOf, writtenAt, type Node, type Span } from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { chartEntry, isUsersOwn, proposeValue, skipMerge, valuePathName } from '../../fixes/chart-values.ts';
import { moveStray } from '../../fixes/stray-values.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

interface TracedChart extends ChartStep {
  readonly traced: ChartTrace;
}

type GivenValue = ChartValue & { readonly supply: ValueSupply };

/** The recording run of a chart is slow, so a chart with no values of the user's is left out. */
function chartsWithValues({ trace }: TraceIndex): TracedChart[] {
  return chartsIn(trace).flatMap((use) => {
    const { inline, config } = use.chart;
    const hasValues = inline !== undefined || config.valuesFile.value !== '' || config.additionalValuesFiles.length > 0;
    const traced = hasValues && chartTraceOf(use.chart);
    return traced ? { ...use, traced } : [];
  });
}

export function valueNotRead(traceIndex: TraceIndex): Lint[] {
  const charts = chartsWithValues(traceIndex);
  return charts.flatMap((use) =>
    use.traced.unread().flatMap((value) => {
      const { supply, path } = value;
      if (!supply || !isUsersOwn(use, supply) || path[0] === 'global' || holdsAnchor(supply.span)) return [];
      // One file may hold the values of several charts.
      const sharing = charts.filter(({ chart }) =>
        chart.valuesFiles.some(({ file }) => file === supply.span?.source.file),
      );
      if (sharing.some(({ traced }) => !traced.unread().some((each) => startsWith(path, each.path)))) return [];
      const given = { ...value, supply };
      const skipped = readOnlyIfOn(traceIndex, use, given);
      return skipped ?? (isKnown(use, value) ? [] : unknownValue(use, given));
    }),
  );
}

/** Its aliases may be read. */
function holdsAnchor(span: Span | undefined): boolean {
  const lineStart = span ? span.source.text.lastIndexOf('\n', Math.max(0, span.start - 2)) : 0;
  return (
    !!span &&
    /(?:^|\s)&\w/.test(span.source.text.slice(span.source.text.lastIndexOf('\n', lineStart - 1) + 1, span.end))
  );
}

/** The chart has a default for it, or names it in a block that did not run. */
function isKnown(use: TracedChart, { path, overrode }: ChartValue): boolean {
  const key = String(path.at(-1));
  // The items of one list seldom all have the same keys, so a template reads only some.
  const isInList = path.some((each) => typeof each === 'number');
  const isNamed = ({ skipped }: ChartTrace['skipped'][number]): boolean =>
    textAt(skipped)
      .split(/[^\w-]+/)
      .includes(key);
  return isInList || overrode.some((each) => !isUsersOwn(use, each)) || use.traced.skipped.some(isNamed);
}

function unknownValue(use: TracedChart, value: GivenValue): Lint {
  const { path, supply } = value;
  const [at, name, meant] = [{ span: spanOfSupply(supply) }, valuePathName(path), nearestRead(use.traced, path)];
  const reader = meant && outsideArchive(meant.spans[0]!);
  const written = writtenAt({ span: supply.span });
  const propose = (): Proposal[] => {
    const root = supply.path.reduce((holder) => holder?.parent, written)?.node;
    return meant && root && written?.entry
      ? [moveStray({ root, entry: written.entry, from: path, to: meant.path })]
      : [];
  };
  return {
    code: 'value-not-read',
    facts: [use.step.key, formatPath(path)],
    // Without a key that it could mean, it may be for another version of the chart.
    isNote: !meant,
    title: `No template of the chart ${quoted(use.step.subject)} reads the value ${name}`,
    story: [
      told(at.span, `${fileAndLine(at.span)} sets ${name}`),
      meant && told(reader, `the nearest key that is read is ${valuePathName(meant.path)}, at ${fileAndLine(reader)}`),
    ],
    details: ['Helm reports no error for a value that a chart does not know.'],
    marks: [mark(at, 'is never read'), mark({ span: reader }, 'reads the nearest key')],
    propose,
  };
}

/** A key beside it that is spelt nearly the same, or else the same key at another depth. */
function nearestRead(traced: ChartTrace, path: ValuePath) {
  const [holder, key] = [path.slice(0, -1), String(path.at(-1))];
  const reads = traced
    .reads()
    .filter(({ value, spans }) => spans.length > 0 && value.path.every((each) => typeof each === 'string'));
  const beside = reads.filter(({ value }) => value.path.length >= path.length && startsWith(value.path, holder));
  const keys = new Set(beside.map(({ value }) => String(value.path[holder.length])));
  const isLonger = (other: string): boolean =>
    key.length > 4 && other.toLowerCase().startsWith(key.toLowerCase().replace(/s$/, ''));
  const near = nearest(key, keys)[0] ?? [...keys].find(isLonger);
  const sibling = beside.find(({ value }) => value.path[holder.length] === near);
  if (near !== undefined && sibling) return { path: [...holder, near], spans: sibling.spans };
  const isSameButForDepth = (other: ValuePath): boolean =>
    other.length !== path.length &&
    [startsWith(other.toReversed(), path.toReversed()), startsWith(path.toReversed(), other.toReversed())].includes(
      true,
    );
  const [elsewhere] = reads
    .filter(({ value }) => value.path.length > 0 && isSameButForDepth(value.path))
    .toSorted((left, right) => left.value.path.length - right.value.path.length);
  return elsewhere && { path: elsewhere.value.path, spans: elsewhere.spans };
}

/** An inline value for a part of the chart that is off. A values file is often a copy of all the defaults. */
function readOnlyIfOn({ trace }: TraceIndex, use: TracedChart, { path, supply }: GivenValue): Lint | undefined {
  if (supply.span?.source.file !== use.step.span.source.file) return undefined;
  const block = use.traced.skipped.find(
    ({ skipped, branch }) => branch === 'body' && textAt(skipped).includes(`.Values.${path.join('.')}`),
  );
  const flag = block?.condition.values.find(({ scalar }) => scalar === false);
  if (!block || !flag || isUsersOwn(use, flag.supply)) return undefined;
  const [at, condition] = [spanOfSupply(supply), outsideArchive(block.condition.span)];
  return {
    code: 'value-not-read',
    facts: [use.step.key, formatPath(path)],
    isNote: true,
    title: `The chart ${quoted(use.step.subject)} reads ${valuePathName(path)} only if ${valuePathName(flag.path)} is true`,
    story: [
      told(at, `${fileAndLine(at)} sets ${valuePathName(path)}`),
      told(
        condition,
        `but ${valuePathName(flag.path)} is false by default, so ${fileAndLine(condition)} leaves out the block that reads it`,
      ),
    ],
    marks: [mark({ span: at }, 'is not read'), mark({ span: condition }, 'leaves the block out')],
    propose: () => [proposeValue(trace.workspace, use, flag, true)],
  };
}

/** Inline values that do not get as far as the templates. */
export function valueDropped(traceIndex: TraceIndex): Lint[] {
  return chartsWithValues(traceIndex).flatMap((use) =>
    leavesOf(use.chart.inline, []).flatMap(({ path, key, node }): Lint | [] => {
      const { supply, overrode, type, scalar } = use.traced.valueAt(path);
      const isIt = (each: ValueSupply | undefined): boolean =>
        each?.span?.source.file === node.span?.source.file && each?.span?.start === node.span?.start;
      const isGone = type === 'missing' || type === 'null';
      const holds = isNull(node) ? isGone : isIt(supply) || (node.kind === 'scalar' && String(scalar) === node.value);
      const mode = use.chart.config.valuesMerge.value;
      if (holds || mode === 'merge') return [];
      const [name, winner] = [valuePathName(path), supply && spanOfSupply(supply)];
      const file = use.chart.valuesFiles
        .slice(mode === 'replace' ? 0 : 1)
        .find((source) => source.file === winner?.source.file);
      if (!file && !isNull(node) && overrode.some(isIt)) return [];
      const why = file
        ? `${fileAndLine(winner)} sets it too, and \`additionalValuesFiles\` win over \`valuesInline\``
        : isNull(node)
          ? 'kustomize merges `valuesInline` with the values file first, and that merge uses up the `null`. Helm then puts the default back'
          : 'kustomize merges `valuesInline` with the values file first. That merge drops a field that is an alias in the file, or that is no mapping there';
      return {
        code: 'value-dropped',
        facts: [use.step.key, formatPath(path)],
        title:
          isNull(node) && !file
            ? `\`null\` does not remove the chart's default for ${name}`
            : `The inline value ${name} does not reach the chart ${quoted(use.step.subject)}`,
        story: [
          told(key.span, `${fileAndLine(key.span)} sets ${name}`),
          told(winner && outsideArchive(winner), `but ${why}`),
        ],
        help: file
          ? 'Set the value in only one of the two places.'
          : 'Give it in a file under `additionalValuesFiles`, which Helm gets as it is.',
        marks: [mark(key, 'has no effect'), mark({ span: winner && outsideArchive(winner) }, 'counts instead')],
        propose: () =>
          [!file && skipMerge(chartEntry(use))].map(
            (proposal) => proposal && { ...proposal, isAsked: (change) => change.path.at(-1) === path.at(-1) },
          ),
      };
    }),
  );
}

/** A list counts as one value. */
function leavesOf(node: Node | undefined, path: ValuePath): { path: ValuePath; key: Node; node: Node }[] {
  return [...entriesByKey(node).values()].flatMap(({ key, value }) => {
    const own = [...path, textOf(key)];
    return value.kind === 'mapping' ? leavesOf(value, own) : { path: own, key, node: value };
  });
}
