// Edits of the user's patches, and the patch that is laid over a symptom when nothing else works.
import { itemKeyOf, kindAndName, statesOf } from '../../../analysis/index.ts';
import { folderName, formatPointer, quoted } from '../../../base/index.ts';
import { apiVersionOf, type Resource, type Step } from '../../../model/index.ts';
import {
  appendItems,
  field,
  insertAfter,
  insertBefore,
  itemsOf,
  removeNodes,
  renderYaml,
  replaceText,
  replaceValue,
  setField,
  textOf,
  verbatim,
  visibleSpan,
  type Node,
  type YamlFields,
  type YamlValue,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { entryOf, patchOf, pointerOf, setting } from '../../inputs.ts';
import type { ResourceFact } from '../cause.ts';
import { fieldIn, followPath, type FieldState } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { stepName, subjectOf } from '../words.ts';
import { nested, putField, valueOf } from './values.ts';

/** The document of a merge patch that was merged into this resource. */
export function documentFor({ trace }: BuildOutline, step: Step, resource: Resource): Node | undefined {
  const { documents } = patchOf(trace, step);
  const isIt = (document: Node): boolean =>
    statesOf(resource).some(
      ({ id }) =>
        id.kind === textOf(field(document, 'kind')) && id.name === textOf(field(document, 'metadata', 'name')),
    );
  return documents.length > 1 ? documents.find(isIt) : documents[0];
}

/** What a merge patch says to get a fact: the wanted value, or a directive that deletes the field. */
function mergeValueFor({ kind, path, wanted, actual }: ResourceFact): YamlValue | undefined {
  if (kind !== 'unwanted') return wanted && valueOf(wanted);
  if (typeof path.at(-1) === 'string') return null;
  const key = itemKeyOf(actual);
  return key && { [key]: valueOf(field(actual, key)!), $patch: 'delete' };
}

function operationFor(
  { kind, wanted }: ResourceFact,
  { path, holders, node }: FieldState,
  fact: ResourceFact,
): YamlFields {
  if (kind === 'unwanted') return { op: 'remove', path: formatPointer(path) };
  if (kind !== 'missing' && node) return { op: 'replace', path: formatPointer(path), value: valueOf(wanted!) };
  const depth = Math.min(holders.length, path.length);
  const pointer = path.slice(0, depth);
  const isAtEnd = pointer.at(-1) === itemsOf(holders[depth - 1]).length;
  return {
    op: 'add',
    path: formatPointer(isAtEnd ? [...pointer.slice(0, -1), '-'] : pointer),
    value: nested(fact, depth, valueOf(wanted!)),
  };
}

/** Makes a patch that already changes the resource set or delete this field too. `after` is the state that it left. */
export function extendPatch(outline: BuildOutline, fact: ResourceFact, after: Resource): Proposal {
  const { step } = after;
  const [document, value] = [documentFor(outline, step, after), mergeValueFor(fact)];
  const last = patchOf(outline.trace, step).operations.at(-1);
  const edits = document
    ? value === undefined
      ? []
      : putField(document, fact, value, true)
    : insertAfter(last, [operationFor(fact, fieldIn(after, fact), fact)]);
  const verb = fact.kind === 'unwanted' ? 'Delete' : 'Set';
  return { title: `${verb} ${subjectOf(fact)} in ${stepName(step)}`, edits };
}

/** A new patch in the top kustomization. One under `transformers` also runs after `images` and `replacements`. */
export function coverWithPatch(outline: BuildOutline, fact: ResourceFact): Proposal[] {
  const { top } = outline;
  const isEarly = ({ step }: Resource): boolean =>
    step.layer !== top.dir || /^(?:file|helmCharts|patches(?:StrategicMerge)?|.*Generator)$/.test(step.kind);
  const isBeforeEnd = ({ step }: Resource): boolean => step.node !== top.node;
  const entryFor = (state: Resource | undefined): YamlFields => {
    const { id } = state ?? fact.resource;
    const target = { kind: id.kind, name: id.name, namespace: id.namespace || undefined };
    const body =
      fact.path.length === 0
        ? { $patch: 'delete', apiVersion: apiVersionOf(id), kind: id.kind, metadata: { name: id.name } }
        : [operationFor(fact, fieldIn(state ?? fact.resource, fact), fact)];
    return { target, patch: `${renderYaml(body)}\n` };
  };
  const states = statesOf(fact.resource);
  const plugin = { apiVersion: 'builtin', kind: 'PatchTransformer', metadata: { name: 'workaround' } };
  const what = fact.path.length === 0 ? `the ${kindAndName(fact.resource.id)}` : subjectOf(fact);
  const title = `${fact.kind === 'unwanted' ? 'Delete' : 'Set'} ${what} with a patch in ${folderName(top.dir)}`;
  return [
    { title, edits: appendItems(top.node, 'patches', [entryFor(states.find(isEarly))]) },
    {
      title: `${title}, under \`transformers\``,
      edits: appendItems(top.node, 'transformers', [
        `${renderYaml({ ...plugin, ...entryFor(states.find(isBeforeEnd)) })}\n`,
      ]),
    },
  ].map((proposal) => ({ ...proposal, isWorkaround: true }));
}

export function replaceInsteadOfMerge(holder: Node | undefined): Proposal {
  return {
    title: 'Add `$patch: replace`, so that the patch takes the place of what is there',
    edits:
      holder?.kind === 'sequence'
        ? insertAfter(holder.items.at(-1), [{ $patch: 'replace' }])
        : setField(holder, '$patch', 'replace'),
  };
}

/** A JSON `add` of a whole list or mapping replaces the one that is there. These add to it instead. */
export function addInsteadOfReplace(operation: Node): Proposal[] {
  const [value, path] = [field(operation, 'value'), textOf(field(operation, 'path'))];
  const added =
    value?.kind === 'mapping'
      ? value.entries.map(({ key, value: own }) => ({
          op: 'add',
          path: path + formatPointer([textOf(key)]),
          value: verbatim(own),
        }))
      : itemsOf(value).map((item) => ({ op: 'add', path: `${path}/-`, value: verbatim(item) }));
  const [first, ...rest] = added;
  return [
    ...(first
      ? [
          {
            title: 'Add each part on its own, so that the others stay',
            edits: [...replaceValue(operation, first), ...insertAfter(operation, rest)],
          },
        ]
      : []),
    ...['add', 'replace']
      .filter((op) => op !== textOf(field(operation, 'op')))
      .map((op) => ({ title: `Use \`op: ${op}\``, edits: setField(operation, 'op', op) })),
  ];
}

/** A merge patch adds to a list whether or not it exists. Only operations that name no list item have such a form. */
export function asMergePatch({ trace }: BuildOutline, step: Step, { id }: Resource): Proposal[] {
  const { operations } = patchOf(trace, step);
  const tree: Record<string, unknown> = { apiVersion: apiVersionOf(id), kind: id.kind, metadata: { name: 'any' } };
  for (const operation of operations) {
    const [keys, value] = [pointerOf(operation), field(operation, 'value')];
    const isAppend = keys.at(-1) === '-' && keys.pop();
    const last = keys.pop();
    if (!value || last === undefined || [...keys, last].some((key) => /^\d+$/.test(key) || key === '__proto__'))
      return [];
    const holder = keys.reduce((parent, key) => (parent[key] ??= {}) as Record<string, unknown>, tree);
    if (Object.getPrototypeOf(holder) !== Object.prototype) return [];
    holder[last] = isAppend ? [verbatim(value)] : verbatim(value);
  }
  return operations.length > 0 && step.kind === 'patches'
    ? [{ title: 'Write the patch as a merge patch', edits: rewritePatch(step, operations, tree as YamlFields) }]
    : [];
}

/** A JSON patch changes one item of a list that has no merge key, and leaves the others. */
export function asJsonPatch(
  outline: BuildOutline,
  step: Step,
  facts: readonly ResourceFact[],
  before: Resource,
): Proposal[] {
  const { documents } = patchOf(outline.trace, step);
  const [document] = documents;
  if (!document || documents.length > 1 || step.kind !== 'patches' || facts.length === 0) return [];
  const operations = jsonOperations(document, before.node, []);
  const { kind, name } = before.id;
  const entry = entryOf(step);
  const target = setting(entry, 'target') ? [] : setField(entry, 'target', { kind, name }, 'path');
  return [
    { title: 'Write the patch as a JSON patch', edits: [...rewritePatch(step, [document], operations), ...target] },
  ];
}

/** What a merge patch would do if every list were merged by the key that names its items. */
function jsonOperations(patch: Node, old: Node | undefined, path: readonly (string | number)[]): YamlFields[] {
  const pointer = formatPointer(path);
  if (patch.tag === '!!null') return old ? [{ op: 'remove', path: pointer }] : [];
  if (patch.kind === 'mapping' && old?.kind === 'mapping') {
    if (textOf(field(patch, '$patch')) === 'delete') return [{ op: 'remove', path: pointer }];
    const isHeader = (key: string): boolean =>
      /^\/(?:apiVersion|kind|metadata\/name(?:space)?)$/.test(`${pointer}/${key}`);
    return patch.entries.flatMap(({ key, value }) =>
      isHeader(textOf(key)) ? [] : jsonOperations(value, field(old, textOf(key)), [...path, textOf(key)]),
    );
  }
  if (patch.kind === 'sequence' && old?.kind === 'sequence') {
    const indexOf = (item: Node): number => {
      const key = itemKeyOf(item);
      if (key) return old.items.findIndex((each) => textOf(field(each, key)) === textOf(field(item, key)));
      if (item.kind !== 'scalar') return old.items.length === 1 && patch.items.length === 1 ? 0 : -1;
      return old.items.findIndex((each) => textOf(each).split('=')[0] === item.value.split('=')[0]);
    };
    // From the end, so that a removal does not move the items of the operations after it.
    const inOrder = patch.items.toSorted((left, right) => indexOf(right) - indexOf(left));
    return inOrder.flatMap((item) => {
      const index = indexOf(item);
      return jsonOperations(item, old.items[index], [...path, index < 0 ? '-' : index]);
    });
  }
  if (old?.kind === 'scalar' && old.value === textOf(patch)) return [];
  return [{ op: old ? 'replace' : 'add', path: pointer, value: verbatim(patch) }];
}

function rewritePatch(step: Step, parts: readonly Node[], content: YamlValue) {
  const inline = setting(entryOf(step), 'patch');
  if (inline) return replaceValue(inline, `${renderYaml(content)}\n`);
  const [first, last] = [parts[0]?.span, parts.at(-1)?.span];
  if (!first || !last) return [];
  // A comment above the patch stays.
  const start = first.source.text.lastIndexOf('\n', first.start) + 1;
  const isFlow = /^\s*\[/.test(first.source.text);
  return replaceText(
    isFlow ? { ...first, start: 0, end: first.source.text.length } : visibleSpan({ ...first, start, end: last.end }),
    renderYaml(content),
  );
}

/** The items of a merge patch come first, in its order. So a patch keeps an order by naming all the items. */
export function nameItemsInOrder(document: Node, fact: ResourceFact, order: readonly Node[]): Proposal {
  const given = itemsOf(followPath(document, fact, false).node);
  const nameOf = (item: Node): string => textOf(field(item, itemKeyOf(item) ?? '') ?? item);
  const own = new Map(given.map((item) => [nameOf(item), item]));
  const values = order.map((item): YamlValue => {
    const [written, key] = [own.get(nameOf(item)), itemKeyOf(item)];
    if (written) return verbatim(written);
    return key ? { [key]: valueOf(field(item, key)!) } : valueOf(item);
  });
  const reordered = given.filter((item) => order.some((each) => nameOf(each) === nameOf(item)));
  const [anchor, ...others] = reordered;
  return {
    title: `Name the items of ${quoted(String(fact.path.at(-1)))} in the patch, in the wanted order`,
    edits: anchor
      ? [
          ...insertBefore(anchor, values.slice(0, -1)),
          ...replaceValue(anchor, values.at(-1)!),
          ...removeNodes(...others),
        ]
      : [],
  };
}
