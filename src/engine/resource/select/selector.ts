import { memoize } from '../../../base/index.ts';
import type {
  Gvk,
  ReleaseFlags,
  Resource,
  ResourceTest,
  Selector,
  SelectorClause,
  Step,
} from '../../../model/index.ts';
import type { Scalar } from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import { showBuildAnnotations } from '../build-annotations.ts';
import type { BuildContext } from '../build-context.ts';
import { effectiveIdsOf } from '../identities.ts';
import { readPairs, textsOf } from '../metadata.ts';
import { originalId } from '../resource.ts';
import type { ResourceSet, Slot } from '../resource-set.ts';
import { candidatesFor } from './candidates.ts';
import { labelSelectorOf } from './label-selector.ts';
import { wholePattern, type Matcher } from './patterns.ts';

/** What a test needs to know of its build. A step keeps its tests, so they must not hold on to the whole build. */
export type TestContext = Pick<BuildContext, 'flags' | 'schemas'>;

/** In the order in which kustomize checks them. */
const SELECTOR_CLAUSES = [
  'kind',
  'group',
  'version',
  'namespace',
  'name',
  'labelSelector',
  'annotationSelector',
] as const;

type Warn = Parameters<ResourceTest>[1];

/** The candidates that pass the test, which the step then keeps. */
export function selectBy(build: BuildContext, step: Step, test: ResourceTest, candidates: readonly Slot[]): Slot[] {
  step.tests.push(test);
  const warn = (line: string): void => void build.warnings.push(line);
  return candidates.filter(({ resource }) => test(resource, warn) === undefined);
}

/** The resources that a patch's `target` selects. */
export function select(build: BuildContext, resources: ResourceSet, selector: Selector, step: Step): Slot[] {
  const test = selectorTest(build, selector);
  const selected = selectBy(build, step, test, candidatesFor(resources, selector));
  if (selected.length === 0)
    step.events.push({ kind: 'nothing-selected', selector, test, present: resources.resources(), node: step.node });
  return selected;
}

export function selectorTest({ flags, schemas }: TestContext, selector: Selector): ResourceTest {
  // A bad pattern is an error even if there is nothing to match it with.
  patternsOf(selector);
  const context = { flags, schemas };
  return (resource, warn) => {
    const clause = SELECTOR_CLAUSES.find((each) => !meetsClause(context, selector, each, resource, warn));
    return clause && { because: 'selector', selector, clause };
  };
}

/** For one clause of a patch's `target`. The name and the namespace may be the first or the present ones. */
export function meetsClause(
  context: TestContext,
  selector: Selector,
  clause: SelectorClause,
  resource: Resource,
  warn?: Warn,
): boolean {
  if (clause === 'labelSelector' || clause === 'annotationSelector') {
    return meetsLabelClause(context.flags, selector, clause, resource, warn);
  }
  const pattern = patternsOf(selector)[clause];
  if (clause === 'name') return pattern.test(resource.id.name) || pattern.test(originalId(resource).name);
  if (clause !== 'namespace') return pattern.test(resource.id[clause]);
  const ids = effectiveIdsOf(context.schemas, resource);
  return pattern.test(ids[0]!.namespace) || pattern.test(ids.at(-1)!.namespace);
}

export type Patterns = Record<keyof Gvk | 'name' | 'namespace', Matcher>;

export const patternsOf = memoize((selector: Selector): Patterns => {
  const of = ({ value, span }: Scalar): Matcher => wholePattern(value, span);
  const { group, version, kind, name, namespace } = selector;
  return { group: of(group), version: of(version), kind: of(kind), name: of(name), namespace: of(namespace) };
});

export function meetsLabelClause(
  flags: ReleaseFlags,
  selector: Selector,
  clause: 'labelSelector' | 'annotationSelector',
  resource: Resource,
  warn: Warn = () => {},
): boolean {
  const text = selector[clause];
  if (text.value === '') return true;
  const pairs =
    clause === 'labelSelector'
      ? readPairs(resource.node, 'labels', flags)
      : readPairs(showBuildAnnotations(resource), 'annotations', flags);
  const parsed = labelSelectorOf(text);
  if (!parsed.ok) fail({ code: 'bad-label-selector', span: text.span, text: text.value, reason: parsed.reason });
  return parsed.matches(textsOf(pairs), warn);
}
