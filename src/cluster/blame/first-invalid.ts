// Goes back through the states of a resource, to the step that made it invalid.
import type { FieldPath, Resource } from '../../model/index.ts';
import { field, nodeAt, textOf, type Node } from '../../yaml/index.ts';
import type { Refusal } from '../checks/field.ts';

/** A refusal as it stands in one state of its resource. List items may have other indexes there. */
export interface RefusedState {
  readonly state: Resource;
  readonly refusal: Refusal;
}

/** The earliest state from which the resource has had this fault without a break. */
export function firstInvalid(
  last: RefusedState,
  refusalsOf: (state: Resource) => ReadonlyMap<string, readonly Refusal[]>,
): RefusedState {
  let current = last;
  for (let state = last.state.earlier; state; state = state.earlier) {
    const kind = kindOf(current.refusal);
    const [now = [], before = []] = [refusalsOf(current.state).get(kind), refusalsOf(state).get(kind)];
    const refusal = sameFault(current, now, state, before);
    if (!refusal || isOverwritten(current, { state, refusal })) break;
    current = { state, refusal };
  }
  return current;
}

/** Equal for the same rule at the same field of any list item. */
export function kindOf({ code, path }: Refusal): string {
  return JSON.stringify([code, path.map((key) => (typeof key === 'number' ? 0 : key))]);
}

/** An item is known by its name. One that was renamed is known by its turn, if the step added no such fault. */
function sameFault(
  { state, refusal }: RefusedState,
  now: readonly Refusal[],
  earlier: Resource,
  before: readonly Refusal[],
): Refusal | undefined {
  const names = itemNames(state.node, refusal.path);
  const isSame = (each: Refusal | undefined) => each && itemNames(earlier.node, each.path) === names;
  const inTurn = before[now.indexOf(refusal)];
  if (isSame(inTurn)) return inTurn;
  return before.find(isSame) ?? (before.length >= now.length ? inTurn : undefined);
}

function itemNames(root: Node, path: FieldPath): string {
  return path
    .flatMap((key, at) => {
      if (typeof key !== 'number') return [];
      const item = nodeAt(root, path.slice(0, at + 1));
      return textOf(field(item, 'name') ?? item) || key;
    })
    .join('\n');
}

/** A placeholder is invalid too, but the fault is in the value that took its place. */
function isOverwritten(later: RefusedState, earlier: RefusedState): boolean {
  const { code, facts } = later.refusal;
  if (facts.isKey || (facts.related && code !== 'not-found')) return false;
  const [now, before] = [later, earlier].map(({ state, refusal }) => nodeAt(state.node, refusal.path));
  if (now?.kind !== 'scalar' || before?.kind !== 'scalar' || later.state.step.kind === 'nameReferences') return false;
  return !now.value.includes(before.value) || (before.value === '' && now.value !== '');
}
