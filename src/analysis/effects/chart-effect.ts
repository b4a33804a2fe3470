// The effect of a line of a chart's templates or values, or of the settings that kustomize hands to Helm.
import { counted, getOrCreate, memoize, quoted, startsWith } from '../../base/index.ts';
import { outsideArchive, type Trace } from '../../engine/index.ts';
import type { ChartTrace, ChartValue, Condition, ValueSupply } from '../../helm/index.ts';
import type { Span } from '../../yaml/index.ts';
import { fileAndLine } from '../names-in-words.ts';
import {
  chartBehind,
  chartOriginsOf,
  chartsIn,
  chartTraceOf,
  spanOfSupply,
  type ChartOrigin,
} from '../origins/charts.ts';
import { outputLineOf, type OutputLine } from '../origins/output-lines.ts';
import { originsOf, type Origin } from '../origins/writes.ts';
import { formatPath } from '../short-text.ts';
import type { Effect } from './effect.ts';
import type { InputLine } from './input-line.ts';
import { effectOfOverwrite } from './overwritten.ts';

/** A line of the output, with something in a chart that is behind it. */
interface ChartUse {
  readonly number: number;
  readonly line: OutputLine;
  readonly origin: Origin;
  readonly inChart: ChartOrigin;
}

/** Undefined for a line that no chart has a use for. */
export function effectInChart(trace: Trace, input: InputLine): Effect | undefined {
  const { file } = input.span.source;
  const charts = chartsIn(trace).filter(
    ({ step, chart }) =>
      chart.folder === '.' ||
      file.startsWith(`${chart.folder}/`) ||
      chart.valuesFiles.some((source) => source.file === file) ||
      input.overlaps(step.span),
  );
  if (charts.length === 0) return undefined;
  const traces = charts.flatMap(({ chart }) => chartTraceOf(chart) ?? []);
  const uses = usesIn(trace);
  const direct = uses.filter(({ inChart }) => isOnLine(inChart, input));
  const first = (find: (chart: ChartTrace) => Effect | undefined) => traces.map(find).find(Boolean);
  return (
    behind(direct, 'This line') ??
    (input.isBlank
      ? undefined
      : (first((chart) => effectOfValue(chart, input, uses)) ??
        overwritten(direct) ??
        first((chart) => effectOfTemplate(chart, input, uses))))
  );
}

const usesIn = memoize((trace: Trace): ChartUse[] =>
  trace.output.flatMap((owner) =>
    owner.printed.lines.flatMap((_, index) => {
      const line = outputLineOf(owner, index)!;
      return originsOf(trace, line).flatMap((origin) => {
        const chart = chartBehind(trace, origin.span)?.chart;
        const origins = chart ? chartOriginsOf(chart, origin, line) : [];
        return origins.map((inChart) => ({ number: owner.firstLine + index, line, origin, inChart }));
      });
    }),
  ),
);

function isOnLine(origin: ChartOrigin, input: InputLine): boolean {
  if (origin.kind === 'overridden-value') return false;
  if (origin.kind !== 'value') return input.overlaps(origin.span);
  return isWrittenOn(origin.supply, origin.value, input);
}

/** The lines inside a map or a list are those of other values. */
function isWrittenOn(supply: ValueSupply, { type }: ChartValue, input: InputLine): boolean {
  const { keySpan, span } = supply;
  const isCollection = type === 'map' || type === 'list';
  return input.overlaps(keySpan) || (!isCollection && input.overlaps(span));
}

function behind(uses: readonly ChartUse[], subject: string): Effect | undefined {
  const lines = [...new Set(uses.filter(({ origin }) => !origin.overwrittenBy).map(({ number }) => number))];
  if (lines.length === 0) return undefined;
  const text = `${subject} is behind ${counted(lines.length, 'line')} of the output.`;
  return { kind: 'produced', text, lines, nearest: lines[0] };
}

function overwritten([use]: readonly ChartUse[]): Effect | undefined {
  if (!use?.origin.overwrittenBy) return undefined;
  const { origin, line } = use;
  const cause = {
    kind: 'overwritten',
    origin,
    by: use.origin.overwrittenBy,
    line,
    resource: line.owner.resource,
  } as const;
  return { ...effectOfOverwrite(cause, 'The chart prints it, and it is then overwritten'), cause: undefined };
}

