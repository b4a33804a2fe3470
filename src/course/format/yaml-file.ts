// Reads the values of `course.yaml` and `goal.yaml`, and names the line of each mistake.
import { listed, nearest, quoted, sentence, type FileContent } from '../../base/index.ts';
import {
  describeYamlProblem,
  isNull,
  placeOf,
  readResourceDocuments,
  sourceOf,
  textOf,
  YamlError,
  type Node,
} from '../../yaml/index.ts';
import type { CourseProblem } from '../course.ts';

const MOST_COPIED_NODES = 50_000;

export class CourseMistake extends Error {
  readonly problem: CourseProblem;

  constructor(path: string, line: number, message: string) {
    super(message);
    this.problem = { path, line, message };
  }
}

export function readYamlFile<Value>(path: string, content: FileContent, read: (root: Node) => Value): Value {
  try {
    const [root, second] = readResourceDocuments(sourceOf(path, content), { remaining: MOST_COPIED_NODES });
    if (!root) throw new CourseMistake(path, 1, 'This file is empty.');
    if (second) refuse(second, 'This file must be one YAML document. Take out the `---` above this line.');
    return read(root);
  } catch (thrown) {
    if (!(thrown instanceof YamlError)) throw thrown;
    const { problem } = thrown;
    throw new CourseMistake(
      path,
      problem.span ? placeOf(problem.span).line : 1,
      sentence(describeYamlProblem(problem)),
    );
  }
}

export function refuse(node: Node, message: string): never {
  throw new CourseMistake(node.span?.source.file ?? '', lineOf(node), message);
}

export function lineOf({ span }: Node): number {
  return span ? placeOf(span).line : 1;
}

export function entriesOf(node: Node, example: string) {
  return node.kind === 'mapping' ? node.entries : refuse(node, `This must be a mapping, such as \`${example}\`.`);
}

/** The values of a mapping that may have only these keys, each once. */
export function fieldsOf<Key extends string>(node: Node, keys: readonly Key[]): Partial<Record<Key, Node>> {
  const fields: Partial<Record<Key, Node>> = {};
  for (const { key, value } of entriesOf(node, `${keys[0]}: …`)) {
    const name = oneOf(key, keys, 'a field here');
    if (fields[name])
      refuse(key, `${quoted(name)} is given twice. Give it once, with a list if it has several values.`);
    if (isNull(value)) refuse(key, `${quoted(name)} has no value.`);
    fields[name] = value;
  }
  return fields;
}

export function oneOf<Word extends string>(node: Node, words: readonly Word[], what: string): Word {
  const written = readText(node);
  const word = words.find((each) => each === written);
  if (word !== undefined) return word;
  const [meant] = nearest(written, words);
  const advice = meant ? `Did you mean ${quoted(meant)}?` : `The choices are ${listed(words.map(quoted), 20)}.`;
  return refuse(node, `${quoted(written)} is not ${what}. ${advice}`);
}

export function readText(node: Node): string {
  if (node.kind === 'scalar') return textOf(node).trim();
  return refuse(node, 'This must be text. If it has `: ` in it, or starts with a bracket, put it in quotes.');
}

/** One value counts as a list of one. */
export function listOf(node: Node | undefined): readonly Node[] {
  return node?.kind === 'sequence' ? node.items : node ? [node] : [];
}

export function required(node: Node | undefined, parent: Node, key: string): Node {
  return node ?? refuse(parent, `${quoted(key)} is missing here.`);
}
