import {
  apiVersionOf,
  selectsGvk,
  specForAll,
  valueOf,
  type FieldSpec,
  type ReleaseFlags,
  type Resource,
  type ResourceId,
  type ResourceTest,
  type StepFields,
} from '../../../model/index.ts';
import { field, mapItems, scalar, textOf, type Mapping, type Node, type Scalar } from '../../../yaml/index.ts';
import { fail, within } from '../../errors/abort.ts';
import { HELM_GENERATED, withPreviousId } from '../../resource/build-annotations.ts';
import type { LayerContext } from '../../resource/build-context.ts';
import { editField, editFields, type FieldEdit } from '../../resource/field-paths/edit-fields.ts';
import { fieldTestOf } from '../../resource/field-paths/field-test.ts';
import { lookUp, updateAt } from '../../resource/field-paths/lookup.ts';
import { effectiveId } from '../../resource/identities.ts';
import { selectBy, type TestContext } from '../../resource/select/selector.ts';
import { expectKind, setScalar } from '../../resource/set-field.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';
import type { Action, ResourceEdit } from '../action.ts';

/** For each mode, the field and value that mark a role binding's subjects that move. */
const SUBJECT_MODES = {
  defaultOnly: ['name', 'default'],
  allServiceAccounts: ['kind', 'ServiceAccount'],
  none: undefined,
} as const;

type SubjectMode = keyof typeof SUBJECT_MODES;

interface Options {
  readonly unsetOnly: boolean;
  readonly subjects: SubjectMode;
}

const DEFAULTS: Options = { unsetOnly: false, subjects: 'defaultOnly' };
const OWN_NAMESPACE = specForAll('metadata/namespace');

export function subjectModeOf({ value, span }: Scalar): SubjectMode {
  if (value === '') return DEFAULTS.subjects;
  return Object.hasOwn(SUBJECT_MODES, value)
    ? (value as SubjectMode)
    : fail({ code: 'subject-mode-unknown', span, mode: value });
}

export function namespaceAction(
  { build }: LayerContext,
  namespace: Scalar,
  specs: readonly FieldSpec[],
  options = DEFAULTS,
): Action {
  const apply: ResourceEdit['apply'] = (resource, recorder) => {
    const { node, buildAnnotations } = withPreviousId(resource, effectiveId(build.schemas, resource.id));
    return {
      buildAnnotations,
      node: setNamespace(build, recorder, { node, id: resource.id }, namespace.value, specs, options),
    };
  };
  return {
    kind: 'namespace',
    node: namespace,
    subject: namespace.value,
    fields: namespaceFields(build, specs, options),
    run(resources, step) {
      if (namespace.value === '') return;
      for (const slot of selectBy(build, step, namespaceTest(build.flags), resources.slots())) {
        resources.edit(slot, step, apply);
        // kustomize checks after each resource, so it can collide with one that has not moved yet.
        const matches = resources.withPresentId(slot.resource.id).map(({ resource }) => resource);
        if (matches.length > 1)
          fail({ code: 'namespace-collision', span: step.span, namespace: namespace.value, resources: matches });
      }
    },
  };
}

/** A cluster-scoped resource passes too, since a field spec can lead to a namespace inside it. */
function namespaceTest(flags: ReleaseFlags): ResourceTest {
  return ({ node }) => {
    const isFromHelm = textOf(field(node, 'metadata', 'annotations', HELM_GENERATED)) === 'true';
    return isFromHelm && flags['helm-generated-annotation'] ? { because: 'made-by-helm' } : undefined;
  };
}

function namespaceFields({ flags, schemas }: TestContext, specs: readonly FieldSpec[], options: Options): StepFields {
  const test = fieldTestOf({
    flags,
    creates: 'scalar',
    walk: (node, edit, { id }) => editNamespaces(schemas, { node, id }, specs, options, edit),
    outside({ id }, path) {
      if (path.join('/') === OWN_NAMESPACE.path) return { because: 'cluster-scoped' };
      if (isBinding(id.kind) && path[0] === 'subjects' && path[2] === 'namespace')
        return { because: 'other-subject', wanted: SUBJECT_MODES[options.subjects] };
      const own = specs.filter((spec) => selectsGvk(spec, id) && !isLeftOut(spec, id, flags));
      return { because: 'outside-field-specs', specs: schemas.isClusterScoped(id) ? own : [OWN_NAMESPACE, ...own] };
    },
    testValue: (old) => (staysAsItIs(old, options) ? { because: 'already-set' } : undefined),
  });
  return { specs, test };
}

function staysAsItIs(namespace: Node, { unsetOnly }: Options): boolean {
  return unsetOnly && valueOf(namespace) !== '';
}

export function setNamespace(
  { flags, schemas }: TestContext,
  recorder: WriteRecorder,
  resource: Pick<Resource, 'node' | 'id'>,
  namespace: string,
  specs: readonly FieldSpec[] = [],
  options = DEFAULTS,
): Mapping {
  const cause = { span: recorder.step.span };
  const change = (old: Node): Node =>
    staysAsItIs(old, options) ? old : setScalar(recorder, old, scalar(namespace, '!!str'), cause);
  const edit = { recorder, flags, creates: { kind: 'scalar', cause }, change } as const;
  return editNamespaces(schemas, resource, specs, options, edit);
}

function editNamespaces(
  schemas: TestContext['schemas'],
  { node, id }: Pick<Resource, 'node' | 'id'>,
  specs: readonly FieldSpec[],
  options: Options,
  edit: FieldEdit,
): Mapping {
  let edited = schemas.isClusterScoped(id) ? node : editField(node, OWN_NAMESPACE, edit);
  if (isBinding(id.kind)) edited = moveSubjects(edited, options.subjects, edit);
  const others = specs.filter((spec) => !isLeftOut(spec, id, edit.flags));
  return within({ in: 'namespace-specs' }, () => editFields(edited, id, others, edit));
}

function moveSubjects(binding: Mapping, mode: SubjectMode, { recorder, change }: FieldEdit): Mapping {
  const mark = SUBJECT_MODES[mode];
  if (!mark) return binding;
  const [name, wanted] = mark;
  const move = (subject: Node): Node => {
    const isMarked = within({ in: 'subject-field', name }, () => {
      const value = lookUp(subject, [name]);
      return value && expectKind(value, 'scalar')?.value === wanted;
    });
    return isMarked
      ? updateAt(subject, ['namespace'], { kind: 'scalar', recorder, cause: { span: recorder.step.span } }, change)
      : subject;
  };
  const moveAll = (subjects: Node): Node => {
    const list = expectKind(subjects, 'sequence');
    return list ? mapItems(list, move) : subjects;
  };
  return within({ in: 'subjects' }, () => updateAt(binding, ['subjects'], undefined, moveAll) as Mapping);
}

/** Specs for fields that have rules of their own. */
function isLeftOut({ kind, path }: FieldSpec, id: ResourceId, flags: ReleaseFlags): boolean {
  if (path === OWN_NAMESPACE.path) return true;
  if (path === 'metadata/name') return flags['namespace-renames-core-only'] && apiVersionOf(id) !== 'v1';
  const isSubjects = path === 'subjects/namespace' || (path === 'subjects' && !flags['namespace-specs-scalar']);
  return isSubjects && isBinding(id.kind) && isBinding(kind);
}

function isBinding(kind: string): boolean {
  return kind === 'RoleBinding' || kind === 'ClusterRoleBinding';
}
