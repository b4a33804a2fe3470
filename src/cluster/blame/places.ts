// From the fields of a refusal to the lines of the input.
import { chartBehind, chartOriginsOf, originsOf, type ChartOrigin, type Origin } from '../../analysis/index.ts';
import { sortedBy } from '../../base/index.ts';
import { firstState, outsideArchive, type OutputResource, type OutputTrace } from '../../engine/index.ts';
import type { FieldPath, Resource, Step } from '../../model/index.ts';
import { childrenOf, entryOf, nodeAt, textOf, type Node, type PrintedLine, type Span } from '../../yaml/index.ts';
import type { Refusal } from '../checks/field.ts';
import type { RefusedState } from './first-invalid.ts';

/** Steps that only carry a change further. What they write follows from another write. */
const DERIVING: ReadonlySet<Step['kind']> = new Set(['hash', 'nameReferences']);

/** The inputs behind a field, the likeliest first. Of several fields, the one of the lowest rank is blamed. */
interface Inputs {
  readonly spans: Span[];
  readonly rank: number;
}

/** Whether the resource would have the same fault with this value in the refused field. */
export type WouldFail = (refused: RefusedState, value: Node) => boolean;

/** Finds the inputs behind the fields of one resource. */
export class InputFinder {
  readonly #trace: OutputTrace;
  readonly #owner: OutputResource;
  readonly #wouldFail: WouldFail;

