// A `target` or `select` that selects nothing, and the resource that it was most likely meant for.
import {
  folderName,
  getOrCreate,
  listed,
  memoize,
  nearest,
  nearestAmong,
  quoted,
  sentence,
  sortedBy,
} from '../../base/index.ts';
import { meetsClause, replay, type Trace } from '../../engine/index.ts';
import { isLiteral } from '../../go/index.ts';
import type { Resource, Selector, SelectorClause, Step } from '../../model/index.ts';
import { keyOf } from '../../yaml/index.ts';
import { definitionOf, statesOf } from '../definitions.ts';
import { fileAndLine, kindAndName } from '../names-in-words.ts';
import type { Decision } from './decisions.ts';
import { layersOf, loadedLater, stateAmong, tellLoadedLater, type LoadedLater } from './loaded-later.ts';
import { describeSkip, failedClause } from './skips.ts';
import { labelled, stepAt, stepName, type LabelledSpan, type Story } from './story.ts';

/** In the order in which people write them. */
export const CLAUSES = [
  'group',
  'version',
  'kind',
  'name',
  'namespace',
  'labelSelector',
  'annotationSelector',
] as const;

type NothingSelected = Decision<'nothing-selected'>;

/** `resource` is the state that the step tested. */
export type MissedResource =
  | LoadedLater
  | { readonly how: 'rejected'; readonly resource: Resource; readonly by: Selector }
  | {
      readonly how: 'differs';
      readonly resource: Resource;
      readonly clauses: readonly SelectorClause[];
      /** A later step after which the selector would match it. */
      readonly matchesAfter?: Step;
    };

/** All the clauses that a resource fails. A step's own test stops at the first. */
export function failedClauses(trace: Trace, selector: Selector, resource: Resource): SelectorClause[] {
  return CLAUSES.filter(
    (clause) => selector[clause].value !== '' && !replay(() => meetsClause(trace, selector, clause, resource)),
  );
}

export function missedResource(trace: Trace, decision: NothingSelected): MissedResource | undefined {
  return rejected(trace, decision) ?? selectedLater(trace, decision) ?? nearestMiss(trace, decision);
}

function rejected(trace: Trace, { selector, test, present }: NothingSelected): MissedResource | undefined {
  for (const resource of mayHaveName(present, selector)) {
    const reason = replay(() => test(resource));
    if (reason?.because === 'rejected' && failedClauses(trace, selector, resource).length === 0)
      return { how: 'rejected', resource, by: reason.selector };
  }
  return undefined;
}

/** Runs the step's test on the resources as they are at other steps. */
function selectedLater(trace: Trace, decision: NothingSelected): MissedResource | undefined {
  const { selector, test, present, step } = decision;
  const found = mayHaveName(outputOf(trace), selector).flatMap((final) => {
    const state = statesOf(final).findLast((each) => replay(() => test(each) === undefined));
    return state ? [{ state, seen: stateAmong(present, final) }] : [];
  });
  const { state, seen } = found.find((each) => each.seen) ?? found[0] ?? {};
  if (!state) return undefined;
  if (!seen) return loadedLater(trace, step, state);
  const isLater = !statesOf(seen).some((each) => each.step === state.step);
  return {
    how: 'differs',
    resource: seen,
    clauses: clausesToBlame(trace, decision, seen),
    ...(isLater && { matchesAfter: state.step }),
  };
}

/** The resource that differs least, if it has the name or one close to it, or else the kind. */
function nearestMiss(trace: Trace, decision: NothingSelected): MissedResource | undefined {
  const { selector, present, step } = decision;
  const [name, kind] = [selector.name.value, selector.kind.value];
  const { kinds, ofKind, nearestName } = indexOf(present);
  const [nearKind] = kinds.includes(kind) ? [] : nearest(kind, kinds);
  const isOfKind = ({ id }: Resource): boolean => kind === '' || id.kind === kind || id.kind === nearKind;
  const sameKind = ofKind(nearKind ?? kind);
  const named = name === '' ? sameKind : mayHaveName(present, selector).filter(hasName(trace, selector));
  const nearName = name === '' || named.some(isOfKind) ? undefined : nearestName(nearKind ?? kind)(name);
  const nearlyNamed = nearName === undefined ? [] : indexOf(present).named(nearName).filter(isOfKind);
  // A component may be meant for resources that this parent lacks.
  const isOnlyChoice = sameKind.length === 1 && !layersOf(trace).get(step)?.isComponent;
  const candidates = [...named, ...nearlyNamed, ...(isOnlyChoice ? sameKind : [])];
  const misses = candidates.map((resource) => ({ resource, clauses: clausesToBlame(trace, decision, resource) }));
  // Resources of different kinds often share a name, so another kind is the bigger difference.
  const [closest] = sortedBy(
    misses.filter(({ clauses }) => clauses.length > 0),
    ({ resource, clauses }) => clauses.length + (isOfKind(resource) ? 0 : 1.5),
  );
  return closest && { how: 'differs', ...closest };
}

