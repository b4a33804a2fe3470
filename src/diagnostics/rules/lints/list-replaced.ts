import { contentOf, spanKey, type Edit } from '../../../analysis/index.ts';
import { groupBy, listed, quoted } from '../../../base/index.ts';
import { BUILTIN, directiveIn } from '../../../engine/index.ts';
import {
  entriesByKey,
  field,
  insertAfter,
  insertBefore,
  itemsOf,
  keyOf,
  setField,
  textOf,
  verbatim,
  type Node,
  type YamlValue,
} from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { resourceFact } from '../../identity.ts';
import { dotted, markCause, pathOf, summaryOf } from './fields.ts';
import { originalName, type Lint } from './lint.ts';
import { inMergePatch, patchName } from './patch-text.ts';
import type { TraceIndex } from './trace-index.ts';

/** An item that the patch's list lacks, or a field that the patch's item `holder` lacks. */
interface Loss {
  readonly node: Node;
  readonly within?: { readonly holder: Node; readonly key: string };
}

export function listReplaced(traceIndex: TraceIndex): Lint[] {
  const replaced = traceIndex.steps.flatMap((step) =>
    traceIndex.effectsOf(step).flatMap(({ after, final }) =>
      after.removals.flatMap(({ how, node: old, span }) => {
        const list = how === 'replaced' ? inMergePatch(step, span) : undefined;
        const items = itemsOf(list?.node);
        // An empty list and a directive both say that the old items should go.
        if (!list || items.length === 0 || items.some(directiveIn)) return [];
        const losses = lossesIn(itemsOf(old), items);
        return losses.length > 0 ? [{ step, list, items, losses, resource: final }] : [];
      }),
    ),
  );
  return groupBy(replaced, ({ list }) => spanKey(list.node.span)).map((group) => {
    const [{ step, list, items, losses, resource }] = group;
    const isKnown = BUILTIN.typeNameOf(resource.id) !== undefined;
    const name = quoted(dotted(pathOf(list)));
    const lost = losses.map(({ node, within }) =>
      quoted(within?.key ?? (textOf(field(node, 'name')) || summaryOf(node))),
    );
    return {
      code: 'list-replaced',
      facts: [step.key, resourceFact(resource), ...pathOf(list)],
      title: `The ${patchName(step)} replaces all of ${name} in the ${originalName(resource)}`,
      details: [
        `That drops ${listed([...new Set(lost)], 4)}.`,
        isKnown
          ? 'A patch merges only lists that have a merge key, such as `containers` and `env`. This one has none.'
          : `kustomize knows merge keys only for the kinds of Kubernetes 1.21, at their exact versions. In a ${quoted(resource.id.kind)}, a patch replaces the whole list, unless an \`openapi\` schema gives the list a merge key.`,
      ],
      help: `To add or change one item, use a JSON patch: a path that ends in \`/-\` appends.${isKnown ? '' : ' Or give the merge keys in a schema under `openapi`.'}`,
      marks: [
        mark(keyOf(list.node) ?? list.node, 'replaces the whole list'),
        ...group.flatMap((each) => each.losses.map(({ node }) => markCause(node, 'is lost'))),
      ],
      propose: () => [{ title: 'Repeat in the patch what it drops', edits: restore(items, losses) }],
    };
  });
}

function lossesIn(old: readonly Node[], items: readonly Node[]): Loss[] {
  const contents = new Set(items.map(contentOf));
  const byName = new Map(items.map((item) => [nameOf(item), item]));
  // A flag that may be repeated does not tell its items apart.
  for (const [first, second] of groupBy(old, nameOf)) if (second) byName.delete(nameOf(first));
  return old.flatMap((node, index) => {
    if (contents.has(contentOf(node))) return [];
    const name = nameOf(node);
    const withSameName = name === undefined ? undefined : byName.get(name);
    if (withSameName) return missingFields(node, withSameName);
    const inItsPlace = old.length === items.length ? items[index] : undefined;
    return inItsPlace && name === undefined && isEditOf(node, inItsPlace)
      ? missingFields(node, inItsPlace)
      : [{ node }];
  });
}

/** What an item is recognised by: its `name` or `key`, or the flag in `--flag=value`. */
function nameOf(item: Node): string | undefined {
  return item.kind === 'scalar'
    ? /^[^=]+=/.exec(item.value)?.[0]
    : textOf(field(item, 'name') ?? field(item, 'key')) || undefined;
}

/** Whether two mappings agree in the fields that both have, and so are one item before and after a change. */
function isEditOf(old: Node, item: Node): boolean {
  const given = entriesByKey(item);
  const shared = [...entriesByKey(old)].flatMap(([key, { value }]) => {
    const other = given.get(key)?.value;
    return other ? [contentOf(other) === contentOf(value)] : [];
  });
  return shared.length > 0 && shared.every(Boolean);
}

function missingFields(old: Node, holder: Node): Loss[] {
  if (holder.kind !== 'mapping') return [];
  return [...entriesByKey(old)].flatMap(([key, { value }]) => {
    const given = field(holder, key);
    return given ? missingFields(value, given) : [{ node: value, within: { holder, key } }];
  });
}

/** Lost values go before those of the patch, because a later flag or source overrides an earlier one. */
function restore(items: readonly Node[], losses: readonly Loss[]): Edit[] {
  const whole = losses.filter(({ within }) => !within).map(({ node }) => valueOf(node));
  const isNamed = items.some((item) => field(item, 'name'));
  return [
    ...losses.flatMap(({ node, within }) => (within ? setField(within.holder, within.key, valueOf(node)) : [])),
    ...(isNamed ? insertAfter(items.at(-1), whole) : insertBefore(items[0], whole)),
  ];
}

/** The value when the patch ran, which may differ from the value in the file. */
function valueOf(node: Node): YamlValue {
  if (node.kind === 'sequence') return node.items.map(valueOf);
  if (node.kind === 'scalar') return verbatim({ ...node, span: undefined });
  return Object.fromEntries(node.entries.map(({ key, value }) => [textOf(key), valueOf(value)]));
}
