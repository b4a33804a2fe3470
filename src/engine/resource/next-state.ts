import { idAfterEdit, type AnnotatedDocument, type Resource } from '../../model/index.ts';
import { rethrow } from '../errors/abort.ts';
import { refuseSharedAnnotations, shareChanges } from './shared-aliases.ts';
import type { WriteRecorder } from './write-recorder.ts';

/** Gives undefined to remove the resource. */
export type ResourceChange = (resource: Resource, recorder: WriteRecorder) => AnnotatedDocument | undefined;

export type Amendment = Partial<Pick<Resource, 'node' | 'buildAnnotations' | 'id' | 'varNames' | 'aliases'>>;

/** The resource after a change. Only a change that writes or removes something adds a state to its history. */
export function nextState(resource: Resource, recorder: WriteRecorder, change: ResourceChange): Resource | undefined {
  let changed: AnnotatedDocument | undefined;
  try {
    changed = change(resource, recorder);
  } catch (thrown) {
    rethrow(thrown, { in: 'resource', resource });
  }
  if (!changed) return undefined;
  const { buildAnnotations } = changed;
  let node = recorder.carryLinkedWrites(changed.node);
  if (node === resource.node && buildAnnotations === resource.buildAnnotations) return resource;
  if (resource.aliases && buildAnnotations !== resource.buildAnnotations)
    refuseSharedAnnotations(resource.aliases, resource.node);
  const aliases = recorder.hasCopiedDocument ? undefined : resource.aliases;
  if (aliases) node = shareChanges(recorder, aliases, resource.node, node);
  const id = idAfterEdit(resource, node);
  if (node === resource.node || !recorder.wasUsed) return amended(resource, { node, id, buildAnnotations, aliases });
  const { step } = recorder;
  const continues = resource.step === step;
  const removals = continues ? [...resource.removals, ...recorder.removals] : recorder.removals;
  const earlier = continues ? resource.earlier : resource;
  return { node, buildAnnotations, id, varNames: resource.varNames, aliases, step, removals, earlier };
}

export function amended(before: Resource, fields: Amendment): Resource {
  const {
    node = before.node,
    id = before.id,
    buildAnnotations = before.buildAnnotations,
    varNames = before.varNames,
  } = fields;
  const { step, removals, earlier } = before;
  const { aliases } = 'aliases' in fields ? fields : before;
  return { node, buildAnnotations, id, varNames, aliases, step, removals, earlier };
}
