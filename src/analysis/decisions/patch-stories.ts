// What a merge patch did with a piece of its text.
import { listed, nearest, quoted, sentence } from '../../base/index.ts';
import { BUILTIN } from '../../engine/index.ts';
import { apiVersionOf, idOfNode } from '../../model/index.ts';
import { entriesByKey, field, itemsOf, keyOf, textOf, type Node } from '../../yaml/index.ts';
import { definitionOf } from '../definitions.ts';
import { fileAndLine, inNamespace, kindAndName } from '../names-in-words.ts';
import { formatPath } from '../short-text.ts';
import type { Decision } from './decisions.ts';
import { causeOf, labelled, nameOfDocument, stepAt, type LabelledSpan, type Story } from './story.ts';

const HEADER_RULES = {
  name: 'A merge patch changes a name only with the option `allowNameChange`.',
  kind: 'A merge patch changes a kind only with the option `allowKindChange`.',
  namespace: 'A merge patch never changes a namespace. `namespace` in the kustomization or a JSON patch does.',
  apiVersion: 'A merge patch with a `target` never changes an apiVersion. A JSON patch does.',
};

export function tellHeaderIgnored({ step, target, key, given }: Decision<'header-ignored'>): Story {
  const { id } = target;
  const asked = quoted(`${key}: ${textOf(given)}`);
  const kept =
    key === 'namespace'
      ? `stays ${inNamespace(id.namespace)}`
      : `keeps the ${key} ${quoted(key === 'apiVersion' ? apiVersionOf(id) : id[key])}`;
  return {
    title: `kustomize ignores ${asked} in the patch for the ${kindAndName(id)}`,
    marks: [labelled(given.span, 'is ignored'), labelled(definitionOf(target).span, kept)],
    sentences: [
      labelled(given.span, `${fileAndLine(given.span)} says ${asked}.`),
      labelled(
        step.span,
        `${sentence(stepAt(step))} is merged into the ${kindAndName(id)}, which ${kept}. ${HEADER_RULES[key]}`,
      ),
    ],
  };
}

type InTarget = Decision<'nothing-to-delete' | 'item-added'>;

/** The name that a patch gives for an item or a field, and the names that the resource has there. */
export function namesAround({ given, holder, path, mergeKeys: [key] }: InTarget) {
  const written = key === undefined ? keyOf(given) : field(given, key);
  const wanted = key === undefined ? String(path.at(-1)) : textOf(written);
  const others = new Map<string, Node>(
    key === undefined
      ? [...entriesByKey(holder)].map(([name, entry]) => [name, entry.value])
      : itemsOf(holder).map((item) => [textOf(field(item, key)), field(item, key) ?? item]),
  );
  return { key, written, wanted, others, similar: nearest(wanted, others.keys())[0] };
}

export function tellNothingToDelete(decision: Decision<'nothing-to-delete'>): Story {
  const { target, given, path } = decision;
  const { key, written, wanted } = namesAround(decision);
  const span = written?.span ?? given.span;
  const what =
    key === undefined ? quoted(formatPath(path)) : `the item ${quoted(wanted)} of ${quoted(String(path.at(-1)))}`;
  const there = whatIsThere(decision);
  return {
    title: `The patch deletes ${what}, which ${nameOfDocument(target)} does not have`,
    marks: [labelled(span, 'deletes nothing'), labelled(there.span, 'is what the resource has')],
    sentences: [
      labelled(span, `${fileAndLine(span)} asks to delete ${what}.`),
      labelled(there.span, `${there.label}, so nothing is deleted. kustomize reports no error for this.`),
    ],
  };
}

export function tellItemAdded(decision: Decision<'item-added'>): Story {
  const { target, given, path } = decision;
  const { key = '', written, wanted } = namesAround(decision);
  const span = written?.span ?? given.span;
  const there = whatIsThere(decision);
  return {
    title: `The patch adds a new item ${quoted(wanted)} to ${quoted(String(path.at(-1)))} of ${nameOfDocument(target)}`,
    marks: [labelled(span, 'matches no item, so it is added'), labelled(there.span, 'stays as it is')],
    sentences: [
      labelled(
        span,
        `${fileAndLine(span)} names the item ${quoted(wanted)}. Items of this list are matched by ${quoted(key)}.`,
      ),
      labelled(there.span, `${there.label}, so the item is added as a new one.`),
    ],
  };
}

/** The start of a sentence. */
function whatIsThere(decision: InTarget): LabelledSpan {
  const { others, similar } = namesAround(decision);
  const resource = sentence(nameOfDocument(decision.target));
  if (others.size === 0) return labelled(undefined, `${resource} has nothing there at this point`);
  const span = causeOf(others.get(similar ?? [...others.keys()][0]!));
  return labelled(
    span,
    `${resource} has only ${listed([...others.keys()].map(quoted), 4)} there, at ${fileAndLine(span)}`,
  );
}

export function tellNoMergeKey({ target, given, old, path, hasSchema }: Decision<'no-merge-key'>): Story {
  const span = keyOf(given)?.span ?? given.span;
  const list = quoted(formatPath(path));
  const id = idOfNode(target);
  const noSchema = BUILTIN.typeNameOf(id)
    ? `An \`openapi\` field has replaced the built-in schema, so no list of a ${quoted(id.kind)} has a merge key`
    : `kustomize has no schema for a ${quoted(id.kind)}, so none of its lists has a merge key`;
  return {
    title: `The patch replaces all of ${list} in ${nameOfDocument(target)}`,
    marks: [labelled(span, 'replaces the whole list'), labelled(causeOf(old), 'is replaced')],
    sentences: [
      labelled(causeOf(old), `${fileAndLine(causeOf(old))} gives ${list} its items.`),
      labelled(
        span,
        `${hasSchema ? 'This list has no merge key' : noSchema}, and the list at ${fileAndLine(span)} takes the place of all those items.`,
      ),
    ],
  };
}

export function tellReplaceIgnored({ target, patch, kept }: Decision<'replace-ignored'>): Story {
  const isWhole = kept === target;
  const name = textOf(field(kept, 'name'));
  const what = `${isWhole ? '' : `${name ? `the item ${quoted(name)}` : 'an item'} of `}${nameOfDocument(target)}`;
  const span = field(patch, '$patch')?.span;
  return {
    title: `\`$patch: replace\` leaves ${what} as it was`,
    marks: [labelled(span, 'does nothing'), labelled(causeOf(kept), 'stays')],
    sentences: [
      labelled(span, `${fileAndLine(span)} asks to replace ${what}.`),
      labelled(
        causeOf(kept),
        `kustomize keeps the old one from ${fileAndLine(causeOf(kept))}. The directive works in only two places: on a mapping inside a resource, and as a separate list item, where it replaces the whole list.`,
      ),
    ],
  };
}
