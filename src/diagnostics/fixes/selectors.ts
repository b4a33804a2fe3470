// Edits that make a patch's `target` or a replacement's `select` reach a resource, or spare it.
import { CLAUSES, kindAndName, statesOf } from '../../analysis/index.ts';
import { listed, nearest, quoted } from '../../base/index.ts';

import type { Resource, Selector, SelectorClause } from '../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  field,
  removeNodes,
  replaceValue,
  setField,
  settingOf,
  textOf,
  writtenAt,
  type Node,
} from '../../yaml/index.ts';
import type { Proposal } from '../finding.ts';

/** Corrects the clauses that the resource fails. One that cannot be corrected is removed. */
export function retarget(selector: Selector, clauses: readonly SelectorClause[], resource: Resource): Proposal {
  const values = new Map(clauses.map((clause) => [clause, valueFor(selector, clause, resource)]));
  const dropped = clauses.filter((clause) => !values.get(clause));
  const changed = clauses.filter((clause) => values.get(clause));
  // People write a whole apiVersion as the `version`.
  const group = selector.version.value.includes('/') && !selector.group.value ? resource.id.group : '';
  const actions = [
    ...(group ? [quoted(`group: ${group}`)] : []),
    ...changed.map((clause) => quoted(`${clause}: ${values.get(clause)}`)),
    ...dropped.map((clause) => `no \`${clause}\``),
  ];
  return {
    title: `Give the target ${listed(actions)}`,
    edits: [
      ...changed.flatMap((clause) => replaceValue(selector[clause], values.get(clause)!)),
      ...removeNodes(...dropped.map((clause) => selector[clause])),
      ...(group ? setField(selector.node, 'group', group, 'version') : []),
    ],
  };
}

/** Makes the selector reach the resource as well as those that it reaches now. */
export function alsoSelect(selector: Selector, clauses: readonly SelectorClause[], resource: Resource): Proposal {
  const isPattern = (clause: SelectorClause): boolean => !clause.endsWith('Selector');
  const both = (clause: SelectorClause): string => `${selector[clause].value}|${valueFor(selector, clause, resource)}`;
  return {
    title: `Make the target select the ${kindAndName(resource.id)} too`,
    edits: clauses.every(isPattern) ? clauses.flatMap((clause) => replaceValue(selector[clause], both(clause))) : [],
  };
}

/** Ways to keep a selector, as it is written, to the resources in `kept`, of which there is at least one. */
export function narrow(selector: Node | undefined, kept: readonly Resource[], spared: readonly Resource[]): Proposal[] {
  const MOST_ALTERNATIVES = 5;
  const clausesFor = (parts: readonly ('kind' | 'name' | 'namespace')[]) => {
    const values = parts.map(
      (part) => new Set(kept.map((each) => statesOf(each).at(part === 'name' ? -1 : 0)!.id[part])),
    );
    const selectsSpared = spared.some((each) =>
      parts.every(
        (part, at) =>
          statesOf(each).some(({ id }) => values[at]!.has(id[part])) &&
          (part === 'name' || values[at]!.has(each.id[part])),
      ),
    );
    if (selectsSpared || values.some((set) => set.size === 0 || set.size > MOST_ALTERNATIVES || set.has(''))) return [];
    return [parts.map((part, at) => [part, [...values[at]!].map(asPattern).join('|')] as const)];
  };
  const single = (['kind', 'name', 'namespace'] as const).flatMap((part) => clausesFor([part]));
  return (single.length > 0 ? single : clausesFor(['kind', 'name'])).map((clauses) => ({
    title: `Give the target ${listed(clauses.map(([part, value]) => quoted(`${part}: ${value}`)))}`,
    edits: clauses.flatMap(([part, value]) => setField(selector, part, value)),
  }));
}

/** Adds the resource to the `reject` of a replacement's target, under each name that it has had. */
export function reject(target: Node | undefined, resource: Resource): Proposal[] {
  const { kind } = resource.id;
  const names = new Set(statesOf(resource).map(({ id }) => id.name));
  return [...names].map((name) => ({
    title: `Add the ${kindAndName({ kind, name })} to \`reject\``,
    edits: appendItems(target, 'reject', [{ kind, name }]),
  }));
}

/** Ways to stop an entry of `reject` from matching: without one of its clauses, or without the entry. */
export function loosenRejection(selector: Selector): Proposal[] {
  const written = writtenAt(selector.node)?.node;
  const given = CLAUSES.filter((clause) => settingOf(written, clause));
  return [
    ...(given.length > 1 ? given : []).map((clause) => ({
      title: `Remove \`${clause}\` from the entry of \`reject\``,
      edits: removeNodes(settingOf(written, clause)?.key),
    })),
    { title: 'Remove the entry of `reject`', edits: removeNodes(written) },
  ];
}

function valueFor(selector: Selector, clause: SelectorClause, { id, node }: Resource): string {
  if (clause !== 'labelSelector' && clause !== 'annotationSelector') return asPattern(id[clause]);
  const pairs = entriesByKey(field(node, 'metadata', clause === 'labelSelector' ? 'labels' : 'annotations'));
  const terms = selector[clause].value.split(',').map((term) => {
    const [, asked = '', equals, value] = /^\s*([\w./-]+)\s*(==?)?\s*([\w.-]*)\s*$/.exec(term) ?? [];
    const key = pairs.has(asked) ? asked : nearest(asked, pairs.keys())[0];
    const own = textOf(pairs.get(key ?? '')?.value);
    return key && (equals && (key === asked || own === value) ? `${key}=${own}` : !equals && key);
  });
  return terms.every(Boolean) ? terms.join(',') : '';
}

/** A dot matches itself too, so it can stay. */
function asPattern(text: string): string {
  return text.replace(/[$^*+?()[\]{}|\\]/g, '\\$&');
}
