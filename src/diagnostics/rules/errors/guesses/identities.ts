// An entry and a resource that do not agree on a name, a kind or a namespace. Either side may be the wrong one.
import { fileAndLine, isAlike, kindAndName, kustomizationIn, type Edit } from '../../../../analysis/index.ts';
import { folderName, quoted, sortedBy } from '../../../../base/index.ts';
import { firstState } from '../../../../engine/index.ts';
import { idOfNode, type Resource } from '../../../../model/index.ts';
import { field, removeNodes, replaceValue, setField, writtenAt, type Node } from '../../../../yaml/index.ts';
import { mark } from '../../../finding.ts';
import {
  lookupOf,
  nearMisses,
  partOf,
  retarget,
  writtenPart,
  type IdPart,
  type Lookup,
  type NearMiss,
} from '../lookups.ts';
import { renameByPatch } from '../patch-targets.ts';
import { everNamed, setNamespace } from '../resource-lookup.ts';
import type { Guess, GuessContext } from './guess.ts';

const MOST_RESOURCES = 6;

export function otherIdentities(context: GuessContext): Guess[] {
  const { failure, expected } = context;
  const lookup = lookupOf(failure.cause);
  if (!lookup) return [];
  const wanted = expected.map(idOfNode);
  const isExpected = ({ id }: NearMiss): boolean =>
    wanted.some(({ kind, name }) => kind === id.kind && name.includes(id.name));
  // `replicas` names no kind, but takes only some. So a resource with the right name may have the wrong kind.
  const ofOtherKind =
    failure.cause.code === 'replicas-target-missing' ? everNamed(lookup.id.name, failure.resources) : [];
  const kinds = new Set(wanted.filter(({ name }) => name.includes(lookup.id.name)).map(({ kind }) => kind));
  const rekinded = ofOtherKind.flatMap((resource) =>
    [...kinds].flatMap((kind) => redefine({ ...lookup, id: { ...lookup.id, kind } }, resource, 'kind', context)),
  );
  const misses = sortedBy(
    nearMisses(lookup, failure.resources),
    (miss) => (isAlike(miss.id.name, lookup.id.name) ? 0 : 2) + Number(isExpected(miss)),
  );
  const eitherSide = misses.slice(0, MOST_RESOURCES).flatMap((miss) => {
    const part = miss.parts.at(-1)!;
    const node = writtenPart(lookup, part);
    const label = `The ${lookup.by} at ${fileAndLine(node?.span)} is meant for the ${kindAndName(miss.id)}, but has another ${part}.`;
    const renaming = part === 'name' && renameByPatch(lookup, miss.resource, context);
    return [
      { ...retarget(lookup, miss), ...(node && { cause: mark(node, label) }) },
      ...redefine(lookup, miss.resource, part, context),
      ...(renaming ? [renaming] : []),
    ];
  });
  return [...rekinded, ...eitherSide];
}

/** Gives the resource the identity that the entry names, at each place that has a say in it. */
function redefine({ id, by }: Lookup, resource: Resource, part: IdPart, { workspace }: GuessContext): Guess[] {
  const first = firstState(resource);
  const value = part === 'name' ? withoutAffixes(id.name, resource) : partOf(id, part);
  const guess = (at: Node | undefined, edits: Edit[], subject = `the ${kindAndName(first.id)}`): Guess => ({
    title: value === '' ? `Remove the namespace of ${subject}` : `Give ${subject} ${quoted(`${part}: ${value}`)}`,
    edits,
    cause: mark(at, `${fileAndLine(at?.span)} gives ${subject} another ${part} than the ${by} looks for.`),
  });
  const writtenIn = ({ node }: Resource): Node | undefined => {
    const own = part === 'name' || part === 'namespace' ? field(node, 'metadata', part) : field(node, part);
    const written = writtenAt({ span: own?.write?.span ?? own?.span })?.node;
    return written?.kind === 'scalar' ? written : undefined;
  };
  const places = new Set(
    [part === 'namespace' ? writtenIn(resource) : undefined, writtenIn(first)].filter((node) => node !== undefined),
  );
  if (places.size > 0 || part !== 'namespace')
    return [...places].map((node) => guess(node, value === '' ? removeNodes(node) : replaceValue(node, value)));
  const holder = first.step.kind === 'file' ? field(first.node, 'metadata') : first.step.node;
  const kustomization = kustomizationIn(workspace, first.step.layer);
  return [
    guess(holder, setNamespace(holder, value)),
    guess(kustomization, setField(kustomization, 'namespace', value), folderName(first.step.layer)),
  ];
}

/** The entry may use a name with the prefixes and suffixes of the layers between. */
function withoutAffixes(name: string, { buildAnnotations: { prefixes, suffixes } }: Resource): string {
  const bare = prefixes.reduceRight(
    (rest, prefix) => (rest.startsWith(prefix) ? rest.slice(prefix.length) : rest),
    name,
  );
  return suffixes.reduceRight(
    (rest, suffix) => (suffix && rest.endsWith(suffix) ? rest.slice(0, -suffix.length) : rest),
    bare,
  );
}
