// Makes questions from a line or a resource of the output. They name things as a person would, so they outlast edits.
import { quoted, startsWith } from '../../base/index.ts';
import { outputTraceOf, type BuildResult, type Trace } from '../../engine/index.ts';
import type { AbsentField, FieldPath, Question, Resource } from '../../model/index.ts';
import {
  entriesByKey,
  field,
  isEmpty,
  itemsOf,
  mapping,
  nodeAt,
  pathOfField,
  printResource,
  sequence,
  textOf,
  withValue,
  type Node,
} from '../../yaml/index.ts';
import { kindAndName } from '../names-in-words.ts';
import { outputLineAt } from '../origins/output-lines.ts';
import { printedTree } from './facts.ts';
import { isSameButForHash, withAnyHash } from './hashes.ts';
import { holds } from './likeness.ts';
import { formatQuestionPath, itemKeyOf } from './paths.ts';
import { readAddition, readValue, text, valueAsTyped } from './typed-yaml.ts';

/** What can be asked about one line of the output. */
export interface LineQuestions {
  /** Such as "`spec.replicas` in Deployment `web`". */
  subject: string;
  /** The value that it has, to be edited. Undefined on a line that only opens a mapping or a list. */
  value: string | undefined;
  /** "This should not be here." */
  absent: Question;
  /** The same for the whole list item, on a line that starts one and could mean either. */
  absentItem: Question | undefined;
}

/** A mapping or a list from which something can be missing. */
export interface FieldGroup {
  path: FieldPath;
  /** Empty for the top of the resource. */
  label: string;
  isList: boolean;
}

/** A question, or a sentence on why the typed text makes none. */
export type Asked = { question: Question } | { problem: string };

/** Questions are made from the output alone, which a rebuild has at once. */
type Output = Pick<Trace, 'output'>;

/** A line of these stands for the whole resource. */
const IDENTITY = /^(?:apiVersion|kind|metadata|metadata\.name)$/;
/** A resource with a schema in it can have thousands. */
const MOST_GROUPS = 300;
const LONGEST_ITEM_NAME = 200;
const NO_LINE = { problem: 'That line is no longer in the output.' };

/** Undefined for a line that only separates two resources. */
export function questionsAtLine(result: BuildResult, line: number): LineQuestions | undefined {
  const trace = outputTraceOf(result);
  const found = fieldAtLine(trace, line);
  if (!found) return undefined;
  const { resource, tree, path, node } = found;
  const absent = (at: FieldPath): Question => ({
    absent: { ...nameInQuestion(trace, resource), ...(at.length > 0 && { path: formatQuestionPath(tree, at) }) },
  });
  const parent = path.slice(0, -1);
  const item = typeof parent.at(-1) === 'number' ? nodeAt(tree, parent) : undefined;
  const keys = item?.kind === 'mapping' ? [...entriesByKey(item).keys()].toSorted() : [];
  const namesItem = item !== undefined && (itemKeyOf(item) === path.at(-1) || keys.length === 1);
  return {
    subject: `${quoted(formatQuestionPath(tree, path))} in ${kindAndName(resource.id)}`,
    value: node.kind === 'scalar' || isEmpty(node) ? valueAsTyped(node) : undefined,
    absent: absent(IDENTITY.test(path.join('.')) ? [] : namesItem ? parent : path),
    absentItem: !namesItem && keys[0] === path.at(-1) ? absent(parent) : undefined,
  };
}

/** "I expected another value." */
export function askForValue(result: BuildResult, line: number, typed: string): Asked {
  const trace = outputTraceOf(result);
  const found = fieldAtLine(trace, line);
  if (!found) return NO_LINE;
  const value = readValue(typed, found.node, found.path);
  return typeof value === 'string' ? { problem: value } : expecting(trace, found.resource, found.path, value);
}

/** The groups of fields in the resource that has this line. `nearest` is the index of the one that the line is in. */
export function fieldGroupsAtLine(result: BuildResult, line: number) {
  const found = fieldAtLine(outputTraceOf(result), line);
  if (!found) return undefined;
  const { tree, path } = found;
  const groups: FieldGroup[] = [];
  let nearest = 0;
  const visit = (node: Node, at: FieldPath): void => {
    const isAround = startsWith(path, at);
    if (node.kind === 'scalar' || (groups.length >= MOST_GROUPS && !isAround)) return;
    // On the line that names a list item, another item is more often missing than a field of this one.
    const isNamedHere = typeof at.at(-1) === 'number' && itemKeyOf(node) === path[at.length];
    if (isAround && !isNamedHere) nearest = groups.length;
    groups.push({ path: at, label: formatQuestionPath(tree, at), isList: node.kind === 'sequence' });
    if (node.kind === 'sequence') node.items.forEach((item, index) => visit(item, [...at, index]));
    else for (const key of [...entriesByKey(node).keys()].toSorted()) visit(field(node, key)!, [...at, key]);
  };
  visit(tree, []);
  return { groups, nearest };
}

