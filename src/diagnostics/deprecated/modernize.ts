// The text of a deprecated field, rewritten as entries of the list that takes its place.
import type { Edit } from '../../analysis/index.ts';
import type { Layer } from '../../model/index.ts';
import {
  appendItems,
  indented,
  insertBefore,
  itemsOf,
  removeNodes,
  renameKey,
  replaceText,
  replaceValue,
  settingOf,
  textAt,
  textOf,
  verbatim,
  type Entry,
  type Node,
  type YamlValue,
} from '../../yaml/index.ts';
import { blockUnder, commentsIn, removeField } from './block-text.ts';

interface Rewrite {
  readonly values: readonly YamlValue[];
  /** The same for a field in block style, from its text at column 0. That keeps every comment. */
  readonly text: (block: string) => string;
  readonly comesFirst?: boolean;
}

export function commonLabelsAsLabels(
  { node }: Pick<Layer, 'node'>,
  reach: 'includeSelectors' | 'includeTemplates',
): Edit[] {
  const entry = settingOf(node, 'commonLabels');
  if (!entry) return [];
  return moveInto(node, entry, 'labels', {
    values: [{ pairs: verbatim(entry.value), [reach]: true }],
    text: (block) => `- pairs:${indented(`\n${block}`, 4)}\n  ${reach}: true`,
  });
}

/** They run before `patches`, so they come first there. */
export function mergePatchesAsPatches(node: Node, entry: Entry): Edit[] {
  const items = itemsOf(entry.value);
  const keyFor = (item: Node | undefined): string => (isInline(item) ? 'patch' : 'path');
  return moveInto(node, entry, 'patches', {
    values: items.map((item) => ({ [keyFor(item)]: textOf(item) })),
    text(block) {
      let index = 0;
      return block.replace(/^(?:(-) *|(?= ))/gm, (_, dash) => (dash ? `- ${keyFor(items[index++])}: ` : '  '));
    },
    comesFirst: true,
  });
}

function isInline(patch: Node | undefined): boolean {
  return /[\n{]|:\s/.test(textOf(patch));
}

/** A generator's `env` is read after its `envs`. */
export function envAsEnvs(generator: Node, { key, value }: Entry): Edit[] {
  if (settingOf(generator, 'envs')) {
    return [...removeNodes(key), ...appendItems(generator, 'envs', [verbatim(value)])];
  }
  return [...renameKey(key, 'envs'), ...replaceValue(value, [verbatim(value)])];
}

export function moveToEnd(node: Node, entry: Entry, successor: string): Edit[] {
  if (!settingOf(node, successor)) return renameKey(entry.key, successor);
  return moveInto(node, entry, successor, { values: itemsOf(entry.value).map(verbatim), text: (block) => block });
}

function moveInto(kustomization: Node, entry: Entry, successor: string, rewrite: Rewrite): Edit[] {
  const { values, comesFirst } = rewrite;
  const list = settingOf(kustomization, successor);
  const own = blockUnder(entry);
  const target = list ? blockUnder(list) : own;
  const renamed = list ? removeField(entry) : renameKey(entry.key, successor);
  if (own && target) {
    const margin = new RegExp(`^ {0,${own.column}}`, 'gm');
    const block = textAt(own.span).replace(/\r\n?/g, '\n').replace(margin, '').replace(/^\n/, '');
    const keyComments = list
      ? commentsIn(textAt({ ...own.span, start: entry.key.span!.end, end: own.span.start }))
      : [];
    const lines = ['', ...keyComments, rewrite.text(block)];
    const text = indented(lines.join('\n'), list || entry.value.kind === 'sequence' ? target.column : 0);
    const at = comesFirst ? target.span.start : target.span.end;
    if (!list) return [...renamed, ...replaceText(own.span, text)];
    return [...renamed, ...replaceText({ ...target.span, start: at, end: at }, text)];
  }
  if (!list) return [...renamed, ...replaceValue(entry.value, values)];
  if (values.length === 0) return renamed;
  const [first] = comesFirst ? itemsOf(list.value) : [];
  return [...renamed, ...(first ? insertBefore(first, values) : appendItems(kustomization, successor, values))];
}
