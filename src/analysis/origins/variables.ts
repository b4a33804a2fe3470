// Flux's variables behind a line of the output.
import { getOrCreate, memoize } from '../../base/index.ts';
import { firstState, type OutputTrace } from '../../engine/index.ts';
import type { Layer, Resource, Step, StepEvent } from '../../model/index.ts';
import { textOf, type Node, type Span } from '../../yaml/index.ts';
import { partInEarlierValue } from './narrow.ts';
import type { OutputLine, ValuePart } from './output-lines.ts';

export type VariableUsed = Extract<StepEvent, { kind: 'variable-used' }>;

/** Every mention of a variable in the objects that Flux substitutes in. */
export function variablesUsed(top: Layer | undefined): VariableUsed[] {
  return postBuildOf(top)?.events.filter((event) => event.kind === 'variable-used') ?? [];
}

export function postBuildOf(top: Layer | undefined): Step | undefined {
  return top?.steps.findLast(({ kind }) => kind === 'postBuild');
}

/** The variables on this line that only the cluster can supply. */
export function unknownVariablesAt(
  { layer }: Pick<OutputTrace, 'layer'>,
  { owner, field, part }: OutputLine,
): string[] {
  const byText = layer && unknownByResource(layer).get(firstState(owner.resource));
  if (!byText) return [];
  const namesBehind = (node: Node | undefined, within: ValuePart | undefined): string[] => {
    if (!node) return [];
    const uses = byText.get(textOf(node));
    if (uses)
      return uses.flatMap(({ name, offset }) =>
        !within || (within.start <= offset && offset < within.end) ? name : [],
      );
    const { step, replaced, incidental } = node.write ?? {};
    const follows = replaced && (step?.kind === 'postBuild' || incidental);
    return follows ? namesBehind(replaced, partInEarlierValue(replaced, node, within)) : [];
  };
  return [...new Set([...namesBehind(field.key, undefined), ...namesBehind(field.node, part)])];
}

const unknownByResource = memoize((top: Layer) => {
  const found = new Map<Resource, Map<string, VariableUsed[]>>();
  for (const use of variablesUsed(top)) {
    if (!use.isUnknown) continue;
    const byText = getOrCreate(found, firstState(use.resource), () => new Map<string, VariableUsed[]>());
    getOrCreate(byText, use.node.value, () => []).push(use);
  }
  return found;
});

/** Substitution writes a whole text at once. This says if `cause`, one of that write's, is only for other lines of it. */
export function isForOtherLines(node: Node, part: ValuePart | undefined, cause: Span | undefined): boolean {
  const { step, replaced, parts = [] } = node.write ?? {};
  const earlier = step?.kind === 'postBuild' && replaced && partInEarlierValue(replaced, node, part);
  if (!earlier) return false;
  const line = textOf(replaced).slice(earlier.start, earlier.end);
  const variable = parts.find(({ span }) => span === cause);
  if (!variable) return !line.includes('$');
  return !Array.from(line.matchAll(/\$\{#?(\w+)/g), ([, name]) => `$${name}`).includes(variable.name);
}
