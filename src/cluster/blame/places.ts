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

/** Finds the inputs behind the fields of one resource. */
export class Inputs {
  readonly #trace: OutputTrace;
  readonly #owner: OutputResource;

  constructor(trace: OutputTrace, owner: OutputResource) {
    this.#trace = trace;
    this.#owner = owner;
  }

  /** What the step of this state did to the fields of the refusal. */
  ofStep({ state, refusal }: RefusedState): Span[] {
    const { path, facts } = refusal;
    if (!state.earlier) return this.ofField(state, path, refusal);
    const paths = [path, ...(facts.related ?? [])];
    const written = paths.flatMap((each) => writtenBy(state, each) ?? []).at(0);
    const removal = state.removals.find((removed) => paths.some((each) => overlaps(removed.path, each)));
    const isMissing = !nodeAt(state.node, path) || refusal.code === 'not-found';
    if (written && !(removal && isMissing && !writtenBy(state, path)))
      return this.ofField(state, written.path, refusal);
    if (removal) return [removal.span];
    // A step that adds a mapping without a field is at fault for that field.
    const holder = paths.flatMap((each) => writtenBy(state, existingPart(state.node, each)) ?? []).at(0);
    return holder ? this.ofField(state, holder.path, refusal) : [state.step.span];
  }

  /** The input that gave a field its value, or that took the field away. */
  ofChange(path: FieldPath): Span[] {
    const { resource } = this.#owner;
    if (nodeAt(resource.node, path)) return this.ofField(resource, path);
    for (let state: Resource | undefined = resource; state; state = state.earlier) {
      const removal = state.removals.find((removed) => overlaps(removed.path, path));
      if (removal) return [removal.span];
    }
    return this.ofField(resource, path);
  }

  /** For a missing field, the input behind the nearest field above it. */
  ofField(state: Resource, path: FieldPath, refusal?: Refusal): Span[] {
    const existing = existingPart(state.node, path);
    const line = { owner: { ...this.#owner, resource: state }, field: fieldAt(state.node, existing), part: undefined };
    const origin = mainOrigin(originsOf(this.#trace, line), refusal);
    if (!origin) return [firstState(state).step.span];
    const chart = chartBehind(this.#trace, origin.span);
    if (!chart) return [origin.span];
    const { key } = line.field;
    // A key that the template spells out is the template's fault, whatever its value.
    const subject =
      refusal?.facts.isKey && key?.span && !origin.node.write ? { node: origin.node, span: key.span } : origin;
    const inChart = sortedBy(chartOriginsOf(chart.chart, subject, line), rankInChart);
    return [...inChart.map(({ span }) => outsideArchive(span)), chart.step.span];
  }
}

/** What the user gave the chart, then the chart's own values, then its templates. */
function rankInChart(origin: ChartOrigin): number {
  if (origin.kind === 'value') return origin.supply.from === 'chart' ? 2 : 0;
  return { 'built-in': 1, template: 3, call: 4, 'overridden-value': 5 }[origin.kind];
}

/** The newest write that changed the value and does not just follow from another. */
function mainOrigin(origins: readonly Origin[], refusal: Refusal | undefined): Origin | undefined {
  const isCause = ({ node, step }: Origin) => {
    const { write } = node;
    if (!write) return true;
    // Without a refusal this is about a change, and a new hash comes from the generator's data.
    if (DERIVING.has(step.kind)) return !refusal && step.kind === 'hash';
    return !isSameScalar(node, write.replaced);
  };
  return origins.find(isCause) ?? origins[0];
}

function isSameScalar(node: Node, other: Node | undefined): boolean {
  return node.kind === 'scalar' && other?.kind === 'scalar' && node.value === other.value && node.tag === other.tag;
}

/** The outermost field at or below `path` that the step of this state added or changed. */
function writtenBy(state: Resource, path: FieldPath, node = nodeAt(state.node, path)): { path: FieldPath } | undefined {
  if (!node) return undefined;
  const { write } = node;
  const isOwn = write?.step === state.step && !isSameScalar(node, write.replaced);
  if (isOwn && (node.kind === 'scalar' || write.replaced?.kind !== node.kind)) return { path };
  for (const [at, child] of childrenOf(node).entries()) {
    const found = writtenBy(state, [...path, node.kind === 'mapping' ? textOf(node.entries[at]!.key) : at], child);
    if (found) return found;
  }
  return isOwn ? { path } : undefined;
}

function overlaps(left: FieldPath, right: FieldPath): boolean {
  return left.every((key, at) => at >= right.length || key === right[at]);
}

export function existingPart(root: Node, path: FieldPath): FieldPath {
  let length = path.length;
  while (length > 0 && !nodeAt(root, path.slice(0, length))) length--;
  return path.slice(0, length);
}

function fieldAt(root: Node, path: FieldPath): PrintedLine {
  const top: PrintedLine = { node: root, key: undefined, index: undefined, parent: undefined, valueLine: 0 };
  return path.reduce((parent: PrintedLine, step) => {
    const [key, index] = typeof step === 'number' ? [undefined, step] : [entryOf(parent.node, step)?.key, undefined];
    return { node: nodeAt(parent.node, [step])!, key, index, parent, valueLine: 0 };
  }, top);
}
