import { LIMITS } from '../../../base/index.ts';
import { valueOf, type FieldOptions, type Selector } from '../../../model/index.ts';
import { resolveTag, revised, textOf, type Mapping, type Node, type Scalar } from '../../../yaml/index.ts';
import { crash, fail, within } from '../../errors/abort.ts';
import type { BuildContext } from '../../resource/build-context.ts';
import { chargeCopy } from '../../resource/field-paths/copy-budget.ts';
import { updateAt } from '../../resource/field-paths/lookup.ts';
import { updateMatches } from '../../resource/field-paths/match-path.ts';
import { splitDottedPath } from '../../resource/field-paths/split-path.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';
import { readText, replaceInText } from './into-text.ts';

export interface Copy {
  readonly value: Node;
  readonly path: Scalar;
  readonly options: FieldOptions | undefined;
  readonly select: Selector;
}

/** Copies a value to each field of the document that the path leads to. */
export function copyInto(
  build: BuildContext,
  recorder: WriteRecorder,
  document: Mapping,
  { value, path: written, options, select }: Copy,
): Mapping {
  const { flags } = build;
  const path = splitDottedPath(written.value, flags);
  const span = written.span ?? recorder.step.span;
  if (path.length > LIMITS.nesting) fail({ code: 'limit', span, limit: 'nesting' });
  const creates = options?.create ?? false;
  const creation = creates ? { kind: value.kind, recorder, cause: { span } } : undefined;
  const { events } = recorder.step;
  /** `part` names what is changed in a text, if the rest of it stays. */
  const write = (old: Node, text: string, part?: string): Node => {
    const parts = part === undefined ? undefined : [{ name: part, span, isDropped: false }];
    // A scalar keeps its tag and style and takes only the text, so a number stays a number if it can.
    const copied = old.kind === 'scalar' ? revised(old, { value: text }) : value;
    chargeCopy(build.budget, copied, path.length, span);
    return recorder.writeTree(copied, old, (source) => ({
      span,
      parts,
      because: [source === copied ? value : source],
    }));
  };

  const entersText = flags['replacement-into-text'];
  const inText =
    entersText &&
    replaceInText(build, document, path, {
      creation,
      write: (old, text) => write(old, text, written.value),
      change: (old) => write(old, textOf(value)),
    });
  if (inText) {
    const option = options?.delimiter.value ? options.given.get('delimiter') : undefined;
    if (option) events.push({ kind: 'option-ignored', option, why: 'inside-text', other: written });
    return inText as Mapping;
  }

  let misplacedDelimiter = false;
  const change = (old: Node): Node => {
    if (!options?.delimiter.value) return writeWhole(old);
    misplacedDelimiter ||= old.kind !== 'scalar';
    return writePart(old, options);
  };
  const writeWhole = (old: Node): Node => {
    const copied = write(old, textOf(value));
    const [from, to] = [typeOf(value), typeOf(copied)];
    if (from !== to)
      events.push({
        kind: 'type-changed',
        target: document,
        path: written,
        old,
        written: copied,
        source: value,
        from,
        to,
      });
    return copied;
  };
  // An index before the start adds a part in front, and one past the end adds one behind.
  const writePart = (old: Node, given: FieldOptions): Node => {
    const [delimiter, index] = [given.delimiter.value, Number(given.index.value)];
    const parts = textOf(old).split(delimiter);
    const text = parts.toSpliced(Math.max(index, 0), index < 0 ? 0 : 1, valueOf(value)).join(delimiter);
    const isOutside = index < 0 || index >= parts.length;
    const name = isOutside ? `added ${text}` : parts.length > 1 ? `${index} ${delimiter}` : undefined;
    const copied = write(old, text, name);
    if (isOutside)
      events.push({
        kind: 'index-outside',
        target: document,
        path: written,
        old,
        written: copied,
        options: given,
        parts: parts.length,
      });
    return copied;
  };
  const { node, count } = within({ in: 'replacement-target', path: written, creates }, () => {
    if (creation && !flags['replacement-create-matches']) {
      if (path.includes('*')) fail({ code: 'create-with-wildcard', span });
      let count = 0;
      const node = updateAt(document, path, { ...creation, indexStartsMapping: true }, (old) => (count++, change(old)));
      return count > 0 ? { node, count } : crash('it cannot create a list item by its index', span);
    }
    return updateMatches(
      document,
      path,
      { creation, enterText: entersText ? (text, part) => readText(build, text, part) : undefined },
      change,
    );
  });
  if (count === 0 && flags['replacement-target-must-exist']) {
    fail({ code: 'replacement-target-field-missing', span, path: written, creates, select, target: document });
  }
  if (count === 0) events.push({ kind: 'field-not-found', target: document, path: written });
  if (misplacedDelimiter) fail({ code: 'delimiter-needs-scalar', span: options?.delimiter.span });
  return node as Mapping;
}

/** Such as `!!int`. A field that a step made has no tag, so its text decides when it is printed. */
function typeOf(node: Node): string {
  if (node.kind !== 'scalar' || node.tag !== '') return node.tag;
  return node.style === 'plain' ? resolveTag(node.value) : '!!str';
}
