// Names, labels, annotations and selectors.
import { byteLength } from '../../go/index.ts';
import type { Field } from '../checks/field.ts';
import { forbidden, inEnum, invalidIf, oneOf, required, requiredAs, requiredFields } from '../checks/general.ts';
import { canonical } from '../checks/json.ts';
import { apply, atParent, siblingIs, when, withoutIndex, type Check, type Rule, type Table } from '../checks/rule.ts';
import { dnsLabel, dnsSubdomain, inAnyCase, labelValue, qualifiedName, syntax, type Syntax } from '../checks/syntax.ts';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
export const MOST_ANNOTATION_BYTES = 256 * 1024;

function eachEntry(rule: Rule): Check {
  const check = atParent(rule);
  return (map) => map.items.forEach(check);
}

export const labels = eachEntry([qualifiedName.ofKey, labelValue]);

export function sizeOfAnnotations(map: Field): number {
  return map.items.reduce((sum, { key, text }) => sum + byteLength(`${key}${text}`), 0);
}

export function refuseAnnotationSize(map: Field): void {
  const message = `Too long: may not be more than ${MOST_ANNOTATION_BYTES} bytes`;
  const isOfClientSideApply = sizeOfAnnotations(map) <= MOST_ANNOTATION_BYTES;
  map.refuse('too-long', message, {
    maxLength: MOST_ANNOTATION_BYTES,
    ...(isOfClientSideApply && { isOfClientSideApply }),
  });
}

const annotationKeys = eachEntry(inAnyCase('qualified-name', qualifiedName).ofKey);

export const annotations: Rule = [
  annotationKeys,
  when((map) => sizeOfAnnotations(map) > MOST_ANNOTATION_BYTES, refuseAnnotationSize),
];

const oneController: Check = (owners) => {
  const controllers = owners.items.filter((owner) => owner.get('controller').isFilled);
  // The server drops a reference that repeats another.
  if (new Set(controllers.map(({ value }) => canonical(value))).size < 2) return;
  owners.invalid('conflict', 'Only one reference can have Controller set to true', { related: controllers });
};

/** The size of the annotations depends on the whole resource, and is checked with it. */
export function metadata(name: Syntax): Table {
  const prefix = syntax('name-prefix', (text) => name.problems(text.replace(/.-$/, 'a')));
  return {
    name: [when((field) => !field.sibling('generateName').isFilled, required), name],
    generateName: prefix,
    namespace: dnsLabel,

    labels,
    annotations: annotationKeys,
    ownerReferences: oneController,
    'ownerReferences[]': withoutIndex(requiredFields('apiVersion', 'kind', 'name', 'uid')),
    'finalizers[]': withoutIndex(qualifiedName),
  };
}

export const SELECTOR_VALUES: Rule = [
  when(siblingIs('operator', 'In', 'NotIn'), requiredAs("must be specified when `operator` is 'In' or 'NotIn'")),
  when(
    siblingIs('operator', 'Exists', 'DoesNotExist'),
    forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'", 'operator'),
  ),
];

const REQUIREMENT: Table = {
  key: [required, qualifiedName],
  operator: [required, oneOf('In', 'NotIn', 'Exists', 'DoesNotExist')],
  values: SELECTOR_VALUES,
};

export const LABEL_SELECTOR: Table = {
  matchLabels: labels,
  'matchExpressions[]': { ...REQUIREMENT, 'values[]': labelValue },
};

export function isEmptySelector(selector: Field): boolean {
  return selector.get('matchLabels').items.length + selector.get('matchExpressions').items.length === 0;
}

/** The parts of a selector that these labels do not meet, each with the label that it is about. */
export function unmetParts(selector: Field, given: Field): Field[] {
  const pairs = selector.get('matchLabels').items.map((wanted) => [wanted, given.child(wanted.key)] as const);
  const expressions = selector.get('matchExpressions').items.map((each) => [each, given.child(each.get('key').text)]);
  return [
    ...pairs.filter(([wanted, label]) => wanted.value !== label.value),
    ...expressions.filter(([expression, label]) => !meets(label!, expression!)),
  ].flat();
}

function meets(label: Field, expression: Field): boolean {
  const operator = expression.get('operator').text;
  const isListed = expression.get('values').items.some(({ value }) => value === label.value);
  if (operator === 'In' || operator === 'NotIn') return isListed === (operator === 'In');
  return label.isSet === (operator === 'Exists');
}

const valuesOfNodeRequirement: Check = (values) => {
  apply(SELECTOR_VALUES, values);
  if (siblingIs('operator', 'Gt', 'Lt')(values) && values.items.length !== 1)
    values.missing("must be specified single value when `operator` is 'Lt' or 'Gt'", values.sibling('operator'));
};

const singleValue: Check = (values) => {
  if (values.items.length !== 1)
    values.missing("must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
};

export function nodeSelectorTerm(value: Rule): Table {
  return {
    'matchExpressions[]': {
      key: [required, qualifiedName],
      operator: [required, inEnum],
      values: valuesOfNodeRequirement,
      'values[]': value,
    },
    'matchFields[]': {
      key: [required, oneOf('metadata.name')],
      operator: [required, oneOf('In', 'NotIn')],
      values: when(siblingIs('operator', 'In', 'NotIn'), singleValue),
      'values[]': when(({ parent }) => parent.sibling('key').text === 'metadata.name', dnsSubdomain),
    },
  };
}

export const NODE_SELECTOR: Table = {
  nodeSelectorTerms: requiredAs('must have at least one node selector term'),
  'nodeSelectorTerms[]': nodeSelectorTerm(labelValue),
};

/** Only built-in kinds have this rule, and not all of them. */
export const knownFinalizer = invalidIf(
  ({ text }) => !text.includes('/') && !['kubernetes', 'orphan', 'foregroundDeletion'].includes(text),
  'name is neither a standard finalizer name nor is it fully qualified',
);
