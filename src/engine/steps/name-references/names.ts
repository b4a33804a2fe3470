// Makes references follow the resources that were renamed. It runs once, at the top, against every earlier name.
import {
  apiVersionOf,
  byGvk,
  NO_NAMESPACE,
  selectsGvk,
  valueOf,
  type AnnotatedDocument,
  type FieldSpec,
  type Gvk,
  type NameReference,
  type ReleaseFlags,
  type Resource,
  type ResourceTest,
  type Step,
  type WriteCause,
} from '../../../model/index.ts';
import { field, isNull, mapItems, scalar, textOf, type Node } from '../../../yaml/index.ts';
import { crash, fail, rethrow } from '../../errors/abort.ts';
import { editField } from '../../resource/field-paths/edit-fields.ts';
import { fieldTestOf, specsReach } from '../../resource/field-paths/field-test.ts';
import { originalId } from '../../resource/resource.ts';
import type { ResourceSet } from '../../resource/resource-set.ts';
import { setField, setScalar } from '../../resource/set-field.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';
import { hasBeen, haveSameAffixes, reachInto, Referrals, type Candidate, type Reach } from './referrals.ts';

interface Rule {
  readonly spec: FieldSpec;
  readonly target: Gvk;
}

interface Referrer {
  readonly resource: Resource;
  readonly reach: Reach;
  readonly recorder: WriteRecorder;
  readonly referrals: Referrals;
  readonly flags: ReleaseFlags;
}

type ReferenceRules = ReturnType<typeof referenceRules>;

/** Which fields of a resource are references. The kind that counts is the one that it had at first. */
export function referenceRules(flags: ReleaseFlags, references: readonly NameReference[]) {
  const all = references.flatMap((target) => target.referrers.map((spec): Rule => ({ spec, target })));
  const byKind = byGvk((gvk) => all.filter(({ spec }) => selectsGvk(spec, gvk)));
  const rulesFor = (resource: Resource): Rule[] => byKind(originalId(resource));
  const test: ResourceTest = (resource) => (rulesFor(resource).length > 0 ? undefined : { because: 'no-field-spec' });
  const reach = specsReach(flags, (resource) => rulesFor(resource).map(({ spec }) => spec));
  return { rulesFor, test, fields: { specs: all.map(({ spec }) => spec), test: fieldTestOf(reach) } };
}

export function followRenames(
  flags: ReleaseFlags,
  resources: ResourceSet,
  step: Step,
  { rulesFor, test }: ReferenceRules,
): void {
  const referrals = new Referrals(resources);
  step.tests.push(test);
  for (const slot of resources.slots()) {
    if (test(slot.resource)) continue;
    expectApiVersion(slot.resource);
    resources.edit(slot, step, followAll, (name) => referrals.inputsFor(name));
  }

  function followAll(resource: Resource, recorder: WriteRecorder): AnnotatedDocument {
    const referrer = { resource, reach: reachOf(resources, resource), recorder, referrals, flags };
    let { node } = resource;
    for (const rule of rulesFor(resource)) {
      try {
        node = editField(node, rule.spec, { recorder, flags, change: (old) => follow(referrer, rule, old) });
      } catch (thrown) {
        rethrow(thrown, { in: 'name-reference', path: rule.spec.path, id: resource.id });
      }
    }
    return { node, buildAnnotations: resource.buildAnnotations };
  }
}

/** kustomize reads the field in two ways here, which disagree on `null` and on `/v1`. */
function expectApiVersion({ id, node }: Resource): void {
  const apiVersion = field(node, 'apiVersion');
  const written = valueOf(apiVersion);
  if (written !== apiVersionOf(id)) fail({ code: 'api-version-malformed', span: apiVersion?.span, id, written });
}

