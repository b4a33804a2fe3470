import {
  idAfterEdit,
  selectsGvk,
  type AnnotatedDocument,
  type FieldSpec,
  type Gvk,
  type ReleaseFlags,
  type Resource,
  type ResourceTest,
  type StepFields,
} from '../../../model/index.ts';
import { scalar, textOf, type Node, type Scalar } from '../../../yaml/index.ts';
import { withAffix, withPreviousId } from '../../resource/build-annotations.ts';
import type { LayerContext } from '../../resource/build-context.ts';
import { editFields } from '../../resource/field-paths/edit-fields.ts';
import { fieldTestOf, specsReach } from '../../resource/field-paths/field-test.ts';
import { effectiveId } from '../../resource/identities.ts';
import { originalId } from '../../resource/resource.ts';
import { setScalar } from '../../resource/set-field.ts';
import { editEach, type Action, type ResourceEdit } from '../action.ts';

/** Kinds whose names have a meaning of their own. */
const NEVER_RENAMED: readonly Gvk[] = [
  { group: '', version: '', kind: 'CustomResourceDefinition' },
  { group: 'apiregistration.k8s.io', version: '', kind: 'APIService' },
  { group: '', version: '', kind: 'Namespace' },
];

export function affixAction(
  { build }: LayerContext,
  kind: 'namePrefix' | 'nameSuffix',
  affix: Scalar,
  specs: readonly FieldSpec[],
): Action {
  const isPrefix = kind === 'namePrefix';
  const affixed = (old: Node): Scalar => scalar(isPrefix ? affix.value + textOf(old) : textOf(old) + affix.value);
  const apply: ResourceEdit['apply'] = (resource, recorder) => {
    const cause = { span: recorder.step.span };
    const change = (old: Node): Node => setScalar(recorder, old, affixed(old), cause);
    const edit = { recorder, flags: build.flags, creates: { kind: 'scalar', cause }, change } as const;
    let edited: AnnotatedDocument = resource;
    for (const spec of specsFor(resource, specs)) {
      if (spec.path === 'metadata/name' && affix.value !== '') {
        const id = effectiveId(build.schemas, idAfterEdit(resource, edited.node));
        edited = withPreviousId(withAffix(edited, isPrefix ? 'prefixes' : 'suffixes', affix.value), id);
      }
      edited = { buildAnnotations: edited.buildAnnotations, node: editFields(edited.node, resource.id, [spec], edit) };
    }
    return edited;
  };
  return {
    kind,
    node: affix,
    subject: affix.value,
    fields: affixFields(build.flags, specs),
    run: (resources, step) => void editEach(build, resources, step, { test: affixTest(specs), apply }),
  };
}

function affixTest(specs: readonly FieldSpec[]): ResourceTest {
  return (resource) => {
    const original = originalId(resource);
    if (NEVER_RENAMED.some((gvk) => selectsGvk(gvk, original))) return { because: 'kind-exempt' };
    return specsFor(resource, specs).length > 0 ? undefined : { because: 'no-field-spec' };
  };
}

function affixFields(flags: ReleaseFlags, specs: readonly FieldSpec[]): StepFields {
  const reach = specsReach(flags, (resource) => specsFor(resource, specs));
  return { specs, test: fieldTestOf({ ...reach, creates: 'scalar' }) };
}

/** The kind that counts is the one that the resource had at first. */
function specsFor(resource: Resource, specs: readonly FieldSpec[]): FieldSpec[] {
  const original = originalId(resource);
  return specs.filter((spec) => selectsGvk(spec, original));
}
