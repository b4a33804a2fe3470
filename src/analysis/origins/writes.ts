// Every write behind a line of the output.
import { memoize, type Place } from '../../base/index.ts';
import {
  firstState,
  outputTraceOf,
  outsideArchive,
  splitImage,
  type BuildResult,
  type OutputTrace,
} from '../../engine/index.ts';
import { pathIn } from '../../go/index.ts';
import type { Step, StepKind, Write } from '../../model/index.ts';
import { inRendered, textOf, type Node, type Span } from '../../yaml/index.ts';
import { allSteps } from '../steps/steps.ts';
import { chartBehind, chartOriginsOf } from './charts.ts';
import { subjectOf } from './last-write.ts';
import { partInEarlierValue, spanOfPart } from './narrow.ts';
import { outputLineAt, type OutputLine, type ValuePart } from './output-lines.ts';
import { isForOtherLines } from './variables.ts';

/** Every write behind that line of the output, counted from 1, newest first. `result` must be one that `build` gave. */
export function originsAt(result: BuildResult, line: number): Place[] {
  const trace = outputTraceOf(result);
  const outputLine = outputLineAt(trace, line);
  if (!outputLine) return [];
  const { order } = stepIndexOf(trace);
  const rank = ({ step }: Origin) => order.get(step) ?? 0;
  const places = originsOf(trace, outputLine)
    .toSorted((left, right) => rank(right) - rank(left))
    .flatMap((origin) => {
      const chart = chartBehind(trace, origin.span);
      if (!chart) return origin.span;
      const inChart = chartOriginsOf(chart.chart, origin, outputLine).map(({ span }) => outsideArchive(span));
      return [...inChart, chart.step.span];
    })
    .map((span) => trace.placeOf(span));
  return [...new Map(places.map((place) => [`${place.line}:${place.column}:${place.file}`, place])).values()];
}

type BuiltOutput = Omit<OutputTrace, 'placeOf'>;

/** A value that was written or read, at the user's text that caused it. */
export interface Origin extends PendingOrigin {
  readonly span: Span;
}

interface PendingOrigin {
  readonly node: Node;
  readonly part: ValuePart | undefined;
  readonly step: Step;
  /** 0 for the field's own values, and one more for each value that another follows from. */
  readonly depth: number;
  /** The write after which nothing was left of this one. */
  readonly overwrittenBy: Overwrite | undefined;
  /** The parts of the text, such as an image's tag, that later writes have set. Each has the first write that did. */
  readonly laterParts: ReadonlyMap<string, Overwrite>;
}

/** A write that took the place of another. For an image, `span` is the setting that did it. */
export interface Overwrite {
  readonly step: Step;
  readonly span: Span;
  /** The value that it wrote. */
  readonly node: Node;
}

/** Each write is followed by what it was derived from, and then by what it replaced. */
export function originsOf(trace: BuiltOutput, line: OutputLine): Origin[] {
  const origins: Origin[] = [];
  const seen = new Set<Node>();
  const own = firstState(line.owner.resource).step;
  const pending: PendingOrigin[] = [
    { node: subjectOf(line), part: line.part, step: own, depth: 0, overwrittenBy: undefined, laterParts: NO_PARTS },
  ];
  for (let current = pending.pop(); current; current = pending.pop()) {
    const { node, part, depth } = current;
    if (seen.has(node)) continue;
    seen.add(node);
    const { write } = node;
    const span = spanOf(node, part, line);
    const step = write?.step ?? (depth === 0 && own.kind === 'file' ? own : readerOf(trace, node)) ?? current.step;
    const overwrittenBy = current.overwrittenBy ?? overwriteOfParts(node, write?.span, current.laterParts);
    const isInFiles = span && (inRendered(span) || Object.hasOwn(trace.workspace.files, span.source.file));
    if (isInFiles && !isForOtherLines(node, part, write?.span)) {
      origins.push({ ...current, step, span, overwrittenBy });
    }
    if (!write) continue;
    const { replaced, because = [] } = write;
    if (replaced) {
      const by =
        current.overwrittenBy ?? (buildsOn(node, write, replaced) ? undefined : { step, span: write.span, node });
      const laterParts = withPartsOf(node, current.laterParts);
      const earlierPart = partInEarlierValue(replaced, node, part);
      pending.push({ node: replaced, part: earlierPart, step, depth, overwrittenBy: by, laterParts });
    }
    for (const cause of because.toReversed()) {
      if (isForOtherLines(node, part, cause.span)) continue;
      // What an image follows from are the other settings of its entry, and each has a part of its own.
      const by =
        step.kind === 'images'
          ? (current.overwrittenBy ?? overwriteOfParts(node, cause.span, current.laterParts))
          : overwrittenBy;
      const causePart = partInEarlierValue(cause, node, part);
      pending.push({ node: cause, part: causePart, step, depth: depth + 1, overwrittenBy: by, laterParts: NO_PARTS });
    }
  }
  return origins;
}