/** A RoleBinding also sees into the namespaces of the ServiceAccounts it names. */
function reachOf(resources: ResourceSet, { id, node }: Resource): Reach {
  const own = resources.effectiveNamespace(id);
  if (own === NO_NAMESPACE) return undefined;
  const ofSubjects: string[] = [];
  const subjects = id.kind === 'RoleBinding' ? field(node, 'subjects') : undefined;
  for (const subject of subjects?.kind === 'sequence' ? subjects.items : []) {
    if (subject.kind !== 'mapping') crash('a subject is not a mapping', subject.span);
    const [kind, namespace] = [field(subject, 'kind'), field(subject, 'namespace')];
    if (!kind || !namespace) continue;
    if (!isText(kind)) crash("a subject's `kind` is not text", kind.span);
    if (textOf(kind) !== 'ServiceAccount') continue;
    if (!isText(namespace)) fail({ code: 'subject-namespace-blank', span: namespace.span, id });
    ofSubjects.push(textOf(namespace));
  }
  return reachInto(own, ofSubjects);
}

function isText(node: Node): boolean {
  return node.kind === 'scalar' && (node.tag === '!!str' || node.tag === '' || node.style !== 'plain');
}

/** A reference is a name, a mapping with a name and maybe a namespace, or a list of those. */
function follow(referrer: Referrer, rule: Rule, reference: Node): Node {
  if (reference.kind !== 'sequence') return followOne(referrer, rule, reference);
  return mapItems(reference, (item) =>
    item.kind === 'sequence'
      ? fail({ code: 'reference-nested-list', span: item.span, node: item })
      : followOne(referrer, rule, item),
  );
}

function followOne(referrer: Referrer, rule: Rule, reference: Node): Node {
  if (isNull(reference)) return reference;
  const { recorder } = referrer;
  const name = reference.kind === 'scalar' ? reference : field(reference, 'name');
  if (!name) return fail({ code: 'reference-without-name', span: reference.span, node: reference });
  recorder.read(textOf(name));
  const referral = findReferral(referrer, rule, reference, textOf(name));
  if (!referral) {
    recorder.step.events.push({
      kind: 'reference-unresolved',
      referrer: referrer.resource,
      node: reference,
      path: rule.spec.path,
      target: rule.target,
    });
    return reference;
  }
  const { id } = referral;
  const causeOf = (key: string): WriteCause => {
    const source = field(referral.node, 'metadata', key) ?? referral.node;
    return { span: source.write?.span ?? source.span ?? recorder.step.span, because: [source] };
  };
  if (id.name === textOf(name) && (reference === name || id.namespace === '')) return reference;
  if (reference === name) return setScalar(recorder, reference, scalar(id.name), causeOf('name'));
  const renamed = setField(recorder, reference, 'name', scalar(id.name), causeOf('name'));
  return id.namespace === ''
    ? renamed
    : setField(recorder, renamed, 'namespace', scalar(id.namespace), causeOf('namespace'));
}

function findReferral(referrer: Referrer, { spec, target }: Rule, reference: Node, name: string): Resource | undefined {
  const { resource, reach, referrals, flags } = referrer;
  const namespace = field(reference, 'namespace');
  const role = spec.path.endsWith('roleRef/name') ? roleOf(resource) : undefined;
  let found = referrals
    .find(name, target, reach, namespace && textOf(namespace))
    .filter((each) => !role || hasBeen(each, role))
    .filter(
      (each) =>
        !reach || [reach.own, NO_NAMESPACE].includes(each.namespace) || each.resource.id.kind === 'ServiceAccount',
    );
  const narrowed = (isEmptyEnough: boolean): Candidate[] =>
    found.filter((each) => haveSameAffixes(each.resource.buildAnnotations, resource.buildAnnotations, isEmptyEnough));
  if (found.length > 1 && flags['name-ref-empty-affix']) found = narrowed(true);
  if (found.length > 1) found = narrowed(false);
  const candidates = found.map((each) => each.resource);
  const [first] = candidates;
  const differs = ({ id }: Resource): boolean =>
    id.name !== first?.id.name || (reference.kind === 'mapping' && id.namespace !== first.id.namespace);
  if (candidates.some(differs))
    fail({ code: 'reference-ambiguous', span: reference.span, referrer: resource, node: reference, candidates });
  return first;
}

function roleOf({ node }: Resource): Gvk | undefined {
  const [group, kind] = [field(node, 'roleRef', 'apiGroup'), field(node, 'roleRef', 'kind')];
  return group && kind && { group: textOf(group), version: '', kind: textOf(kind) };
}
