// Keeps the questions of a copy with stand-ins about the same things as those of the original.
import { followLine, lineOfQuestion } from '../../analysis/index.ts';
import { getOrCreate } from '../../base/index.ts';
import { traceOf, type BuildResult } from '../../engine/index.ts';
import type { AbsentField, Question, Workspace } from '../../model/index.ts';
import {
  documentsOf,
  editedText,
  field,
  isString,
  renderYaml,
  replaceText,
  sourceOf,
  textOf,
  visibleSpan,
  type Node,
  type Scalar,
} from '../../yaml/index.ts';

/**
 * A question quotes an input line without the lines around it, which are what show that it holds a secret. So its text
 * is taken again from the copy's file. If the line is gone, nothing can tell, and the text is left out.
 */
export function withInputLinesOf(original: Workspace, copy: Workspace): Workspace {
  const questions = copy.questions?.map((question, index): Question => {
    const asked = original.questions?.[index];
    if (!asked || !('input' in asked) || !('input' in question)) return question;
    const { file } = question.input;
    const line = lineOfQuestion(original, asked) ?? asked.input.line;
    return followLine(asked, original, copy, file) ?? { input: { file, line, text: '' } };
  });
  return questions ? { ...copy, questions } : copy;
}

/** By the key above it and then by its value: what each value of the output is in the copy's output. */
type Renewed = Map<string, Map<string, Scalar>>;

/**
 * A question can quote a value of the output in a place that gives no sign of a secret, such as a password that a
 * replacement copied. It gets the value that the copy's output has there.
 */
export function withOutputValuesOf(original: Workspace, copy: Workspace, before: BuildResult, after: BuildResult) {
  const renewed: Renewed = new Map();
  const [old, now] = [traceOf(before).output, traceOf(after).output];
  if (old.length === now.length)
    old.forEach(({ resource }, index) => noteValues(resource.node, now[index]!.resource.node, '', renewed));

  const absent = (own: AbsentField, { path }: Partial<AbsentField> = {}): AbsentField =>
    path && own.path ? { ...own, path: renewedPath(path, own.path, renewed) } : own;
  const questions = copy.questions?.map((question, index): Question => {
    const asked = original.questions?.[index];
    if ('expected' in question) return { ...question, expected: renewedYaml(question.expected, renewed) };
    return 'absent' in question && asked && 'absent' in asked
      ? { absent: absent(question.absent, asked.absent) }
      : question;
  });
  const expectedAbsent = copy.expectedAbsent?.map((each, index) => absent(each, original.expectedAbsent?.[index]));
  const expectedOutput = copy.expectedOutput && renewedYaml(copy.expectedOutput, renewed);
  return {
    ...copy,
    ...(questions && { questions }),
    ...(expectedAbsent && { expectedAbsent }),
    ...(expectedOutput && { expectedOutput }),
  };
}

/** Where an equal value changes in one place and stays in another, it is taken for a secret in both. */
function noteValues(old: Node, now: Node | undefined, key: string, renewed: Renewed): void {
  if (old.kind === 'scalar' && now?.kind === 'scalar') {
    const values = getOrCreate(renewed, key, () => new Map<string, Scalar>());
    if (old.value !== now.value || !values.has(old.value)) values.set(old.value, now);
  } else if (old.kind === 'sequence' && now?.kind === 'sequence') {
    old.items.forEach((item, index) => noteValues(item, now.items[index], key, renewed));
  } else if (old.kind === 'mapping') {
    for (const entry of old.entries) noteValues(entry.value, field(now, textOf(entry.key)), textOf(entry.key), renewed);
  }
}

function renewedYaml(text: string, renewed: Renewed): string {
  const editsIn = (node: Node, key: string): ReturnType<typeof replaceText> => {
    if (node.kind === 'sequence') return node.items.flatMap((item) => editsIn(item, key));
    if (node.kind === 'mapping') return node.entries.flatMap((entry) => editsIn(entry.value, textOf(entry.key)));
    const now = renewed.get(key)?.get(node.value);
    if (!now || now.value === node.value) return [];
    return replaceText(node.span && visibleSpan(node.span), isString(node) ? renderYaml(now.value, 'flow') : now.value);
  };
  const edited = editedText(documentsOf(sourceOf('', text)).flatMap((document) => editsIn(document, '')));
  return typeof edited === 'string' ? edited : text;
}

const ITEM = /([^.[\]]*)\.?\[([^=\]]*)=([^\]]*)\]/g;

/** A path names list items by their values, as in `args.[=--token=abc]`. `replaced` has been scanned as plain text. */
function renewedPath(path: string, replaced: string, renewed: Renewed): string {
  let isKnown = true;
  const result = path.replace(ITEM, (whole, list: string, key: string, value: string) => {
    const now = renewed.get(key || list)?.get(value);
    isKnown &&= now !== undefined;
    return `${whole.slice(0, -value.length - 1)}${now?.value}]`;
  });
  return isKnown && path.includes('=') ? result : replaced;
}
