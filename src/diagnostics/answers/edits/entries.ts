// Edits of an entry of a kustomization as a whole: its options, its position and its layer.
import { stepTitle, type Edit } from '../../../analysis/index.ts';
import { folderName, nearest, quoted } from '../../../base/index.ts';
import type { Layer, Step, StepKind } from '../../../model/index.ts';
import {
  appendItems,
  entriesByKey,
  field,
  insertAfter,
  insertBefore,
  removeNodes,
  renameKey,
  replaceValue,
  setField,
  textOf,
  verbatim,
  writtenAt,
  type Node,
  type YamlValue,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { listingIn, moveListing, type Listing } from '../../fixes/move-entry.ts';
import { setKind } from '../../fixes/restructure.ts';
import { entryOf, setting } from '../../inputs.ts';
import type { BuildOutline } from '../outline.ts';

type Option = readonly [path: readonly [string] | readonly [string, string], value: boolean | string];

const GENERATOR_OPTIONS: readonly Option[] = [
  [['behavior'], 'merge'],
  [['behavior'], 'replace'],
  [['options', 'disableNameSuffixHash'], true],
  [['options', 'immutable'], true],
];

/** The options of each kind of entry, with a value other than the default. */
const OPTIONS: Partial<Record<StepKind, readonly Option[]>> = {
  labels: [
    [['includeTemplates'], true],
    [['includeSelectors'], true],
  ],
  patches: [
    [['options', 'allowNameChange'], true],
    [['options', 'allowKindChange'], true],
  ],
  configMapGenerator: GENERATOR_OPTIONS,
  secretGenerator: GENERATOR_OPTIONS,
  namespace: [
    [['unsetOnly'], true],
    [['setRoleBindingSubjects'], 'allServiceAccounts'],
    [['setRoleBindingSubjects'], 'defaultOnly'],
    [['setRoleBindingSubjects'], 'none'],
  ],
};

const MOST_POSITIONS = 6;
const MOST_LAYERS = 5;

/** Turns each option of a step's entry on, or off if it is on. */
export function changeOptions(outline: BuildOutline, step: Step): Proposal[] {
  const entry = pluginConfigOf(step) ?? entryOf(step);
  const own = entry.kind === 'mapping' ? (OPTIONS[step.kind] ?? []).map((option) => toggle(entry, option)) : [];
  const templatesOnly = step.kind === 'labels' &&
    textOf(setting(entry, 'includeSelectors')) === 'true' && {
      title: 'Use `includeTemplates` instead of `includeSelectors`',
      edits: [
        ...removeNodes(setting(entry, 'includeSelectors')),
        ...setField(entry, 'includeTemplates', true, 'pairs'),
      ],
    };
  const shared = step.kind.endsWith('Generator')
    ? (['disableNameSuffixHash', 'immutable'] as const).map((name) =>
        toggle(outline.layerOf(step).node, [['generatorOptions', name], true]),
      )
    : [];
  return [...own, ...(templatesOnly ? [templatesOnly] : []), ...shared];
}

export function toggle(entry: Node, [[first, second], value]: Option): Proposal {
  const written = writtenAt(entry)?.node;
  const holder = second === undefined ? written : setting(written, first);
  const name = second ?? first;
  const now = setting(holder, name);
  const where = second === undefined ? '' : ` under \`${first}\``;
  if (textOf(now) === String(value)) return { title: `Remove \`${name}: ${value}\`${where}`, edits: removeNodes(now) };
  return {
    title: `Set \`${name}: ${value}\`${where}`,
    edits: holder ? setOption(holder, name, value) : setField(written, first, { [name]: value }),
  };
}

/** A plugin ignores a key that it does not know, so an option may be there with a typo. */
export function misspeltOption(holder: Node | undefined, name: string): Node | undefined {
  const entries = entriesByKey(holder);
  const [near] = setting(holder, name) ? [] : nearest(name, entries.keys());
  return near !== undefined && Math.abs(near.length - name.length) <= 1 ? entries.get(near)?.key : undefined;
}

export function setOption(holder: Node | undefined, name: string, value: YamlValue): Edit[] {
  const misspelt = misspeltOption(holder, name);
  if (!misspelt) return setField(holder, name, value);
  return [...renameKey(misspelt, name), ...replaceValue(field(holder, textOf(misspelt)), value)];
}

/** The document that configures a step, if it is a built-in plugin and not a field of a kustomization. */
export function pluginConfigOf(step: Step): Node | undefined {
  let written = writtenAt(step.node);
  while (written?.parent) written = written.parent;
  return textOf(setting(written?.node, 'apiVersion')) === 'builtin' ? written?.node : undefined;
}

function listingOf(outline: BuildOutline, step: Step): Listing | undefined {
  return listingIn(outline.layerOf(step), step);
}

export function removeEntry(outline: BuildOutline, step: Step): Proposal {
  return {
    title: `Remove the ${stepTitle(step)} from ${folderName(step.layer)}`,
    edits: removeNodes(listingOf(outline, step)?.node),
    dropsInput: true,
  };
}

/** Moves a step's entry to the nearest other positions in its list. */
export function reorderEntry(outline: BuildOutline, step: Step): Proposal[] {
  const { node, siblings = [], key } = listingOf(outline, step) ?? {};
  const own = node ? siblings.indexOf(node) : -1;
  const others = [...siblings.keys()].filter((at) => at !== own);
  return others
    .toSorted((left, right) => Math.abs(left - own) - Math.abs(right - own))
    .slice(0, MOST_POSITIONS)
    .map((at) => ({
      title: `Move the ${stepTitle(step)} to position ${at + 1} in \`${key}\``,
      edits: [...removeNodes(node), ...(at < own ? insertBefore : insertAfter)(siblings[at], [verbatim(node!)])],
    }));
}

/** Moves a step's entry to each of these layers, where it runs at another time and sees other resources. */
export function moveEntry(outline: BuildOutline, step: Step, layers: readonly Layer[]): Proposal[] {
  const others = [...new Set(layers)].filter(({ dir }) => dir !== step.layer).slice(0, MOST_LAYERS);
  return others.map((layer) => ({
    title: `Move the ${stepTitle(step)} to ${folderName(layer.dir)}`,
    edits: moveListing(outline.trace.workspace, step, outline.layerOf(step), layer),
  }));
}

/** A base is built alone. As a component, its steps also reach the resources beside it. */
export function makeComponent(outline: BuildOutline, layer: Layer): Proposal {
  const entries = outline.entriesAbove(layer).filter(({ inner }) => inner === layer);
  const moved = entries.flatMap((entry) => [
    ...removeNodes(entry.node),
    ...appendItems(outline.layerOf(entry).node, 'components', [entry.subject]),
  ]);
  return {
    title: `Make ${folderName(layer.dir)} a component`,
    edits: layer.isComponent || moved.length === 0 ? [] : [...setKind(layer.node, 'Component'), ...moved],
  };
}

/** Such as "`resources` in `prod`". */
export function listName(key: string, layer: Layer): string {
  return `${quoted(key)} in ${folderName(layer.dir)}`;
}
