// A question in one sentence.
import { counted, listed, quoted } from '../../base/index.ts';
import { idOfNode, type AbsentField, type FieldPath } from '../../model/index.ts';
import { field, isEmpty, textOf, withoutKey, withValue, type Node } from '../../yaml/index.ts';
import { kindAndName } from '../names-in-words.ts';
import { shortValue } from '../short-text.ts';
import { readExpected } from './expected-text.ts';
import type { AskedQuestion } from './facts.ts';
import { leavesOf } from './likeness.ts';
import { formatQuestionPath, itemKeyOf } from './paths.ts';
import { valueAsTyped } from './typed-yaml.ts';

const MOST_VALUES = 4;

/** Backticks mark the user's own names. It has no full stop. */
export function describeQuestion(question: AskedQuestion): string {
  if ('input' in question) return `${quoted(`${question.input.file}:${question.input.line}`)} should have an effect`;
  if ('absent' in question) return describeAbsent(question.absent);
  if ('isWhole' in question) return 'The output should equal the expected output';
  const documents = readExpected(question.expected, true);
  if (typeof documents === 'string' || !documents[0]) return 'The output should have the expected parts';
  return documents.length > 1
    ? `${counted(documents.length, 'resource')} should have the expected parts`
    : describeExpected(documents[0]);
}

function describeAbsent({ kind, name, path }: AbsentField): string {
  const subject = kindAndName({ kind, name });
  return path ? `${subject} should not have ${quoted(shortPath(path))}` : `${subject} should not be in the output`;
}

function describeExpected(document: Node): string {
  const id = idOfNode(document);
  if (id.kind === '' || id.name === '') return `The output should have ${describeFields(document)}`;
  const wanted = withoutHeader(document);
  if (isEmpty(wanted)) return `${kindAndName(id)} should be in the output`;
  return `${kindAndName(id)} should have ${describeFields(wanted, document)}`;
}

/** The namespace only names the resource, unless nothing else is asked for. */
function withoutHeader(document: Node): Node {
  const without = (node: Node | undefined, ...keys: string[]) =>
    node?.kind === 'mapping' ? keys.reduce((rest, key) => withoutKey(rest, key), node) : undefined;
  const rest = without(document, 'apiVersion', 'kind', 'metadata')!;
  const metadata = field(document, 'metadata');
  const others = without(metadata, 'name', 'namespace')!;
  const asked = isEmpty(rest) && isEmpty(others) ? without(metadata, 'name')! : others;
  if (!isEmpty(asked)) return withValue(rest, 'metadata', asked);
  return isEmpty(rest) ? without(document, 'kind', 'metadata')! : rest;
}

/** Goes down for as long as there is only one way, and names what is there. */
function describeFields(node: Node, root = node, path: FieldPath = []): string {
  if (path.length === 0 && leavesOf(node).size > MOST_VALUES) return 'the expected fields';
  const isInList = typeof path.at(-1) === 'number';
  const dotted = (at: FieldPath) => shortPath(formatQuestionPath(root, at));
  if (node.kind === 'scalar' || isEmpty(node)) {
    const value = node.kind === 'scalar' && node.value.includes('\n') ? shortValue(node) : valueAsTyped(node);
    return `${quoted(value)} ${isInList ? 'in' : 'at'} ${quoted(dotted(isInList ? path.slice(0, -1) : path))}`;
  }
  const children =
    node.kind === 'sequence'
      ? node.items.map((value, key) => ({ key, value }))
      : node.entries.map(({ key, value }) => ({ key: textOf(key), value }));
  const name = isInList ? itemKeyOf(node) : undefined;
  const asked = children.filter(({ key }) => key !== name);
  if (name && asked.length === 0)
    return `${quoted(`${name}: ${textOf(field(node, name))}`)} in ${quoted(dotted(path.slice(0, -1)))}`;
  return listed(
    asked.map(({ key, value }) => describeFields(value, root, [...path, key])),
    3,
  );
}

/** From the last list on: `containers.[name=web].image` needs no `spec.template.spec` to be understood. */
function shortPath(dotted: string): string {
  const parts = dotted.match(/\[[^\]]*\]|[^.[]+/g) ?? [];
  const item = parts.findLastIndex((part) => /^\[.*=|^\d+$/.test(part));
  return parts.slice(Math.max(0, item - 1)).join('.');
}
