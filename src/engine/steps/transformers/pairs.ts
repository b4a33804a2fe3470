import {
  byGvk,
  selectsGvk,
  type FieldSpec,
  type ReleaseFlags,
  type ResourceTest,
  type TextPairs,
} from '../../../model/index.ts';
import { scalar, type Mapping, type Node } from '../../../yaml/index.ts';
import { INTERNAL, withBuildAnnotationsShown } from '../../resource/build-annotations.ts';
import type { LayerContext, StepPlan } from '../../resource/build-context.ts';
import { editFields } from '../../resource/field-paths/edit-fields.ts';
import { fieldTestOf, specsReach } from '../../resource/field-paths/field-test.ts';
import { setField } from '../../resource/set-field.ts';
import { editEach, type Action, type ResourceEdit } from '../action.ts';

/** Adds labels or annotations to each mapping that the specs lead to. */
export function pairsAction(
  { build }: LayerContext,
  plan: StepPlan,
  pairs: TextPairs,
  specs: readonly FieldSpec[],
): Action {
  const { flags } = build;
  const keys = [...pairs.keys()];
  const reachesBuildAnnotations = keys.some((key) => key.startsWith(INTERNAL));
  const { specsFor, test, fields } = chooseByKind(flags, specs);
  const apply: ResourceEdit['apply'] = (resource, recorder) => {
    const own = specsFor(resource.id);
    const addAll = (document: Mapping): Mapping => {
      let edited = document;
      for (const [key, { value }] of pairs) {
        const span = value.span ?? recorder.step.span;
        const cause = { span, link: own.length > 1 ? Symbol(key) : undefined };
        const change = (holder: Node): Node => setField(recorder, holder, key, scalar(value.value, '!!str'), cause);
        edited = editFields(edited, resource.id, own, {
          recorder,
          flags,
          creates: { kind: 'mapping', cause: { span } },
          change,
        });
      }
      return edited;
    };
    return reachesBuildAnnotations
      ? withBuildAnnotationsShown(resource, addAll)
      : { buildAnnotations: resource.buildAnnotations, node: addAll(resource.node) };
  };
  return {
    ...plan,
    subject: keys.join(', '),
    fields,
    run: (resources, step) => void editEach(build, resources, step, { test, apply }),
  };
}

function chooseByKind(flags: ReleaseFlags, specs: readonly FieldSpec[]) {
  const specsFor = byGvk((gvk) => specs.filter((spec) => selectsGvk(spec, gvk)));
  const test: ResourceTest = ({ id }) => (specsFor(id).length > 0 ? undefined : { because: 'no-field-spec' });
  const fieldTest = fieldTestOf({ ...specsReach(flags, ({ id }) => specsFor(id)), creates: 'mapping' });
  return { specsFor, test, fields: { specs, test: fieldTest } };
}