function spanOf(node: Node, part: ValuePart | undefined, { field }: OutputLine): Span | undefined {
  const span = node.write?.span ?? node.span;
  if (!span) return undefined;
  if (node.kind === 'scalar') return part ? spanOfPart(span, node, part) : span;
  // A collection starts at its first entry, and the line in question has its key.
  const key = node === field.node && span === node.span ? field.key?.span : undefined;
  return key?.source === span.source && key.start <= span.start && !node.alias ? key : span;
}

const EXTENDING: ReadonlySet<StepKind> = new Set(['namePrefix', 'nameSuffix', 'hash', 'nameReferences', 'vars']);

/** Whether something of the value that a write replaced is still there. */
function buildsOn(node: Node, { step, parts, incidental, link }: Write, replaced: Node): boolean {
  if (node.kind !== 'scalar' || replaced.kind !== 'scalar')
    return node.kind === 'mapping' && replaced.kind === 'mapping';
  const isSideEffect = incidental === true && !link;
  return node.value === replaced.value || parts !== undefined || EXTENDING.has(step.kind) || isSideEffect;
}

const NO_PARTS: PendingOrigin['laterParts'] = new Map();

/** A write that leaves the text as it was overwrites nothing. */
function withPartsOf(node: Node, later: PendingOrigin['laterParts']): PendingOrigin['laterParts'] {
  const { write } = node;
  if (!write?.parts || textOf(node) === textOf(write.replaced)) return later;
  return new Map([...later, ...write.parts.map(({ name, span }) => [name, { step: write.step, span, node }] as const)]);
}

/** The write after which no part is left of those that `setting` gave this value. */
function overwriteOfParts(
  node: Node,
  setting: Span | undefined,
  later: PendingOrigin['laterParts'],
): Overwrite | undefined {
  if (later.size === 0) return undefined;
  const given = node.write?.parts
    ?.filter(({ span, isDropped }) => span === setting && !isDropped)
    .map(({ name }) => name);
  // A whole value that later writes take for an image has the parts of one.
  const names = given ?? Object.entries(splitImage(textOf(node))).flatMap(([name, text]) => (text ? name : []));
  return names.every((name) => later.has(name)) ? later.get(names[0] ?? '') : undefined;
}

function readerOf(trace: BuiltOutput, { span }: Node): Step | undefined {
  return chartBehind(trace, span)?.step ?? (span && stepIndexOf(trace).readers.get(span.source.file));
}

const stepIndexOf = memoize((trace: BuiltOutput) => {
  const steps = allSteps(trace.layer);
  const fileOf = ({ layer, subject }: Step): string => {
    const remote = trace.workspace.remotes?.find(({ url }) => url === subject);
    return remote || subject.startsWith('/') ? pathIn(remote?.path ?? subject) : pathIn(layer, subject);
  };
  const readers = new Map(steps.flatMap((step) => (step.kind === 'file' ? [[fileOf(step), step] as const] : [])));
  return { readers, order: new Map(steps.map((step, index) => [step, index])) };
});