function effectOfValue(chart: ChartTrace, input: InputLine, uses: readonly ChartUse[]): Effect | undefined {
  const values = chart.values();
  const own = values.filter((value) => value.supply && isWrittenOn(value.supply, value, input));
  const lost = values.filter((value) => value.overrode.some((supply) => isWrittenOn(supply, value, input)));
  // Maps are merged, so what they hold may still count.
  const counting = [...own, ...lost.filter(({ type }) => type === 'map')];
  const [value] = counting;
  if (!value) {
    const by = lost[0]?.supply && spanOfSupply(lost[0].supply);
    return (
      by && { kind: 'overwritten', text: `Overridden by ${fileAndLine(outsideArchive(by))}.`, by: outsideArchive(by) }
    );
  }
  const holds = ({ path }: ChartValue) => counting.some((each) => startsWith(path, each.path));
  const printing = uses.filter(({ inChart }) => inChart.kind === 'value' && holds(inChart.value));
  const decides = (condition: Condition) => condition.values.some(holds);
  const name = quoted(formatPath(value.path));
  const read = chart.reads().find((each) => holds(each.value) || startsWith(value.path, each.value.path));
  const isUnread = counting.every(({ path }) => chart.unread().some((unread) => startsWith(path, unread.path)));
  return (
    behind(printing, 'This value') ??
    overwritten(printing) ??
    effectOfConditions(chart, uses, decides, 'This value') ??
    (isUnread || !read
      ? { kind: 'no-effect', text: `No template reads ${name} in this build.` }
      : { kind: 'configures', text: `${fileAndLine(read.spans[0])} reads ${name}, and no output line shows it.` })
  );
}

/** What the conditions that pass a test let in, or else what they leave out. */
function effectOfConditions(
  chart: ChartTrace,
  uses: readonly ChartUse[],
  test: (condition: Condition) => boolean,
  subject: string,
): Effect | undefined {
  const verdicts = new Map<Condition, boolean>();
  const passes = (condition: Condition) => getOrCreate(verdicts, condition, test);
  const inside = uses.filter(({ inChart }) => inChart.kind === 'template' && inChart.stretch.conditions.some(passes));
  const { lines = [], nearest } = behind(inside, subject) ?? {};
  if (nearest)
    return {
      kind: 'produced',
      text: `${subject} decides on ${counted(lines.length, 'line')} of the output.`,
      lines,
      nearest,
    };
  const skipped = chart.skipped.find(({ condition }) => passes(condition));
  return (
    skipped && {
      kind: 'configures',
      text: `${subject} leaves out the block at ${fileAndLine(skipped.condition.span)}.`,
    }
  );
}

const OMITTED = {
  crd: 'The chart’s CRDs are left out, because its entry does not have `includeCRDs: true`.',
  hook: 'This is a hook, and `skipHooks` leaves it out.',
  test: 'This is a test, and `skipTests` leaves it out.',
};

function effectOfTemplate(chart: ChartTrace, input: InputLine, uses: readonly ChartUse[]): Effect | undefined {
  const { file } = input.span.source;
  const own = effectOfConditions(chart, uses, ({ span }) => input.overlaps(span), 'This condition');
  if (own) return own;
  const condition = chart.skipped.find(({ skipped }) => holdsLine(skipped, input))?.condition;
  if (condition) {
    const value = condition.values[0];
    const by = outsideArchive((value?.supply && spanOfSupply(value.supply)) ?? condition.span);
    const reason = value ? `, because of ${quoted(formatPath(value.path))}` : '';
    return { kind: 'ignored', text: `The condition at ${fileAndLine(condition.span)} leaves this out${reason}.`, by };
  }
  const omitted = chart.omitted.find(({ source }) => source.file === file);
  if (omitted) return { kind: 'ignored', text: OMITTED[omitted.why] };
  const isTemplate = /(?:^|\/)templates\//.test(file);
  return isTemplate
    ? { kind: 'configures', text: 'This line of the template prints no line of the output itself.' }
    : undefined;
}

/** A block starts and ends on the lines of its actions, and those are not in it. */
function holdsLine(block: Span, { span }: InputLine): boolean {
  return block.source.file === span.source.file && block.start < span.end && span.start < block.end;
}