/** "Something is missing", from one of the groups of `fieldGroupsAtLine`. */
export function askForAddition(result: BuildResult, line: number, path: FieldPath, typed: string): Asked {
  const trace = outputTraceOf(result);
  const found = fieldAtLine(trace, line);
  const parent = nodeAt(found?.tree, path);
  if (!found || !parent) return NO_LINE;
  const addition = readAddition(typed, parent, path);
  return typeof addition === 'string' ? { problem: addition } : expecting(trace, found.resource, path, addition);
}

/** "A whole resource is missing." */
export function askForResource(result: BuildResult, kind: string, name: string, hasHash: boolean): Asked {
  if (kind.trim() === '' || name.trim() === '') return { problem: 'Type its kind and its name.' };
  const wanted = header({
    kind: kind.trim(),
    name: withAnyHash(name.trim()).replace(/(?<!-<hash>)$/, hasHash ? '-<hash>' : ''),
  });
  return unlessMet(outputTraceOf(result), wanted);
}

function fieldAtLine(trace: Output, line: number) {
  const found = outputLineAt(trace, line);
  if (!found) return undefined;
  const { resource } = found.owner;
  const [tree, path] = [printedTree(resource), pathOfField(found.field)];
  const node = nodeAt(tree, path);
  return node && { resource, tree, path, node };
}

/** The namespace is named only where it is needed, so that a question outlasts a change of namespace. */
export function nameInQuestion({ output }: Output, resource: Resource): AbsentField {
  const { kind, name, namespace } = resource.id;
  const namesakes = output.filter(({ resource: { id } }) => id.kind === kind && isSameButForHash(id.name, name));
  return { kind, name: withAnyHash(name), ...(namesakes.length > 1 && { namespace }) };
}

function expecting(trace: Output, resource: Resource, path: FieldPath, wanted: Node): Asked {
  return unlessMet(
    trace,
    merged(header(nameInQuestion(trace, resource)), wrapped(printedTree(resource), path, wanted)),
  );
}

/** The least document that asks for a field as the output has it. With an empty path, it only names the resource. */
export function expectedField(trace: Output, resource: Resource, path: FieldPath): Node {
  const [tree, named] = [printedTree(resource), header(nameInQuestion(trace, resource))];
  const value = nodeAt(tree, path)!;
  const isHashed = value.kind === 'scalar' && withAnyHash(value.value) !== value.value;
  return path.length === 0
    ? named
    : merged(named, wrapped(tree, path, isHashed ? text(withAnyHash(value.value)) : value));
}

function unlessMet({ output }: Output, wanted: Node): Asked {
  if (output.some(({ resource }) => holds(printedTree(resource), wanted)))
    return { problem: 'The output already has this.' };
  return { question: { expected: printResource(wanted).text } };
}

function fields(values: Record<string, Node>): Node {
  return mapping(Object.entries(values).map(([key, value]) => ({ key: text(key), value })));
}

function header({ kind, name, namespace }: AbsentField): Node {
  const metadata = fields({ name: text(name), ...(namespace && { namespace: text(namespace) }) });
  return fields({ kind: text(kind), metadata });
}

function merged(base: Node | undefined, added: Node): Node {
  if (base?.kind !== 'mapping' || added.kind !== 'mapping') return added;
  return added.entries.reduce(
    (all, { key, value }) => withValue(all, textOf(key), merged(field(all, textOf(key)), value), key),
    base,
  );
}

/** `wanted`, inside the mappings and lists that lead to `path`. */
function wrapped(node: Node | undefined, [key, ...rest]: FieldPath, wanted: Node): Node {
  if (key === undefined) return wanted;
  const inner = wrapped(nodeAt(node, [key]), rest, wanted);
  if (typeof key === 'string') return fields({ [key]: inner });
  return sequence([merged(itemNames(itemsOf(node), key, inner), inner)]);
}

/** As few fields as tell a list item from the others, without those that `wanted` asks about. */
function itemNames(items: readonly Node[], index: number, wanted: Node): Node {
  const item = items[index]!;
  const keys = new Set([itemKeyOf(item) ?? '', ...entriesByKey(item).keys()]);
  const names: [string, Node][] = [];
  let alike = items;
  for (const key of keys) {
    const value = field(item, key);
    if (value?.kind !== 'scalar' || value.value.length > LONGEST_ITEM_NAME || field(wanted, key)) continue;
    const fewer = alike.filter((other) => textOf(field(other, key)) === value.value);
    if (names.length > 0 && fewer.length === alike.length) continue;
    names.push([key, withAnyHash(value.value) === value.value ? value : text(withAnyHash(value.value))]);
    alike = fewer;
  }
  return fields(Object.fromEntries(names));
}