function hasName(trace: Trace, selector: Selector): (resource: Resource) => boolean {
  return (resource) =>
    namesOf(resource).includes(selector.name.value) || !failedClauses(trace, selector, resource).includes('name');
}

/** A replacement reads a selector a little differently than a patch, so the clause that its own test names counts too. */
function clausesToBlame(trace: Trace, { selector, test }: NothingSelected, resource: Resource): SelectorClause[] {
  const reason = replay(() => test(resource));
  const failed = failedClauses(trace, selector, resource);
  return reason?.because === 'selector' && !failed.includes(reason.clause) ? [reason.clause, ...failed] : failed;
}

function mayHaveName(resources: readonly Resource[], { name: { value } }: Selector): readonly Resource[] {
  return value !== '' && isLiteral(value) ? indexOf(resources).named(value) : resources;
}

function namesOf({ id, buildAnnotations }: Resource): string[] {
  return [...new Set([id.name, ...buildAnnotations.previousNames])];
}

const outputOf = memoize(({ output }: Trace) => output.map(({ resource }) => resource));

/** The kind "" stands for all kinds. */
const indexOf = memoize((resources: readonly Resource[]) => {
  const [byName, byKind] = [new Map<string, Resource[]>(), new Map<string, Resource[]>()];
  for (const resource of resources) {
    for (const name of namesOf(resource)) getOrCreate(byName, name, () => []).push(resource);
    getOrCreate(byKind, resource.id.kind, () => []).push(resource);
  }
  const finders = new Map<string, ReturnType<typeof nearestAmong>>();
  const ofKind = (kind: string): readonly Resource[] => (kind === '' ? resources : (byKind.get(kind) ?? []));
  return {
    kinds: [...byKind.keys()],
    ofKind,
    named: (name: string): readonly Resource[] => byName.get(name) ?? [],
    nearestName: (kind: string) => getOrCreate(finders, kind, () => nearestAmong(ofKind(kind).flatMap(namesOf))),
  };
});

export function tellNothingSelected(decision: NothingSelected, miss: MissedResource | undefined): Story {
  const { step, selector, present } = decision;
  const given = CLAUSES.filter((clause) => selector[clause].value !== '');
  const written = (clause: SelectorClause): string => `${clause}: ${selector[clause].value}`;
  const main = given.filter((clause) => given.length < 3 || (clause !== 'group' && clause !== 'version'));
  const asked = quoted(`{${main.map(written).join(', ')}${main.length < given.length ? ', …' : ''}}`);
  const span = keyOf(selector.node)?.span ?? selector.node.span;
  const isReplacement = step.kind === 'replacements';
  const name = isReplacement || step.subject === '' ? stepName(step) : `${stepName(step)} ${quoted(step.subject)}`;
  const title = `${sentence(name)} in ${folderName(step.layer)} matches no resource with its target ${asked}`;
  const opening = labelled(
    span,
    `${sentence(stepAt(step, span))} asks for ${given.length > 0 ? listed(given.map(written).map(quoted), 7) : 'any resource'}.`,
  );
  const blamed = labelled(span, 'selects nothing');
  if (!miss) {
    const has = present.length === 0 ? 'no resource at all' : 'no such resource';
    const closing = `When it runs, ${folderName(step.layer)} has ${has}, so kustomize skips it and reports no error.`;
    return { title, marks: [blamed], sentences: [opening, labelled(undefined, closing)] };
  }
  const { resource } = miss;
  const defined = labelled(
    definitionOf(resource).span,
    miss.how === 'differs' ? 'the nearest resource' : 'would match',
  );
  const which = `the ${kindAndName(resource.id)} from ${fileAndLine(defined.span)}`;
  const told = (marks: LabelledSpan[], ...rest: LabelledSpan[]): Story => ({
    title,
    marks: [...marks, defined],
    sentences: [opening, ...rest],
  });
  if (miss.how === 'loaded-later')
    return told([blamed, labelled(miss.entry.span, 'brings the resource in')], tellLoadedLater(step, miss));
  if (miss.how === 'rejected') {
    const { text, node } = describeSkip({ because: 'rejected', selector: miss.by }, resource);
    const label = `That matches ${which}, but at ${fileAndLine(node?.span)} ${text}.`;
    return told([labelled(node?.span, 'rejects it')], labelled(node?.span, label));
  }
  const differences = miss.clauses.map((clause) =>
    labelled(selector[clause].span, failedClause(selector, clause, resource)),
  );
  const { matchesAfter: later } = miss;
  const change = later?.kind === 'hash' ? 'It gets its hash' : later && `It would match after ${stepAt(later)}`;
  return told(
    differences.length > 0 ? differences : [blamed],
    labelled(defined.span, `The nearest is ${which}, but ${listed(differences.map(({ label }) => label))}.`),
    ...(later
      ? [
          labelled(
            later.span,
            `${change}${later.kind === 'hash' ? ' only at the end of the build' : ', which runs later'}.`,
          ),
        ]
      : []),
  );
}
