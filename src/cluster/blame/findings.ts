// Gives each refusal its places in the input, and its line in the output.
import { getOrCreate, groupBy, type Place } from '../../base/index.ts';
import type { OutputResource, OutputTrace } from '../../engine/index.ts';
import type { FieldPath, Resource } from '../../model/index.ts';
import { pathOfField, type Span } from '../../yaml/index.ts';
import type { Refusal } from '../checks/field.ts';
import { firstInvalid, kindOf } from './first-invalid.ts';
import { Inputs } from './places.ts';

const MOST_FIELDS = 8;

export interface Located {
  readonly places: Place[];
  readonly line: number;
}

/** `refusalsOf` validates any state of the resource. For its last state it must give the very refusals asked about. */
export function locator(
  trace: OutputTrace,
  owner: OutputResource,
  refusalsOf: (state: Resource) => readonly Refusal[],
): (refusal: Refusal) => Located {
  const { resource } = owner;
  const inputs = new Inputs(trace, owner);
  const byState = new Map<unknown, Map<string, Refusal[]>>();
  const byKind = (state: Resource) =>
    getOrCreate(
      byState,
      state.node,
      () => new Map(groupBy(refusalsOf(state), kindOf).map((all) => [kindOf(all[0]), all])),
    );
  const lineOf = lineFinder(owner);

  const spansOf = (refusal: Refusal): Span[] => {
    const { changed, related = [] } = refusal.facts;
    if (changed) return changed.slice(0, MOST_FIELDS).flatMap((path) => inputs.ofChange(path));
    const involved = [refusal.path, ...related].slice(0, MOST_FIELDS);
    return [
      ...inputs.ofStep(firstInvalid({ state: resource, refusal }, byKind)),
      ...involved.flatMap((path) => inputs.ofField(resource, path, refusal).slice(0, 1)),
    ];
  };
  return (refusal) => {
    const places = spansOf(refusal).map((span) => trace.placeOf(span));
    const distinct = groupBy(places, ({ file, line }) => `${line} ${file}`).map(([first]) => first);
    return { places: distinct, line: lineOf(refusal.facts.changed?.[0] ?? refusal.path) };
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
