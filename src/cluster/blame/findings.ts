// Gives each refusal its places in the input, and its line in the output.
import { getOrCreate, groupBy, type Place } from '../../base/index.ts';
import type { OutputResource, OutputTrace } from '../../engine/index.ts';
import type { FieldPath, Resource } from '../../model/index.ts';
import { indexOfKey, nodeAt, pathOfField, withItem, withValueAt, type Node, type Span } from '../../yaml/index.ts';
import type { Refusal } from '../checks/field.ts';
import { firstInvalid, kindOf } from './first-invalid.ts';
import { InputFinder } from './places.ts';

const MOST_FIELDS = 8;

export interface Located {
  readonly places: Place[];
  readonly spans: Span[];
  readonly line: number;
}

/** `refusalsOf` validates any state of the resource. For its last state it must give the very refusals asked about. */
export function locator(
  trace: OutputTrace,
  owner: OutputResource,
  refusalsOf: (document: Node) => readonly Refusal[],
): (refusal: Refusal) => Located {
  const { resource } = owner;
  const inputs = new InputFinder(trace, owner, ({ state, refusal }, value) =>
    refusalsOf(withNodeAt(state.node, refusal.path, value)).some((each) => kindOf(each) === kindOf(refusal)),
  );
  const byState = new Map<unknown, Map<string, Refusal[]>>();
  const byKind = (state: Resource) =>
    getOrCreate(
      byState,
      state.node,
      () => new Map(groupBy(refusalsOf(state.node), kindOf).map((all) => [kindOf(all[0]), all])),
    );
  const lineOf = lineFinder(owner);

  const spansOf = (refusal: Refusal): Span[] => {
    const { changed, related = [] } = refusal.facts;
    if (changed) return changed.slice(0, MOST_FIELDS).flatMap((path) => inputs.ofField(path));
    const involved = [refusal.path, ...related].slice(0, MOST_FIELDS);
    return [
      ...inputs.ofStep(firstInvalid({ state: resource, refusal }, byKind)),
      ...involved.flatMap((path) => inputs.ofField(path, refusal).slice(0, 1)),
    ];
  };
  return (refusal) => {
    const inputs = spansOf(refusal).map((span) => ({ span, place: trace.placeOf(span) }));
    const distinct = groupBy(inputs, ({ place }) => `${place.line} ${place.file}`).map(([first]) => first);
    return {
      places: distinct.map(({ place }) => place),
      spans: distinct.map(({ span }) => span),
      line: lineOf(refusal.facts.changed?.[0] ?? refusal.path),
    };
  };
}

function lineFinder({ printed, firstLine }: OutputResource): (path: FieldPath) => number {
  const lines = new Map<string, number>();
  printed.lines.forEach((field, offset) => {
    // A list item starts on the line of its first field.
    const path = pathOfField(field);
    while (!lines.has(JSON.stringify(path))) {
      lines.set(JSON.stringify(path), firstLine + offset);
      path.pop();
    }
  });
  const lineOf = (path: FieldPath): number => lines.get(JSON.stringify(path)) ?? lineOf(path.slice(0, -1));
  return lineOf;
}

/** The field must exist. */
function withNodeAt(node: Node, [key, ...rest]: FieldPath, value: Node): Node {
  if (key === undefined || node.kind === 'scalar') return value;
  const child = withNodeAt(nodeAt(node, [key])!, rest, value);
  return node.kind === 'mapping'
    ? withValueAt(node, indexOfKey(node, String(key)), child)
    : withItem(node, Number(key), child);
}
