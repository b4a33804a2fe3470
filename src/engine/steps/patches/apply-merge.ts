import { apiVersionOf, idOfNode, type Resource, type ResourceId, type Step } from '../../../model/index.ts';
import {
  field,
  isNull,
  mapping,
  revised,
  scalar,
  textOf,
  withoutKey,
  withValue,
  type Mapping,
  type Node,
} from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import {
  ALLOW_KIND_CHANGE,
  ALLOW_NAME_CHANGE,
  ENABLED,
  readBuildAnnotations,
  showBuildAnnotations,
  withPreviousId,
} from '../../resource/build-annotations.ts';
import type { BuildContext } from '../../resource/build-context.ts';
import { identityTest } from '../../resource/identities.ts';
import { readPairs, writePairs } from '../../resource/metadata.ts';
import { originalId } from '../../resource/resource.ts';
import type { ResourceSet, Slot } from '../../resource/resource-set.ts';
import { selectBy } from '../../resource/select/selector.ts';
import { inStyleOf, quotedIfAmbiguous } from '../../resource/set-field.ts';
import { WriteRecorder } from '../../resource/write-recorder.ts';
import { strategicMerge } from './merge.ts';

/** What a patch without a `target` says that it is for. */
export function identityOf(patch: Mapping): ResourceId {
  return originalId({ ...readBuildAnnotations(patch), id: idOfNode(patch) });
}

export function findTarget(build: BuildContext, resources: ResourceSet, step: Step, patch: Mapping): Slot {
  const id = identityOf(patch);
  const matches = selectBy(
    build,
    step,
    identityTest(build.schemas, id),
    resources.withAnyId(resources.effectiveId({ id })),
  );
  const facts = { span: (field(patch, 'metadata', 'name') ?? patch).span, id, patch };
  if (matches.length > 1)
    fail({ code: 'patch-target-ambiguous', ...facts, matches: matches.map(({ resource }) => resource) });
  return matches[0] ?? fail({ code: 'patch-target-missing', ...facts });
}

/**
 * How `patchesStrategicMerge` merges, and `patches` with a `target`. It rewrites the patch's labels and
 * annotations as text first, so a null among them sets the word "null" where it would otherwise delete the key.
 */
export function mergeIntoEach(
  build: BuildContext,
  resources: ResourceSet,
  step: Step,
  targets: readonly Slot[],
  patch: Mapping,
): void {
  const recorder = new WriteRecorder(step);
  const rewritten = (['labels', 'annotations'] as const).reduce(
    (document, name) => writePairs(recorder, document, name, readPairs(document, name, build.flags)),
    patch,
  );
  for (const slot of targets) {
    const given = field(patch, 'apiVersion');
    const apiVersion = scalar(apiVersionOf(slot.resource.id), '', 'plain', given?.span);
    if (given && textOf(given) !== apiVersion.value)
      step.events.push({ kind: 'header-ignored', target: slot.resource, key: 'apiVersion', given });
    mergeInto(build, resources, step, slot, withValue(rewritten, 'apiVersion', apiVersion));
  }
  resources.failOnClash();
}

export function mergeInto(build: BuildContext, resources: ResourceSet, step: Step, slot: Slot, patch: Mapping): void {
  const allows = (annotation: string): boolean =>
    textOf(field(patch, 'metadata', 'annotations', annotation)) === ENABLED;
  const allowed = { name: allows(ALLOW_NAME_CHANGE), kind: allows(ALLOW_KIND_CHANGE) };
  resources.edit(slot, step, (resource, recorder) => {
    const target = allowed.name || allowed.kind ? withPreviousId(resource, resources.effectiveId(resource)) : resource;
    const reachesBuildAnnotations = reachesAnnotations(patch);
    const merged = strategicMerge(
      build,
      recorder,
      reachesBuildAnnotations ? showBuildAnnotations(target) : target.node,
      patch,
    );
    const node = merged && withIdentityOf(resource, merged, allowed);
    if (node) noteIgnoredHeader(step, resource, patch, node);
    return (
      node &&
      (reachesBuildAnnotations ? readBuildAnnotations(node) : { node, buildAnnotations: target.buildAnnotations })
    );
  });
}

function noteIgnoredHeader(step: Step, target: Resource, patch: Mapping, result: Mapping): void {
  for (const key of ['kind', 'name', 'namespace'] as const) {
    const [given, kept] = [patch, result].map((node) =>
      key === 'kind' ? field(node, key) : field(node, 'metadata', key),
    );
    if (given && textOf(given) !== textOf(kept)) step.events.push({ kind: 'header-ignored', target, key, given });
  }
}

/** Whether the patch names them, or could replace what holds them. */
function reachesAnnotations(patch: Mapping): boolean {
  const metadata = field(patch, 'metadata');
  if (metadata?.kind !== 'mapping' || isNull(metadata)) return true;
  return Boolean(field(metadata, 'annotations') ?? field(metadata, '$patch') ?? field(patch, '$patch'));
}

/** A patch's header only finds its target: the resource's own header is put back, with the origins it had. */
function withIdentityOf({ node, id }: Resource, merged: Mapping, allowed: { name: boolean; kind: boolean }): Mapping {
  const restore = (holder: Mapping, from: Node | undefined, key: string, isFree: boolean): Mapping => {
    const [original, now] = [field(from, key), field(holder, key)];
    if (!original || (isFree && textOf(original) !== textOf(now))) return holder;
    if (isFree && now) return withValue(holder, key, revised(now, { span: original.span, write: original.write }));
    const untagged = revised(original, { tag: '' });
    return withValue(holder, key, now ? inStyleOf(now, untagged) : quotedIfAmbiguous(untagged));
  };
  const [oldMetadata, found] = [field(node, 'metadata'), field(merged, 'metadata')];
  const named = restore(found?.kind === 'mapping' ? found : mapping(), oldMetadata, 'name', allowed.name);
  const metadata =
    id.namespace === '' ? withoutKey(named, 'namespace') : restore(named, oldMetadata, 'namespace', false);
  return withValue(
    restore(restore(merged, node, 'apiVersion', true), node, 'kind', allowed.kind),
    'metadata',
    metadata,
  );
}
