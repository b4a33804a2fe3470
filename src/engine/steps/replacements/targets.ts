import {
  namespaceOrDefault,
  type ReleaseFlags,
  type Resource,
  type ResourceId,
  type ResourceTest,
  type Selector,
  type SelectorClause,
  type Step,
  type StepFields,
  type TargetSelector,
} from '../../../model/index.ts';
import { isNull, scalar, type Node, type Scalar } from '../../../yaml/index.ts';
import { attempt, crash, fail, within } from '../../errors/abort.ts';
import type { BuildContext } from '../../resource/build-context.ts';
import { fieldTestOf, type FieldWalk } from '../../resource/field-paths/field-test.ts';
import { updateMatches } from '../../resource/field-paths/match-path.ts';
import { splitDottedPath } from '../../resource/field-paths/split-path.ts';
import type { ResourceSet, Slot } from '../../resource/resource-set.ts';
import { byMetadata, byName } from '../../resource/select/candidates.ts';
import { meetsLabelClause, patternsOf, selectBy } from '../../resource/select/selector.ts';
import { DEFAULT_FIELD_PATH, writtenIds } from './source.ts';

const ID_CLAUSES = ['kind', 'group', 'version', 'name', 'namespace'] as const;

/** The resources that one of a replacement's `targets` selects and does not reject. */
export function selectTargets(build: BuildContext, resources: ResourceSet, target: TargetSelector, step: Step): Slot[] {
  const { select, reject } = target;
  const blank = [target, ...reject].find(({ node }) => isNull(node));
  if (blank) crash('an item of `targets` or `reject` is empty', blank.node.span);
  if (!select) fail({ code: 'replacement-select-missing', span: target.node.span });
  const selectors = [select, ...reject];
  if (build.flags['replacement-regex-select']) within({ in: 'target-selector' }, () => selectors.forEach(patternsOf));
  // kustomize reads label selectors before it looks at names, so a bad one fails even if no name matches.
  const candidates =
    (selectors.some(hasMetadataSelector) ? byMetadata(resources, select) : byName(resources, select)) ??
    resources.slots();
  const test = replacementTargetTest(build.flags, select, reject);
  const selected = selectBy(build, step, test, candidates);
  if (selected.length === 0)
    step.events.push({
      kind: 'nothing-selected',
      selector: select,
      test,
      present: resources.resources(),
      node: target.node,
    });
  return selected;
}

export function fieldPathsOf({ fieldPaths, node }: TargetSelector): readonly Scalar[] {
  return fieldPaths.length > 0 ? fieldPaths : [scalar(DEFAULT_FIELD_PATH, '', 'plain', node.span)];
}

export function targetFields(flags: ReleaseFlags, targets: readonly TargetSelector[]): StepFields {
  const pathsFor = (resource: Resource): Scalar[] =>
    targets
      .filter(({ select, reject }) => select && !replacementTargetTest(flags, select, reject)(resource))
      .flatMap(fieldPathsOf);
  const walk: FieldWalk = (document, { change }, resource) =>
    pathsFor(resource).reduce<Node>((node, { value }) => {
      const options = { creation: undefined, enterText: undefined };
      const walked = attempt(() => updateMatches(node, splitDottedPath(value, flags), options, change));
      return walked.ok ? walked.value.node : node;
    }, document);
  const outside = (resource: Resource) => ({ because: 'outside-field-paths', paths: pathsFor(resource) }) as const;
  return { specs: [], test: fieldTestOf({ flags, walk, outside }) };
}

/** A `reject` entry's identity and its label selectors each reject on their own. */
export function replacementTargetTest(
  flags: ReleaseFlags,
  select: Selector,
  reject: readonly Selector[],
): ResourceTest {
  const withLabels = reject.filter(hasMetadataSelector);
  const byId = reject.filter((selector) => ID_CLAUSES.some((clause) => selector[clause].value !== ''));
  const rejectorOf = (id: ResourceId) => byId.find((selector) => !failedIdClause(flags, selector, id));
  return (resource, warn) => {
    // kustomize reads both, even if the first fails.
    const failedLabelClause = (selector: Selector) =>
      (['annotationSelector', 'labelSelector'] as const).filter(
        (clause) => !meetsLabelClause(flags, selector, clause, resource, warn),
      )[0];
    const clause = failedLabelClause(select);
    if (clause) return { because: 'selector', selector: select, clause };
    const byLabels = withLabels.find((selector) => !failedLabelClause(selector));
    if (byLabels) return { because: 'rejected', selector: byLabels };

    const ids = writtenIds(resource);
    const selected = ids.filter((id) => !failedIdClause(flags, select, id));
    if (selected.length === 0)
      return { because: 'selector', selector: select, clause: failedIdClause(flags, select, resource.id)! };
    const rejectors = (flags['reject-any-name'] ? ids : selected).map(rejectorOf);
    const isRejected = flags['reject-any-name'] ? rejectors.some(Boolean) : rejectors.every(Boolean);
    return isRejected ? { because: 'rejected', selector: rejectors.find(Boolean)! } : undefined;
  };
}

function failedIdClause(flags: ReleaseFlags, selector: Selector, id: ResourceId): SelectorClause | undefined {
  const namespace = flags['replacement-literal-namespace'] ? id.namespace : namespaceOrDefault(id);
  return ID_CLAUSES.find((clause) => {
    const text = clause === 'namespace' ? namespace : id[clause];
    if (flags['replacement-regex-select']) return !patternsOf(selector)[clause].test(text);
    return selector[clause].value !== '' && selector[clause].value !== text;
  });
}

function hasMetadataSelector({ annotationSelector, labelSelector }: Selector): boolean {
  return annotationSelector.value !== '' || labelSelector.value !== '';
}
