// A patch or a replacement whose selector takes in a resource that it was not written for.
import { fileAndLine, kindAndName } from '../../../analysis/index.ts';
import { listed } from '../../../base/index.ts';
import { selectsId } from '../../../engine/index.ts';
import type { Resource } from '../../../model/index.ts';
import { keyOf, settingOf, textOf, type Node } from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import { narrow } from '../../fixes/selectors.ts';
import type { FailureContext } from './failure-context.ts';
import { missingField, type History } from './history.ts';
import { follow } from './near-paths.ts';

/** A selector without a kind, that selects one kind with the field and another without. */
export function wideTarget(context: FailureContext): History | undefined {
  const selector = selectorOf(context);
  const lacking = missingField(context)?.resource;
  if (!selector || !lacking || settingOf(selector, 'kind')) return undefined;
  const { cause, step } = context.failure;
  const isSelected = (resource: Resource): boolean =>
    cause.code === 'replacement-target-field-missing'
      ? selectsId(cause.select, resource.id)
      : !step?.tests?.[0]?.(resource);
  const having = resourcesWithField(context).filter(isSelected);
  if (having.length === 0 || having.some(({ id }) => id.kind === lacking.id.kind)) return undefined;
  const at = keyOf(selector) ?? selector;
  const others = listed(
    having.map(({ id }) => `the ${kindAndName(id)}`),
    3,
  );
  return {
    story: [
      told(
        at.span,
        `the target at ${fileAndLine(at.span)} names no kind, so it selects the ${kindAndName(lacking.id)} as well as ${others}`,
      ),
    ],
    culprit: mark(selector, 'names no kind'),
    proposals: narrow(selector, having, [lacking]),
  };
}

/** The `target` of the JSON patch that fails, or the `select` of the replacement. */
export function selectorOf({ failure: { cause, step } }: FailureContext): Node | undefined {
  if (cause.code === 'replacement-target-field-missing') return cause.select.node;
  return cause.code === 'json-patch-failed' ? settingOf(step?.node, 'target')?.value : undefined;
}

/** The resources in which the path that fails would work. */
export function resourcesWithField(context: FailureContext): Resource[] {
  const { cause, resources, step } = context.failure;
  const { parts = [], resource: lacking } = missingField(context) ?? {};
  const adds = cause.code === 'json-patch-failed' && textOf(cause.operation.op) === 'add';
  const needed = adds ? parts.slice(0, -1) : parts;
  return resources
    .filter((resource) => lacking && resource !== lacking)
    .map((resource) => (resource.step === step ? (resource.earlier ?? resource) : resource))
    .filter(({ node }) => follow(node, needed, 'dotted').missing.length === 0);
}