  constructor(trace: OutputTrace, owner: OutputResource, wouldFail: WouldFail) {
    [this.#trace, this.#owner, this.#wouldFail] = [trace, owner, wouldFail];
  }

  /** What the step of this state did to the fields of the refusal. */
  ofStep(refused: RefusedState): Span[] {
    const { state, refusal } = refused;
    const { path } = refusal;
    const paths = [path, ...(refusal.facts.related ?? [])];
    const behind = (at: FieldPath) => this.#behind(state, at, refusal);
    if (!state.earlier) return sortedBy(paths.map(behind), ({ rank }) => rank)[0]!.spans;
    if (DERIVING.has(state.step.kind) && nodeAt(state.node, path)?.kind === 'scalar') return this.#ofName(refused);

    const removal = state.removals.find((removed) => paths.some((each) => overlaps(removed.path, each)));
    const isAboutLoss = !nodeAt(state.node, path) || (refusal.code === 'not-found' && !writtenIn(state, path));
    if (removal && isAboutLoss) return [removal.span];
    const written = firstWritten(state, paths);
    if (written) return behind(written).spans;
    if (removal) return [removal.span];
    // A step that adds a mapping without a field, or an item beside one, is at fault for that field.
    const nearby = firstWritten(
      state,
      path.map((_, at) => path.slice(0, -1 - at)),
    );
    return nearby ? behind(nearby).spans : [state.step.span];
  }

  /** The input that gave a field of the output its value, or that took the field away. */
  ofField(path: FieldPath, refusal?: Refusal): Span[] {
    const { resource } = this.#owner;
    const isMissing = !nodeAt(resource.node, path);
    for (let state: Resource | undefined = resource; isMissing && state; state = state.earlier) {
      const removal = state.removals.find((removed) => overlaps(removed.path, path));
      if (removal) return [removal.span];
    }
    return this.#behind(resource, path, refusal).spans;
  }

  /** A name that was hashed, or copied from another resource, has a history of its own. */
  #ofName(refused: RefusedState): Span[] {
    const { state, refusal } = refused;
    const causes = (origins: readonly Origin[]) => origins.filter((origin) => isCause(origin, refusal));
    return this.#behind(state, refusal.path, refusal, (origins) => {
      const firstValid = causes(origins).findIndex(({ node }) => !this.#wouldFail(refused, node));
      return firstValid < 0 ? causes(origins).at(-1) : causes(origins)[Math.max(0, firstValid - 1)];
    }).spans;
  }

  /** For a missing field, the inputs behind the nearest field above it. */
  #behind(
    state: Resource,
    path: FieldPath,
    refusal: Refusal | undefined,
    choose = (origins: readonly Origin[]) => mainOrigin(origins, refusal),
  ): Inputs {
    const field = nearestField(state.node, path);
    const line = { owner: { ...this.#owner, resource: state }, field, part: undefined };
    const origin = choose(originsOf(this.#trace, line));
    if (!origin) return { spans: [firstState(state).step.span], rank: Infinity };
    const chart = chartBehind(this.#trace, origin.span);
    if (!chart) return { spans: [origin.span], rank: 0 };
    // A key that the template spells out is the template's fault, whatever its value.
    const keySpan = refusal?.facts.isKey && !origin.node.write ? field.key?.span : undefined;
    const subject = { node: origin.node, span: keySpan ?? origin.span };
    const inChart = sortedBy(chartOriginsOf(chart.chart, subject, line), rankInChart);
    const spans = [...inChart.map(({ span }) => outsideArchive(span)), chart.step.span];
    return { spans, rank: inChart[0] ? rankInChart(inChart[0]) : Infinity };
  }
}

/** What the user gave the chart, then the chart's own values, then its templates. */
function rankInChart(origin: ChartOrigin): number {
  if (origin.kind === 'value') return origin.supply.from === 'chart' ? 2 : 0;
  return { 'built-in': 1, template: 3, call: 4, 'overridden-value': 5 }[origin.kind];
}

function mainOrigin(origins: readonly Origin[], refusal: Refusal | undefined): Origin | undefined {
  const at = Math.max(
    0,
    origins.findIndex((origin) => isCause(origin, refusal)),
  );
  // The key of a generator's file is not in that file, but in the entry that names it.
  const isWholeFile = origins[at]?.span.start === 0 && origins[at].node.write?.because?.length === 1;
  return (refusal?.facts.isKey && isWholeFile && origins[at + 1]) || origins[at];
}

/** Whether a write changed the value, and does not just follow from another. */
function isCause({ node, step }: Origin, refusal: Refusal | undefined): boolean {
  if (!node.write) return true;
  // Without a refusal this is about a change, and a new hash comes from the generator's data.
  if (DERIVING.has(step.kind)) return !refusal && step.kind === 'hash';
  return !isSameScalar(node, node.write.replaced);
}

function isSameScalar(node: Node, other: Node | undefined): boolean {
  return node.kind === 'scalar' && other?.kind === 'scalar' && node.value === other.value && node.tag === other.tag;
}

function firstWritten(state: Resource, paths: readonly FieldPath[]): FieldPath | undefined {
  for (const path of paths) {
    const written = writtenIn(state, path);
    if (written) return written;
  }
  return undefined;
}

/** The outermost field at or below `path` that the step of this state added or changed. */
function writtenIn(state: Resource, path: FieldPath, node = nodeAt(state.node, path)): FieldPath | undefined {
  if (!node) return undefined;
  const { write } = node;
  const isOwn = write?.step === state.step && !isSameScalar(node, write.replaced);
  if (isOwn && (node.kind === 'scalar' || write.replaced?.kind !== node.kind)) return path;
  for (const [at, child] of childrenOf(node).entries()) {
    const found = writtenIn(state, [...path, node.kind === 'mapping' ? textOf(node.entries[at]!.key) : at], child);
    if (found) return found;
  }
  return isOwn ? path : undefined;
}

/** Whether one path starts with the other. */
function overlaps(left: FieldPath, right: FieldPath): boolean {
  return left.every((key, at) => at >= right.length || key === right[at]);
}

/** The field at `path`, or else the last one on the way there. */
function nearestField(root: Node, path: FieldPath): PrintedLine {
  let field: PrintedLine = { node: root, key: undefined, index: undefined, parent: undefined, valueLine: 0 };
  for (const step of path) {
    const node = nodeAt(field.node, [step]);
    if (!node) break;
    const [key, index] = typeof step === 'number' ? [undefined, step] : [entryOf(field.node, step)?.key, undefined];
    field = { node, key, index, parent: field, valueLine: 0 };
  }
  return field;
}
