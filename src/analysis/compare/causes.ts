// The input line that caused a difference between two builds of one folder. Of all the text behind the old and the new
// value, it is the nearest that the change adds or removes.
import { memoize, type Place } from '../../base/index.ts';
import { firstState, outsideArchive, type OutputResource, type Trace } from '../../engine/index.ts';
import { formatId, type Layer, type Resource, type Step } from '../../model/index.ts';
import { childrenOf, field, inFile, nodesIn, placeOf, type Node, type Span } from '../../yaml/index.ts';
import { contentOf } from '../node-keys.ts';
import { chartBehind, chartOriginsOf } from '../origins/charts.ts';
import { lineOfNode } from '../origins/output-lines.ts';
import { originsOf } from '../origins/writes.ts';
import { allSteps } from '../steps/steps.ts';
import type { BothSides, ChangedLines, Side } from './changed-lines.ts';

export interface Cause extends Place {
  /** `before` for a line that the change removes. Its number is then that of the old file. */
  side: Side;
}

/** What is behind a value on one side: the text that it is made of, and the steps that put it there. */
interface Behind {
  readonly spans: readonly Span[];
  readonly steps: readonly Step[];
}

const NOTHING: Behind = { spans: [], steps: [] };
const SIDES = ['after', 'before'] as const;
/** How many nodes of an added or removed subtree are asked. */
const MOST_NODES = 20;

export class CauseFinder {
  readonly #traces: BothSides<Trace | undefined>;
  readonly #lines: ChangedLines;

  constructor(traces: BothSides<Trace | undefined>, lines: ChangedLines) {
    [this.#traces, this.#lines] = [traces, lines];
  }

  ofField(owners: BothSides<OutputResource>, nodes: BothSides<Node | undefined>): Cause | undefined {
    const behind = (side: Side, other: Node | undefined): Behind => {
      const node = nodes[side];
      if (node) return behindValue(this.#traces[side]!, owners[side], node);
      return other ? behindRemoval(owners[side].resource, other) : NOTHING;
    };
    return this.#choose({ before: behind('before', nodes.after), after: behind('after', nodes.before) });
  }

  /** For a resource that only one side has. */
  ofResource(side: Side, { resource }: OutputResource): Cause | undefined {
    const { node, step, id } = firstState(resource);
    const own = { spans: step.kind === 'file' ? spansOfIdentity(node) : [], steps: [step] };
    const otherLayer = this.#traces[side === 'after' ? 'before' : 'after']?.layer;
    const dropping = otherLayer && stepsThatDrop(otherLayer).get(formatId(id));
    const patches = dropping?.events.flatMap((event) => (event.kind === 'merged' && event.patch.span) || []) ?? [];
    const other = { spans: patches, steps: dropping ? [dropping] : [] };
    return this.#choose(side === 'after' ? { before: other, after: own } : { before: own, after: other });
  }

  #choose(behind: BothSides<Behind>): Cause | undefined {
    const entriesOf = (side: Side): Span[] =>
      behind[side].steps.flatMap((step) => withRoute(this.#traces[side]?.layer, step)).map(({ span }) => span);
    const searches = [
      (side: Side) => behind[side].spans,
      entriesOf,
      // Such as the header of a patch, which decides what the patch is for.
      (side: Side) => behind[side].spans.map(wholeFile),
    ];
    for (const spansOf of searches) {
      for (const side of SIDES) {
        for (const span of spansOf(side)) {
          const place = this.#lines.firstIn(side, span);
          if (place) return { ...place, side };
        }
      }
    }
    for (const side of SIDES) {
      const lastWrite = behind[side].spans[0] ?? behind[side].steps[0]?.span;
      if (lastWrite) return { ...placeOf(lastWrite), side };
    }
    return undefined;
  }
}

/** An edit of any other field does not decide whether a build has the resource. */
function spansOfIdentity(document: Node): Span[] {
  const start = document.span && { ...document.span, end: document.span.start };
  const parts = [
    field(document, 'kind'),
    field(document, 'metadata', 'name'),
    field(document, 'metadata', 'namespace'),
  ];
  return [start, ...parts.map((node) => node?.span)].filter((span) => span !== undefined);
}

function behindValue(trace: Trace, owner: OutputResource, value: Node): Behind {
  const leaves = nodesIn(value).filter((node) => node !== value && childrenOf(node).length === 0);
  const [spans, steps] = [[] as Span[], new Set<Step>()];
  for (const node of [value, ...leaves.slice(0, MOST_NODES)]) {
    const line = lineOfNode(owner, node);
    for (const origin of originsOf(trace, line)) {
      if (origin.overwrittenBy) continue;
      const chart = chartBehind(trace, origin.span)?.chart;
      const inChart = chart && chartOriginsOf(chart, origin, line).filter(({ kind }) => kind !== 'overridden-value');
      spans.push(...(inChart?.map(({ span }) => outsideArchive(span)) ?? [origin.span]));
      steps.add(origin.step);
    }
  }
  return { spans, steps: [...steps] };
}

/** The steps that took a value like this one out of the resource, or something around it. */
function behindRemoval(resource: Resource, value: Node): Behind {
  const wanted = contentOf(value);
  const [spans, steps] = [[] as Span[], [] as Step[]];
  for (let state: Resource | undefined = resource; state; state = state.earlier) {
    for (const { node, span } of state.removals) {
      if (!nodesIn(node).some((inner) => inner.kind === value.kind && contentOf(inner) === wanted)) continue;
      spans.push(span);
      steps.push(state.step);
    }
  }
  return { spans, steps };
}

/** By the first identity of the resource. */
const stepsThatDrop = memoize((top: Layer) => {
  const steps = new Map<string, Step>();
  for (const step of allSteps(top)) {
    for (const { before, after } of step.changes)
      if (before && !after) steps.set(formatId(firstState(before).id), step);
  }
  return steps;
});

/** A step, and then the entries of bases and components that lead to it, innermost first. */
function withRoute(top: Layer | undefined, step: Step): Step[] {
  const route = [step];
  for (const each of route) {
    const outer = top && outerSteps(top).get(each);
    if (outer) route.push(outer);
  }
  return route;
}

const outerSteps = memoize(
  (top: Layer) =>
    new Map(allSteps(top).flatMap((outer) => outer.inner?.steps.map((step) => [step, outer] as const) ?? [])),
);

function wholeFile(span: Span): Span {
  const { source } = inFile(span);
  return { source, start: 0, end: source.text.length };
}
