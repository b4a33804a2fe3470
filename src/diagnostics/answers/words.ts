// The parts that the sentences of an answer are made of.
import { fileAndLine, itemKeyOf, kindAndName, printedTree, stepTitle, type Fact } from '../../analysis/index.ts';
import { counted, listed, quoted, sentence } from '../../base/index.ts';
import { idOfNode, type FieldPath, type Resource, type Step } from '../../model/index.ts';
import { field, isNull, itemsOf, nodeAt, textOf, type Node } from '../../yaml/index.ts';
import type { ResourceFact } from './cause.ts';

const LONGEST_VALUE = 90;
const LONGEST_PATH = 48;

/** What is wrong, as the first half of a headline. */
export function symptomOf(fact: Fact): string {
  const { kind, resource, path, wanted, actual } = fact;
  if (kind === 'order') {
    const [what, names] = [resource ? `the items of ${fieldName(resource, path)}` : 'the resources', itemsOf(wanted)];
    return sentence(
      `${what} do not come in the order ${listed(
        names.map((item) => itemName(fact, item)),
        4,
      )}`,
    );
  }
  if (!resource)
    return `The ${wanted && field(wanted, 'kind') ? kindAndName(idOfNode(wanted)) : 'expected part'} is missing`;
  const subject = `The ${kindAndName(resource.id)}`;
  if (path.length === 0) return `${subject} is in the output`;
  if (kind === 'missing') return `${subject} lacks ${subjectOf({ ...fact, resource })}`;
  if (kind === 'unwanted') return `${subject} has ${pathName(resource, path)}`;
  const [has, wants] = [actual, wanted].map((node) => valueName(fact, node, textOf(actual) === textOf(wanted)));
  if (path.join('.') === 'metadata.name') return `The ${resource.id.kind} is named ${has}, not ${wants}`;
  return sentence(
    `${fieldName(resource, path)} is ${has === wants || [has, wants].includes('a value') ? 'not as expected' : `${has}, not ${wants}`}`,
  );
}

export function fieldName(resource: Resource, path: FieldPath): string {
  return `${pathName(resource, path)} of the ${kindAndName(resource.id)}`;
}

/** Such as "`containers[web].ports[0].name`". A long path is cut to its end, which says most. */
export function pathName(resource: Resource, path: FieldPath): string {
  const parts = path.map((key, at) => {
    if (typeof key === 'string') return key.includes('.') ? `[${key}]` : `.${key}`;
    const name = textOf(field(nodeAt(printedTree(resource), path.slice(0, at + 1)), 'name'));
    return `[${name !== '' && path[at + 1] !== 'name' ? name : key}]`;
  });
  let start = 0;
  while (
    start < parts.length - 2 &&
    (parts.slice(start).join('').length > LONGEST_PATH || (start > 0 && typeof path[start] === 'number'))
  )
    start++;
  return quoted((start > 0 ? '…' : '') + parts.slice(start).join('').replace(/^\./, ''));
}

/** The field of a fact. A list item that is missing has no path, so it is named with its list. */
export function subjectOf(fact: ResourceFact): string {
  const { kind, resource, path, wanted } = fact;
  if (kind !== 'missing' || typeof path.at(-1) !== 'number') return pathName(resource, path);
  return `${itemName(fact, wanted!)} in ${pathName(resource, path.slice(0, -1))}`;
}

/** A value is shown whole or not at all, so that a secret in it can be found and masked. That of a Secret never is. */
export function valueName(
  { resource, path }: Pick<Fact, 'resource' | 'path'>,
  node: Node | undefined,
  withType = false,
): string {
  if (!node) return 'nothing';
  if (node.kind !== 'scalar')
    return node.kind === 'mapping' ? 'a mapping' : `a list of ${counted(node.items.length, 'item')}`;
  const isSecret = resource?.id.kind === 'Secret' && path[0] !== 'metadata' && path[0] !== 'type';
  if (isSecret || node.value.length > LONGEST_VALUE || node.value.trim().includes('\n')) return 'a value';
  if (isNull(node)) return '`null`';
  const type = { '!!str': 'the string', '!!bool': 'the boolean' }[node.tag] ?? 'the number';
  return `${withType ? `${type} ` : ''}${quoted(node.value.trim())}`;
}

function itemName(fact: Fact, item: Node): string {
  if (fact.path.length === 0) return kindAndName(idOfNode(item));
  const name = field(item, itemKeyOf(item) ?? '');
  if (item.kind === 'scalar') return valueName(fact, item);
  return name ? quoted(textOf(name)) : 'an item';
}

/** Such as "the patch `env.yaml` at `prod/kustomization.yaml:7`". */
export function stepName(step: Step): string {
  const isNoun = ['patches', 'replacements', 'file', 'base', 'component', 'hash'].includes(step.kind);
  const title = step.kind === 'replacements' ? 'replacement' : isNoun ? stepTitle(step) : quoted(step.kind);
  return `${isNoun ? 'the ' : ''}${title}${step.kind === 'hash' ? '' : ` at ${fileAndLine(step.span)}`}`;
}
