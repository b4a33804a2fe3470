// Where a resource is, when an entry names it rightly and does not find it: deleted, out of sight, or not listed.
import {
  allSteps,
  definitionsFrom,
  fileAndLine,
  kindAndName,
  kustomizationIn,
  statesOf,
  type Definition,
} from '../../../analysis/index.ts';
import { folderName, quoted, sortedBy } from '../../../base/index.ts';
import type { ResourceId } from '../../../model/index.ts';
import { field, removeNodes, setField, settingOf } from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import type { FailureContext } from './failure-context.ts';
import { identitiesOf, stepAt, type History } from './history.ts';
import { listingAt, makeComponent, moveListing } from './listings.ts';
import { nearMisses, partsThatDiffer, type Lookup } from './lookups.ts';
import { listIn, unlistedIn } from './unlisted.ts';

export function whereaboutsOf(lookup: Lookup, context: FailureContext): History | undefined {
  return (
    deleted(lookup, context) ?? renamed(lookup, context) ?? outOfSight(lookup, context) ?? notListed(lookup, context)
  );
}

function deleted(lookup: Lookup, context: FailureContext): History | undefined {
  const { failure, workspace, route } = context;
  // A component works on the resources of the kustomization that lists it.
  const owner = route.findLast(({ kind }) => kind === 'base')?.inner ?? context.layer;
  const removals = allSteps(owner).flatMap((step) =>
    step.changes.flatMap(({ before, after }) => (before && !after ? { step, resource: before } : [])),
  );
  const found = removals.findLast(({ resource }) =>
    statesOf(resource).some(({ id }) => partsThatDiffer(lookup, id).length === 0),
  );
  if (!found) return undefined;
  const { step, resource } = found;
  const listing = failure.step && listingAt(workspace, failure.step.span);
  const deletesAgain = field(lookup.parts.kind, '$patch') !== undefined;
  const { kind, name, namespace } = lookup.id;
  return {
    story: [...identitiesOf(resource), told(step.span, `${stepAt(step)} deletes it`)],
    culprit: mark(step, 'deletes it first'),
    instead: {
      details: [
        `The ${kindAndName(resource.id)} is already deleted when this ${lookup.by} runs.`,
        ...(lookup.by === 'patch'
          ? ['A patch without a `target` fails if its resource is missing. With a `target`, it then does nothing.']
          : []),
      ],
      help: deletesAgain
        ? 'Delete it only once, or give this patch a `target`.'
        : 'Keep the resource, or remove the entry that needs it.',
    },
    proposals: [
      lookup.by === 'patch' &&
        listing?.node.kind === 'mapping' && {
          title: 'Give the patch a `target`, so that it does nothing where the resource is gone',
          edits: setField(listing.node, 'target', { kind, name, namespace: namespace || undefined }),
        },
      listing && { title: `Remove this ${lookup.by}`, edits: removeNodes(listing.node), dropsInput: true },
    ],
  };
}

/** A resource with this name is there, and a step has moved it to another namespace. */
function renamed(lookup: Lookup, { failure }: FailureContext): History | undefined {
  const miss = nearMisses(lookup, failure.resources).find(
    ({ parts }) => !parts.includes('name') && !parts.includes('kind'),
  );
  return miss && { story: identitiesOf(miss.resource).length > 1 ? identitiesOf(miss.resource) : [] };
}

function outOfSight(lookup: Lookup, context: FailureContext): History | undefined {
  const { workspace, route, failure, dir } = context;
  const definitionIn = (folder: string) => definitionsFrom(workspace, folder).find(({ id }) => isNamedBy(lookup, id));
  const definition = definitionIn(workspace.dir);
  if (!definition) return undefined;
  const entry = route.findLast(({ layer }) => definitionIn(layer));
  const isOutside = entry && !definitionIn(dir);
  if (!isOutside) return { story: [] };
  const listing = failure.step && listingAt(workspace, failure.step.span);
  const why =
    entry.kind === 'base'
      ? 'as a base, which is built alone and sees nothing beside it'
      : 'as a component, which sees only what is loaded before it';
  const kustomization = kustomizationIn(workspace, dir);
  const hasOwnResources = ['resources', 'bases'].some((key) => settingOf(kustomization, key));
  return {
    story: [defines(definition), told(entry.span, `${fileAndLine(entry.span)} lists ${quoted(entry.subject)} ${why}`)],
    culprit: mark(entry, entry.kind === 'base' ? 'built alone' : 'applied here'),
    proposals: [
      !hasOwnResources && makeComponent(context),
      listing && moveListing(workspace, listing, entry.layer),
      hasOwnResources && makeComponent(context),
    ],
  };
}

function notListed(lookup: Lookup, { workspace, dir }: FailureContext): History | undefined {
  const having = unlistedIn(workspace).filter(({ definitions }) => definitions.some(({ id }) => isNamedBy(lookup, id)));
  // The folder that defines it comes before the overlays of that folder.
  const parts = sortedBy(having, ({ path, owner, definitions }) =>
    owner || definitions.some((each) => each.dir === path && isNamedBy(lookup, each.id)) ? 0 : 1,
  );
  const [first] = parts;
  const definition = first?.definitions.find(({ id }) => isNamedBy(lookup, id));
  if (!first || !definition) return undefined;
  const kustomization = kustomizationIn(workspace, first.owner ?? dir);
  const list = settingOf(kustomization, first.key)?.key ?? kustomization;
  return {
    story: [
      defines(definition),
      told(list?.span, `the kustomization at ${fileAndLine(list?.span)} does not list ${folderName(first.path)}`),
    ],
    culprit: mark(list, `does not list ${folderName(first.path)}`),
    proposals: parts.slice(0, 2).map((part) => listIn(workspace, part.owner ?? dir, [part])),
  };
}

/** The namespace may be set by a later step, so it does not count. */
function isNamedBy(lookup: Lookup, id: ResourceId): boolean {
  return partsThatDiffer(lookup, id).every((part) => part === 'namespace');
}

function defines({ id, name }: Definition) {
  return told(name?.span, `${fileAndLine(name?.span)} defines the ${kindAndName(id)}`);
}
