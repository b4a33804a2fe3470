// What only the output can show of a replacement or a var: a copy that is out of date, and a `$(NAME)` that stays.
import { groupBy, memoize } from '../../base/index.ts';
import { lookUp, replay, type Trace } from '../../engine/index.ts';
import type { FieldPath, FieldSkipReason, Resource, Step } from '../../model/index.ts';
import { itemsOf, nodesIn, settingOf, textOf, type Node, type Span } from '../../yaml/index.ts';
import { contentOf } from '../node-keys.ts';
import { layersOf, lineageOf } from './loaded-later.ts';
import { causeOf } from './story.ts';

export interface CopiedTooEarly {
  readonly kind: 'copied-too-early';
  readonly step: Step;
  readonly input: Span;
  /** As the step read it. */
  readonly source: Resource;
  readonly path: readonly string[];
  readonly copied: Node;
  /** The source's value in the output. */
  readonly now: Node;
  /** The resources of the output that still hold the copy. */
  readonly holders: readonly Resource[];
}

export interface VarNotExpanded {
  readonly kind: 'var-not-expanded';
  readonly step: Step;
  readonly input: Span;
  /** The `name` of the var's entry. */
  readonly name: Node;
  readonly resource: Resource;
  readonly path: FieldPath;
  /** Undefined if the step reached the field, but the var holds no single value. */
  readonly reason: FieldSkipReason | undefined;
}

export function copiedTooEarly(trace: Trace, step: Step): CopiedTooEarly[] {
  const event = step.events.find((each) => each.kind === 'copied');
  if (!event) return [];
  const { source, path, value: copied } = event;
  // A base that is used twice gives two resources, and the copy may be right for one of them.
  const values = finalStatesOf(trace, source).flatMap(({ node }) => replay(() => lookUp(node, path)) ?? []);
  const partOf = partReader(step);
  const [now] = values;
  // A replacement may write to its own source.
  if (!now || values.some((value) => value.write?.step === step || partOf(value) === partOf(copied))) return [];
  const holders = step.changes
    .flatMap(({ after }) => (after ? finalStatesOf(trace, after) : []))
    .filter(({ node }) => nodesIn(node).some(({ write }) => write?.step === step && write.because));
  return holders.length > 0
    ? [{ kind: 'copied-too-early', step, input: step.span, source, path, copied, now, holders }]
    : [];
}

function finalStatesOf(trace: Trace, state: Resource): readonly Resource[] {
  return outputByLineage(trace).get(lineageOf(state)) ?? [];
}

const outputByLineage = memoize(({ output }: Trace) => {
  const groups = groupBy(
    output.map(({ resource }) => resource),
    lineageOf,
  );
  return new Map(groups.map((group) => [lineageOf(group[0]), group]));
});

/** Gives as much of a source's value as the replacement copies. */
function partReader({ node }: Step): (value: Node) => string | undefined {
  const options = settingOf(settingOf(node, 'source')?.value, 'options')?.value;
  const delimiter = textOf(settingOf(options, 'delimiter')?.value);
  const index = Number(textOf(settingOf(options, 'index')?.value));
  return delimiter === '' ? contentOf : (value) => textOf(value).split(delimiter)[index];
}

export function varsNotExpanded(trace: Trace, step: Step): VarNotExpanded[] {
  if (step.kind !== 'vars') return [];
  const entries = [...new Set(layersOf(trace).values())].flatMap(({ node }) => itemsOf(settingOf(node, 'vars')?.value));
  const declared = new Map(entries.map((entry) => settingOf(entry, 'name')?.value).map((name) => [textOf(name), name]));
  const findIn = (resource: Resource, node: Node, path: FieldPath): VarNotExpanded[] => {
    if (node.kind === 'sequence') return node.items.flatMap((item, index) => findIn(resource, item, [...path, index]));
    if (node.kind === 'mapping')
      return node.entries.flatMap(({ key, value }) => findIn(resource, value, [...path, textOf(key)]));
    const input = causeOf(node);
    // What is left in a field that was expanded was escaped as `$$(NAME)`.
    if (!input || node.write?.step === step) return [];
    const names = new Set(
      [...node.value.matchAll(/\$\$|\$\(([^()]*)\)/g)].flatMap(([, name]) => declared.get(name ?? '$$') ?? []),
    );
    return [...names].map((name) => ({
      kind: 'var-not-expanded',
      step,
      input,
      name,
      resource,
      path,
      reason: step.fields?.test(resource, path),
    }));
  };
  return trace.output.flatMap(({ resource, printed }) =>
    printed.text.includes('$(') ? findIn(resource, resource.node, []) : [],
  );
}
