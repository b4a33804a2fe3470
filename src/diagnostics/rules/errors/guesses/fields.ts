// A path that is right, and still leads nowhere: the resource misspells the field, or is not the one that was meant.
import { fileAndLine, kindAndName } from '../../../../analysis/index.ts';
import { groupBy, isTypoOf, quoted } from '../../../../base/index.ts';
import { field, itemsOf, replaceText, setField, settingOf, textAt, textOf, type Node } from '../../../../yaml/index.ts';
import { mark } from '../../../finding.ts';
import { MOST_CHOICES } from '../failure-context.ts';
import { missingField } from '../history.ts';
import { follow } from '../near-paths.ts';
import { resourcesWithField, selectorOf } from '../wide-targets.ts';
import type { Guess, GuessContext } from './guess.ts';

/** A key, or the name of a list item, that is one typing error away from the part of the path that is missing. */
export function misspeltFields(context: GuessContext): Guess[] {
  const wanted = missingField(context);
  if (!wanted) return [];
  const { node, missing } = follow(wanted.resource.node, wanted.parts, 'dotted');
  const [, key = '', meant = missing[0] ?? ''] = /^\[(.*?)=(.*)\]$/.exec(missing[0] ?? '') ?? [];
  const names: [name: Node | undefined, value: Node][] =
    node.kind === 'mapping'
      ? node.entries.map((entry) => [entry.key, entry.value])
      : itemsOf(node).map((item) => [field(item, key), item]);
  return names.flatMap(([name, value]) => {
    const typo = textOf(name);
    // A generated key is written inside its literal, or its line of an env file.
    const span = name?.span ?? value.write?.span ?? value.span;
    const at = span && isTypoOf(typo, meant) ? textAt(span).indexOf(typo) : -1;
    if (!span || at < 0) return [];
    const word = { ...span, start: span.start + at, end: span.start + at + typo.length };
    return {
      title: `Rename ${quoted(typo)} to ${quoted(meant)} at ${fileAndLine(span)}`,
      edits: replaceText(word, meant),
      cause: { span: word, label: `${fileAndLine(span)} has ${quoted(typo)}, where the path has ${quoted(meant)}.` },
    };
  });
}

/** The selector with the kind or the name of a resource that has the field. */
export function otherTargets(context: GuessContext): Guess[] {
  const selector = selectorOf(context);
  const having = resourcesWithField(context);
  return (['kind', 'name'] as const).flatMap((part) => {
    const written = settingOf(selector, part)?.value;
    const others = written ? having.filter(({ id }) => id[part] !== textOf(written)) : [];
    return groupBy(others, ({ id }) => id[part])
      .slice(0, MOST_CHOICES)
      .map(([{ id }]) => ({
        title: `Give the target ${quoted(`${part}: ${id[part]}`)}`,
        edits: setField(selector, part, id[part]),
        cause: mark(
          written,
          `The target at ${fileAndLine(written?.span)} is meant for the ${kindAndName(id)}, but has another ${part}.`,
        ),
      }));
  });
}
