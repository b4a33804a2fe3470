// Reads what a user types into the forms that ask a question.
import { LIMITS } from '../../base/index.ts';
import type { FieldPath } from '../../model/index.ts';
import {
  describeYamlProblem,
  isNull,
  isString,
  mapValues,
  readDocument,
  scalar,
  sequence,
  sourceOf,
  textOf,
  toJsonValue,
  YamlError,
  type Node,
} from '../../yaml/index.ts';

/** Kubernetes accepts only text below these keys, even where it looks like a number. */
const TEXT_ONLY =
  /(?:^|\.)(?:(?:labels|annotations|matchLabels|nodeSelector|data|stringData|args|command)\.|env\.\d+\.value$)/;

export const text = (value: string): Node => scalar(value, '!!str');

/** A value as a form shows it. Quotes appear only where the bare text would be read as something else. */
export function valueAsTyped(node: Node): string {
  if (node.kind !== 'scalar') return node.kind === 'mapping' ? '{}' : '[]';
  if (!isString(node) || node.value.includes('\n')) return node.value;
  const read = readYaml(node.value);
  const isMisread = typeof read !== 'string' && read.kind === 'scalar' && !isString(read);
  return isMisread || /^["'\s]|\s$/.test(node.value) ? JSON.stringify(node.value) : node.value;
}

/** The value that was typed in place of `present`, which is at `path`. Text says what is wrong with it. */
export function readValue(typed: string, present: Node, path: FieldPath): Node | string {
  if (present.kind === 'scalar' && present.value.includes('\n')) return text(typed);
  const bare = typed.trim();
  const read = readYaml(bare);
  if (typeof read === 'string' && !isString(present)) return `This is not valid YAML: ${read}`;
  if (typeof read === 'string' || bare.startsWith('#')) return text(bare);
  if (read.kind !== 'scalar') return isString(present) ? text(bare) : read;
  if (isString(read) && /^["']/.test(bare)) return read;
  // Taking only the quotes away asks for another type. Any other edit of quoted text is still text.
  const wasQuoted = valueAsTyped(present).startsWith('"');
  if (wasQuoted && present.kind === 'scalar' && present.value === bare) return read;
  return isString(read) || wasQuoted || bare === '' || TEXT_ONLY.test(path.join('.')) ? text(bare) : read;
}

/** What was typed to be added to `parent`, as a collection of the same kind. Text says what is wrong with it. */
export function readAddition(typed: string, parent: Node, path: FieldPath): Node | string {
  const read = readYaml(typed);
  if (typeof read === 'string') return `This is not valid YAML: ${read}`;
  if (isNull(read)) return 'Type what is missing.';
  if (parent.kind === 'sequence') return asTextWhereNeeded(read.kind === 'sequence' ? read : sequence([read]), path);
  if (read.kind === 'mapping') return asTextWhereNeeded(read, path);
  return 'Write a key, a colon, a space and a value, such as `team: shop`.';
}

function asTextWhereNeeded(node: Node, path: FieldPath): Node {
  if (node.kind === 'scalar') return TEXT_ONLY.test(path.join('.')) && !isNull(node) ? text(node.value) : node;
  if (node.kind === 'sequence') return sequence(node.items.map((item, at) => asTextWhereNeeded(item, [...path, at])));
  return mapValues(node, (value, key) => asTextWhereNeeded(value, [...path, textOf(key)]));
}

/** Text says why it cannot be read. */
function readYaml(typed: string): Node | string {
  try {
    const node = readDocument(sourceOf('', typed), { remaining: LIMITS.copiedNodes });
    return node ? toJsonValue(node) : scalar('null', '!!null');
  } catch (thrown) {
    if (thrown instanceof YamlError) return describeYamlProblem(thrown.problem);
    throw thrown;
  }
}
