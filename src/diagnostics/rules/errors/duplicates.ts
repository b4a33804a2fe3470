// Two resources with one identity.
import {
  allSteps,
  definitionOf,
  fileAndLine,
  inNamespace,
  kindAndName,
  kustomizationIn,
} from '../../../analysis/index.ts';
import { folderName, listed, quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import { baseName } from '../../../go/index.ts';
import type { Layer, Resource, Step } from '../../../model/index.ts';
import { appendItems, removeNodes, setField, settingOf, textOf } from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { detachResource } from '../../fixes/restructure.ts';
import type { CauseOf, ErrorFinding, Explainers, FailureContext } from './failure-context.ts';
import { isListedAsPatch } from './listings.ts';
import { lastRename } from './resource-lookup.ts';

export const DUPLICATES = {
  'duplicate-resource': (cause, context) => {
    const [first, second] = [cause.first, cause.second].map((resource) => definitionOf(resource).span);
    const isOneText = first?.source.file === second?.source.file && first?.start === second?.start;
    return isOneText ? loadedTwice(cause, context) : definedTwice(cause, context);
  },
  'namespace-collision': namespaceCollision,
} satisfies Partial<Explainers>;

function loadedTwice(
  { first, second }: CauseOf<'duplicate-resource'>,
  { failure, workspace }: FailureContext,
): ErrorFinding {
  const origin = firstState(second).step;
  const file = definitionOf(second).span?.source.file;
  const loadsIt = (step: Step): boolean =>
    step.changes.some(({ before, after }) => !before && after && definitionOf(after).span?.source.file === file) ||
    step === origin;
  const routes = routesIn(failure.layer).filter((step) => [step, ...allSteps(step.inner)].some(loadsIt));
  const last = routes.at(-1);
  const isRepeat = routes.length > 1 && routes.slice(0, -1).some((step) => step.subject === last?.subject);
  const isDirect = (step: Step): boolean => step.kind === 'file' || step.inner?.dir === origin.layer;
  const direct = routes.findLast(isDirect);
  const variant = routes.findLast((step) => step.kind === 'base' && !isDirect(step))?.inner;
  const hasNamespaces = routes.some((step) => settingOf(step.inner?.node, 'namespace'));
  return {
    code: 'duplicate-resource',
    title: `The ${kindAndName(second.id)} is loaded twice`,
    details: [
      `It is defined once, at ${fileAndLine(definitionOf(first).span)}, but ${routes.length > 1 ? `both ${listed(routes.map(({ subject }) => quoted(subject)))}` : 'two entries'} bring it in, and kustomize does not join the copies.`,
      hasNamespaces &&
        second.id.namespace === '' &&
        `\`namespace\` does not make the copies different, because a ${quoted(second.id.kind)} has no namespace.`,
    ],
    help: 'Load the shared resources only once, in the top kustomization. Or give each folder that loads them its own `namePrefix`.',
    marks: [
      ...routes.toReversed().map((step, index) => mark(step, index === 0 ? 'brings it in again' : 'brings it in')),
      mark(definitionOf(second), 'defined here'),
    ],
    proposals: [
      // A component gets the resources of its parent, so there one entry is enough to load them again.
      direct &&
        (routes.length > 1 || !!failure.layer?.isComponent) && {
          title: `Remove the ${isRepeat ? 'repeated ' : ''}entry ${quoted(direct.subject)}`,
          edits: removeNodes(direct.node),
        },
      variant && !isRepeat && addPrefix(variant, workspace),
    ],
  };
}

function routesIn(layer: Layer | undefined): Step[] {
  return layer?.steps.filter(({ kind }) => kind === 'file' || kind === 'base' || kind === 'component') ?? [];
}

function addPrefix({ dir }: Layer, workspace: FailureContext['workspace']): Proposal {
  const kustomization = kustomizationIn(workspace, dir);
  const prefix = `${baseName(dir)}-${textOf(settingOf(kustomization, 'namePrefix')?.value)}`;
  return {
    title: `Give ${folderName(dir)} ${quoted(`namePrefix: ${prefix}`)}, which renames all its resources`,
    edits: setField(kustomization, 'namePrefix', prefix),
  };
}

function definedTwice({ first, second }: CauseOf<'duplicate-resource'>, context: FailureContext): ErrorFinding {
  const renames = [first, second].map(lastRename);
  const patchEntry = [second, first]
    .map((resource) => firstState(resource).step)
    .find((step) => isPatchToo(step, context));
  return {
    code: 'duplicate-resource',
    title: `The ${kindAndName(second.id)} is defined twice`,
    details: [
      `The definitions at ${listed([first, second].map((resource) => fileAndLine(definitionOf(resource).span)))} ${renames.some(Boolean) ? 'end up with' : 'have'} the same kind, name and namespace. A later resource never overrides an earlier one. To change a resource, use a patch.`,
    ],
    help: 'Remove or rename one, or list the second under `patches`.',
    marks: [
      ...(patchEntry ? [mark(patchEntry, 'is a patch too')] : []),
      mark(definitionOf(second), 'defined again'),
      mark(definitionOf(first), 'first defined here'),
      ...renames.map((step) => mark(step, 'renamed here')),
    ],
    proposals: patchEntry
      ? [{ title: `List ${quoted(patchEntry.subject)} only as a patch`, edits: removeNodes(patchEntry.node) }]
      : [asPatch(second, context), firstState(second).step.layer !== context.dir && asPatch(first, context)],
  };
}

function isPatchToo({ kind, layer, subject }: Step, { workspace }: FailureContext): boolean {
  return (
    kind === 'file' && isListedAsPatch(kustomizationIn(workspace, layer), subject, ['patches', 'patchesStrategicMerge'])
  );
}

/** Only a file of the kustomization that loads both can patch the other. */
function asPatch(resource: Resource, { workspace, dir, failure }: FailureContext): Proposal | undefined {
  const detached = firstState(resource).step.layer === dir ? detachResource(workspace, resource) : undefined;
  return (
    detached && {
      title: `Turn the one at ${fileAndLine(definitionOf(resource).span)} into a patch of the other`,
      edits: [...detached.edits, ...appendItems(failure.layer?.node, 'patches', [{ path: detached.path }])],
    }
  );
}

function namespaceCollision(
  { namespace, resources, span }: CauseOf<'namespace-collision'>,
  { failure }: FailureContext,
): ErrorFinding {
  const kind = resources[0]?.id.kind ?? '';
  const before = resources.map((resource) =>
    resource.step === failure.step ? (resource.earlier ?? resource) : resource,
  );
  const isNamespace = kind === 'Namespace';
  return {
    code: 'namespace-collision',
    title: `${quoted(`namespace: ${namespace}`)} turns two resources into the same ${kindAndName({ kind, name: resources[0]?.id.name ?? '' })}`,
    details: [
      isNamespace
        ? `The field also renames every Namespace object, here ${listed(before.map(({ id }) => quoted(id.name)))}.`
        : 'The field moves every resource, even one that already has a namespace. These two differed only in their namespace.',
    ],
    help: 'Set `namespace` in a subfolder that holds only one of them, or give them different names.',
    marks: [
      mark({ span }, 'applies to everything'),
      ...before.map((resource) =>
        mark(definitionOf(resource), isNamespace ? 'is renamed' : `was ${inNamespace(resource.id.namespace)}`),
      ),
    ],
    proposals: [
      {
        title: 'Remove `namespace`, so that each keeps its own',
        edits: removeNodes(settingOf(failure.layer?.node, 'namespace')?.value),
      },
    ],
  };
}
