// The words and the marks for refusals that have one cause.
import { definitionOf, formatPath, kindAndName } from '../../analysis/index.ts';
import { counted, listed, quoted, sentence, startsWith } from '../../base/index.ts';
import type { ExpectedType, RefusalCode } from '../../cluster/index.ts';
import type { FieldPath } from '../../model/index.ts';
import { visibleSpan } from '../../yaml/index.ts';
import { mark, type Finding, type Mark } from '../finding.ts';
import { stopsReading, type Refusal } from './refusals.ts';

export type Refusals = readonly [Refusal, ...Refusal[]];

const MOST = { messages: 3, marks: 20 };

const TYPES: Record<ExpectedType, string> = {
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: '`true` or `false`',
  'int-or-string': 'a whole number or a string',
  list: 'a list',
  mapping: 'a mapping',
};

/** What is wrong with a field. Each follows the name of the field. */
const FAULTS: Record<RefusalCode, (refusal: Refusal) => string> = {
  'not-served': () => 'names an API that the cluster does not serve',
  'unknown-field': () => 'is not a field that the cluster knows',
  'wrong-type': ({ facts }) => (facts.expectedType ? `must be ${TYPES[facts.expectedType]}` : 'has the wrong type'),
  'bad-quantity': () => 'is not a quantity',
  'bad-base64': () => 'is not base64',
  'bad-time': () => 'is not a time',
  required: () => 'is required',
  'unsupported-value': () => 'has a value that is not allowed',
  'bad-syntax': ({ facts }) => (facts.isKey ? 'is not a valid key' : 'does not have a valid form'),
  'too-long': () => 'is too long',
  'out-of-range': () => 'is out of range',
  duplicate: () => 'repeats an earlier item',
  'not-found': () => 'names something that the resource does not have',
  'selector-mismatch': () => 'does not match the selector',
  conflict: ({ path, facts: { related = [] } }) => {
    const inside = related.filter((other) => other.length > path.length && startsWith(other, path));
    if (inside.length > 1)
      return `has a conflict between ${listed(inside.map((other) => fieldName(other.slice(path.length))))}`;
    return `conflicts with ${related.length === 1 ? fieldName(related[0]!) : 'another field'}`;
  },
  invalid: () => 'is not valid',
  immutable: () => 'cannot change once it is applied',
};

export function describeRefusals(refusals: Refusals): Finding {
  const [first] = refusals;
  return {
    code: `cluster-${first.code}`,
    title: `${fieldName(first.facts.changed?.[0] ?? first.path)} of ${resourcesOf(refusals)} ${FAULTS[first.code](first)}`,
    details: serverMessages(refusals),
    help: helpFor(first),
    marks: [
      ...blamed(refusals, first.code === 'immutable' ? 'changes it' : 'makes it invalid'),
      ...first.spans.slice(1).map((span) => mark({ span: visibleSpan(span) }, 'is also involved')),
    ],
  };
}

export function describePlaceholder(refusals: Refusals, placeholder: string): Finding {
  // What looks like a placeholder in a Secret may be a part of a password.
  const isInSecret = refusals.some(({ resource }) => resource.id.kind === 'Secret');
  const subject = placeholder === 'ENC' ? 'what SOPS encrypted' : isInSecret ? 'a placeholder' : quoted(placeholder);
  return {
    code: 'cluster-placeholder',
    title: `${sentence(subject)} must be replaced before ${resourcesOf(refusals)} can be applied`,
    details: [
      'This is fine if another tool does that after the build.',
      ...(placeholder === 'ENC' ? [] : serverMessages(refusals)),
      refusals.some(stopsReading) && 'Until then the server cannot read the resource, so most of it was not checked.',
    ],
    marks: blamed(refusals, 'is left for another tool'),
  };
}

function blamed(refusals: Refusals, label: string): Mark[] {
  return refusals
    .slice(0, MOST.marks)
    .map(({ spans: [span], resource }) => mark(span ? { span: visibleSpan(span) } : definitionOf(resource), label));
}

function serverMessages(refusals: Refusals): string[] {
  const messages = new Set(
    refusals.map(({ field, message, code }) => {
      const text = message.replaceAll('`', "'");
      return code === 'unknown-field' || !field ? text : `${quoted(field)}: ${text}`;
    }),
  );
  const shown = [...messages].slice(0, MOST.messages);
  return [
    ...shown.map((text) => `Kubernetes ${refusals[0].kubernetesVersion} says: ${text}`),
    ...(messages.size > shown.length ? [`It has ${counted(messages.size - shown.length, 'more such message')}.`] : []),
  ];
}

function resourcesOf(refusals: Refusals): string {
  const resources = [...new Set(refusals.map(({ resource }) => resource))];
  const name = kindAndName(refusals[0].resource.id);
  return resources.length > 1 ? `${name} and ${counted(resources.length - 1, 'other resource')}` : name;
}

/** The end of a long path is enough for a headline. */
function fieldName(path: FieldPath): string {
  const keys = path.flatMap((key, at) => (typeof key === 'string' ? at : []));
  const parts = path.slice(keys.at(-2) ?? 0).map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  return path.length > 0 ? quoted(parts.join('').replace(/^\./, '')) : 'The content';
}

function helpFor({ code, facts, value }: Refusal): string | undefined {
  const { successor, removedIn, belongsAt, nearest, allowed, maxLength } = facts;
  if (successor)
    return `${removedIn ? `Kubernetes ${removedIn} removed this version. ` : ''}Use ${quoted(successor)}, whose fields may differ.`;
  if (belongsAt) return `A field of this name belongs at ${quoted(formatPath(belongsAt))}.`;
  if (nearest) return `Did you mean ${quoted(nearest)}?`;
  if (allowed)
    return `The allowed values are ${listed(
      allowed.map((each) => quoted(String(each))),
      10,
    )}.`;
  if (maxLength && typeof value === 'string' && !facts.isKey && value.length > maxLength)
    return `It has ${value.length} characters in the output. Make it ${value.length - maxLength} shorter.`;
  if (code === 'immutable')
    return 'This matters only if the cluster has the earlier output. Then undo the change, or give the resource a new name, or delete it before you apply.';
  return undefined;
}
