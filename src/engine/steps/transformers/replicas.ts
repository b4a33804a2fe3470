import {
  selectsGvk,
  type FieldSpec,
  type ReleaseFlags,
  type Replica,
  type Resource,
  type ResourceId,
  type ResourceTest,
  type StepFields,
} from '../../../model/index.ts';
import { scalar, type Node } from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import type { LayerContext } from '../../resource/build-context.ts';
import { editFields } from '../../resource/field-paths/edit-fields.ts';
import { fieldTestOf, specsReach } from '../../resource/field-paths/field-test.ts';
import { effectiveIdsOf } from '../../resource/identities.ts';
import { Schemas } from '../../resource/schema/schemas.ts';
import { setScalar } from '../../resource/set-field.ts';
import { editEach, type Action, type ResourceEdit } from '../action.ts';

export function replicasAction({ build }: LayerContext, replica: Replica, specs: readonly FieldSpec[]): Action {
  const { flags, schemas } = build;
  const name = replica.name.value;
  const apply: ResourceEdit['apply'] = (resource, recorder) => {
    const cause = { span: replica.count.span ?? recorder.step.span };
    const change = (old: Node): Node => setScalar(recorder, old, scalar(replica.count.value, '!!int'), cause);
    const own = specsFor(idsNamed(schemas, resource, name), specs);
    const node = editFields(resource.node, resource.id, own, {
      recorder,
      flags,
      creates: { kind: 'scalar', cause },
      change,
    });
    return { buildAnnotations: resource.buildAnnotations, node };
  };
  return {
    kind: 'replicas',
    node: replica.node,
    subject: name,
    fields: replicasFields(flags, schemas, name, specs),
    run(resources, step) {
      const targets = editEach(
        build,
        resources,
        step,
        { test: replicasTest(schemas, name, specs), apply },
        resources.named(name),
      );
      if (targets.length === 0) fail({ code: 'replicas-target-missing', span: replica.name.span, name, specs });
    },
  };
}

export function replicasTest(schemas: Schemas, name: string, specs: readonly FieldSpec[]): ResourceTest {
  return (resource) => {
    const ids = idsNamed(schemas, resource, name);
    if (ids.length === 0) return { because: 'other-name', wanted: name };
    return specsFor(ids, specs).length > 0 ? undefined : { because: 'no-field-spec' };
  };
}

function replicasFields(flags: ReleaseFlags, schemas: Schemas, name: string, specs: readonly FieldSpec[]): StepFields {
  const reach = specsReach(flags, (resource) => specsFor(idsNamed(schemas, resource, name), specs));
  return { specs, test: fieldTestOf({ ...reach, creates: 'scalar' }) };
}

/** Any name that the resource has had counts. */
function idsNamed(schemas: Schemas, resource: Resource, name: string): ResourceId[] {
  return effectiveIdsOf(schemas, resource).filter((id) => id.name === name);
}

function specsFor(ids: readonly ResourceId[], specs: readonly FieldSpec[]): FieldSpec[] {
  return specs.filter((spec) => ids.some((id) => selectsGvk(spec, id)));
}
